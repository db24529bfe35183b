package org.qrc4j.design;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Change;
import org.qrc4j.experiment.Setup;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Register;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Ladder;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;
import org.qrc4j.search.Slope;

/// The objective as a function of a point: a chart's coordinates, then one for each free knob.
final class Landscape {
    static final String NAME = "designed";

    /// The logarithm of a knob's factor per unit of its coordinate, while it is far from its limits.
    private static final double KNOB_REACH = 2.5;

    /// A reservoir, and the inputs on which it is scored.
    record Sample(long seed, Supplier<Rng> stream, Objective.Rows rows) {}

    /// The objective, and its derivative along each of the chart's directions and by the logarithm of each knob.
    private static final class Derivatives {
        double merit;
        final double[] along;
        final Map<Knob, Double> byKnob = new EnumMap<>(Knob.class);

        Derivatives(int directions) {
            along = new double[directions];
        }
    }

    final Objective objective;

    private final Reservoir reservoir;
    private final Search search;
    private final Chart chart;

    Landscape(Setup setup, Search search, Accuracy accuracy) {
        this.search = search;
        reservoir = setup.reservoir();
        Require.between("qubits", reservoir.qubits(), 1, Search.MAX_QUBITS);
        if (search.free().contains(Knob.H) && field() == 0) {
            throw new InputException("h can be freed only in a preset Hamiltonian whose h is not 0");
        }
        chart = Chart.of(search.space(), reservoir.qubits());
        objective = new Objective(setup, search, accuracy);
    }

    private double field() {
        return reservoir.hamiltonian() instanceof Hamiltonian.Preset preset ? preset.h() : 0;
    }

    double[] start(int number, Rng g) {
        return Arrays.copyOf(
                chart.normalised(chart.start(number, g)),
                chart.size() + search.free().size());
    }

    /// The point from which to go on after a pause.
    double[] widened(double[] point, List<Sample> samples) {
        double[] normalised = withCoupling(point, chart.normalised(coupling(point)));
        return withCoupling(point, chart.widened(coupling(normalised), () -> derivatives(normalised, samples).along));
    }

    private static double[] withCoupling(double[] point, double[] coupling) {
        double[] changed = point.clone();
        System.arraycopy(coupling, 0, changed, 0, coupling.length);
        return changed;
    }

    private double[] coupling(double[] point) {
        return Arrays.copyOf(point, chart.size());
    }

    private int place(Knob knob) {
        return chart.size() + search.free().indexOf(knob);
    }

    /// From −1 to 1 across the knob's range, which it thus never leaves.
    private double turn(Knob knob, double[] point) {
        return search.free().contains(knob) ? Math.tanh(KNOB_REACH * point[place(knob)] / Math.log(knob.range())) : 0;
    }

    private double factor(Knob knob, double[] point) {
        return Math.pow(knob.range(), turn(knob, point));
    }

    /// The factor on the rates of `jumps` that gives them the point's budget.
    private double scale(List<Jump> jumps, double[] point) {
        return search.strength()
                * factor(Knob.STRENGTH, point)
                * Register.commonBudget(reservoir.qubits())
                / Jump.budget(jumps, reservoir.qubits());
    }

    private Design design(List<Jump> jumps, double[] point, UnaryOperator<Jump> finish) {
        double scale = scale(jumps, point);
        Design design = Design.of(
                NAME,
                Environment.of(jumps.stream()
                        .map(jump -> finish.apply(jump.times(scale)))
                        .toList()));
        if (search.free().contains(Knob.H)) {
            design = design.withField(field() * factor(Knob.H, point));
        }
        return search.free().contains(Knob.DT) ? design.withDt(reservoir.dt() * factor(Knob.DT, point)) : design;
    }

    Design design(double[] point) {
        return design(chart.jumps(coupling(point)), point, jump -> jump);
    }

    /// The design that is handed out. Its jumps are what their expressions spell, so that a file gives the same scores.
    Design finished(double[] point) {
        return design(
                chart.tidy(coupling(point)),
                point,
                jump -> jump.rate() instanceof Rate.Constant(double rate)
                        ? Jump.parse(Ladder.expression(jump.operator().times(Math.sqrt(rate))))
                        : jump);
    }

    /// The mean over the samples.
    Slope slope(double[] point, List<Sample> samples) {
        Derivatives found = derivatives(point, samples);
        double[] gradient = Arrays.copyOf(chart.gradient(coupling(point), found.along), point.length);
        for (Knob knob : search.free()) {
            gradient[place(knob)] =
                    found.byKnob.getOrDefault(knob, 0.0) * KNOB_REACH * (1 - Math.pow(turn(knob, point), 2));
        }
        return new Slope(point, found.merit, gradient);
    }

    private Derivatives derivatives(double[] point, List<Sample> samples) {
        List<Jump> jumps = chart.jumps(coupling(point));
        List<Chart.Direction> directions = chart.directions(coupling(point));
        Design design = design(point);
        double scale = scale(jumps, point);
        double budget = Jump.budget(jumps, 0);
        double share = 1.0 / samples.size();
        var mean = new Derivatives(directions.size());
        for (Sample sample : samples) {
            Model model = reservoir.model(design, sample.seed);
            List<List<Change>> groups = List.of(
                    directions.stream().map(Chart.Direction::change).toList(),
                    model.jumps().stream().map(Landscape::scaling).toList(),
                    search.free().contains(Knob.H) ? fieldScaling(design, sample.seed) : List.of(),
                    search.free().contains(Knob.DT) ? scaling(model.hamiltonian(), model.drives()) : List.of());
            Objective.Value value = objective.of(
                    model,
                    reservoir.start(sample.seed),
                    sample.stream,
                    sample.rows,
                    groups.stream().flatMap(List::stream).toList());
            double[] sums = new double[groups.size()];
            for (int group = 0, first = 0;
                    group < sums.length;
                    first += groups.get(group++).size()) {
                sums[group] = Arrays.stream(
                                value.derivatives,
                                first,
                                first + groups.get(group).size())
                        .sum();
            }
            double byStrength = sums[1];
            mean.merit += share * value.merit;
            // Whatever a direction adds to the budget is taken from all rates alike.
            for (int d = 0; d < directions.size(); d++) {
                mean.along[d] += share
                        * (scale * value.derivatives[d]
                                - byStrength * directions.get(d).cost() / budget);
            }
            mean.byKnob.merge(Knob.STRENGTH, share * byStrength, Double::sum);
            mean.byKnob.merge(Knob.H, share * sums[2], Double::sum);
            // A longer input is the same as every energy and rate larger.
            mean.byKnob.merge(Knob.DT, share * (byStrength + sums[3]), Double::sum);
        }
        return mean;
    }

    private static Change scaling(Jump jump) {
        return jump.rate() instanceof Rate.Constant(double rate)
                ? Change.ofRate(jump.operator().times(Math.sqrt(rate)), Change.Weight.CONSTANT)
                : Change.ofRate(jump.operator(), jump.rate()::at);
    }

    private static List<Change> scaling(PauliSum fixed, List<PauliSum> drives) {
        return Stream.concat(
                        Stream.of(Change.ofHamiltonian(fixed, Change.Weight.CONSTANT)),
                        IntStream.range(0, drives.size())
                                .mapToObj(c -> Change.ofHamiltonian(drives.get(c), input -> input[c])))
                .toList();
    }

    /// H is linear in h, and its drives are proportional to it.
    private List<Change> fieldScaling(Design design, long seed) {
        Model model = reservoir.model(design, seed);
        return scaling(
                model.hamiltonian()
                        .minus(reservoir.model(design.withField(0), seed).hamiltonian()),
                model.drives());
    }
}
