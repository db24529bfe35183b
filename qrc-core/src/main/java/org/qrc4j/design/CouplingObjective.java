package org.qrc4j.design;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Ladder;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.search.Slope;

/// The objective as a function of a point: a the coupling's coordinates, then one for each free setting.
final class CouplingObjective {
    static final String NAME = "designed";

    /// The logarithm of a setting's factor per unit of its coordinate, while it is far from its limits.
    private static final double SETTING_REACH = 2.5;

    /// A reservoir, and the inputs on which it is scored.
    record Sample(long seed, Supplier<Rng> stream, Objective.StreamSplit rows) {}

    /// The objective, and its derivative along each of the coupling's directions and by the logarithm of each setting.
    private static final class Derivatives {
        double merit;
        final double[] along;
        final Map<FreeSetting, Double> bySetting = new EnumMap<>(FreeSetting.class);

        Derivatives(int directions) {
            along = new double[directions];
        }
    }

    final Objective objective;

    private final Reservoir reservoir;
    private final Search search;
    private final Coordinates coordinates;

    CouplingObjective(Setup setup, Search search, Accuracy accuracy) {
        this.search = search;
        reservoir = setup.reservoir();
        Require.between("qubits", reservoir.qubits(), 1, Search.MAX_QUBITS);
        if (search.free().contains(FreeSetting.H) && field() == 0) {
            throw new InputException("h can be freed only in a preset Hamiltonian whose h is not 0");
        }
        if (!reservoir.evolves()) {
            throw new InputException(
                    "jumps act only during an evolve, so a step without one has no coupling to design; add one");
        }
        if (reservoir.copies() > 1 || reservoir.model(Design.NONE, 0).fedBack() > 0) {
            throw new InputException(
                    "a coupling cannot be designed for " + (reservoir.copies() > 1 ? "copies" : "feedback")
                            + "; design it without, and then compare it with");
        }
        if (search.free().contains(FreeSetting.DT) && !reservoir.step().isEmpty()) {
            throw new InputException("dt cannot be freed beside a step, which has its own times; leave it out");
        }
        if (search.free().contains(FreeSetting.DT)
                && !reservoir.model(Design.NONE, 0).background().stream()
                        .allMatch(jump -> jump.operator().isConstant())) {
            throw new InputException(
                    "dt cannot be freed beside a background jump that follows the input; leave it out");
        }
        if (search.space().equals(CouplingSpace.INPUT_RATES)
                && !reservoir.inputRange().equals(InputRange.UNIT)) {
            throw new InputException(
                    "input-rates are designed for inputs from 0 to 1; remove input_range, and scale s in the expressions");
        }
        coordinates = Coordinates.of(search.space(), reservoir.qubits());
        objective = new Objective(setup, search, accuracy);
    }

    private double field() {
        return reservoir.hamiltonian() instanceof Hamiltonian.Preset preset ? preset.h() : 0;
    }

    double[] start(int number, Rng g) {
        return Arrays.copyOf(
                coordinates.normalised(coordinates.start(number, g)),
                coordinates.size() + search.free().size());
    }

    /// The point from which to go on after a pause.
    double[] widened(double[] point, List<Sample> samples) {
        double[] normalised = withCoupling(point, coordinates.normalised(coupling(point)));
        return withCoupling(
                point, coordinates.widened(coupling(normalised), () -> derivatives(normalised, samples).along));
    }

    private static double[] withCoupling(double[] point, double[] coupling) {
        double[] changed = point.clone();
        System.arraycopy(coupling, 0, changed, 0, coupling.length);
        return changed;
    }

    private double[] coupling(double[] point) {
        return Arrays.copyOf(point, coordinates.size());
    }

    private int place(FreeSetting setting) {
        return coordinates.size() + search.free().indexOf(setting);
    }

    /// From −1 to 1 across the setting's range, which it thus never leaves.
    private double turn(FreeSetting setting, double[] point) {
        return search.free().contains(setting)
                ? Math.tanh(SETTING_REACH * point[place(setting)] / Math.log(setting.range()))
                : 0;
    }

    private double factor(FreeSetting setting, double[] point) {
        return Math.pow(setting.range(), turn(setting, point));
    }

    /// The factor on the rates of `jumps` that gives them the point's budget.
    private double scale(List<Jump> jumps, double[] point) {
        return search.strength()
                * factor(FreeSetting.STRENGTH, point)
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
        if (search.free().contains(FreeSetting.H)) {
            design = design.withField(field() * factor(FreeSetting.H, point));
        }
        return search.free().contains(FreeSetting.DT)
                ? design.withDt(reservoir.dt() * factor(FreeSetting.DT, point))
                : design;
    }

    Design design(double[] point) {
        return design(coordinates.jumps(coupling(point)), point, jump -> jump);
    }

    /// The design that is handed out. Its jumps are what their expressions spell, so that a file gives the same scores.
    Design finished(double[] point) {
        return design(
                coordinates.tidy(coupling(point)),
                point,
                jump -> jump.rate() instanceof Rate.Constant(double rate)
                        ? Jump.parse(
                                Ladder.expression(jump.operator().constant().times(Math.sqrt(rate))))
                        : jump);
    }

    /// The mean over the samples.
    Slope slope(double[] point, List<Sample> samples) {
        Derivatives found = derivatives(point, samples);
        double[] gradient = Arrays.copyOf(coordinates.gradient(coupling(point), found.along), point.length);
        for (FreeSetting setting : search.free()) {
            gradient[place(setting)] = found.bySetting.getOrDefault(setting, 0.0)
                    * SETTING_REACH
                    * (1 - Math.pow(turn(setting, point), 2));
        }
        return new Slope(point, found.merit, gradient);
    }

    private Derivatives derivatives(double[] point, List<Sample> samples) {
        List<Jump> jumps = coordinates.jumps(coupling(point));
        List<Coordinates.Direction> directions = coordinates.directions(coupling(point));
        Design design = design(point);
        double scale = scale(jumps, point);
        double budget = Jump.budget(jumps, 0);
        double share = 1.0 / samples.size();
        var mean = new Derivatives(directions.size());
        for (Sample sample : samples) {
            Model model = reservoir.model(design, sample.seed);
            List<List<Change>> groups = List.of(
                    directions.stream().map(Coordinates.Direction::change).toList(),
                    model.jumps().stream().map(CouplingObjective::scaling).toList(),
                    search.free().contains(FreeSetting.H) ? fieldScaling(design, sample.seed) : List.of(),
                    search.free().contains(FreeSetting.DT)
                            ? Stream.concat(
                                            scaling(model.hamiltonian()).stream(),
                                            model.background().stream().map(CouplingObjective::scaling))
                                    .toList()
                            : List.of());
            Objective.Merit value = objective.of(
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
            mean.bySetting.merge(FreeSetting.STRENGTH, share * byStrength, Double::sum);
            mean.bySetting.merge(FreeSetting.H, share * sums[2], Double::sum);
            // A longer input is the same as every energy and rate larger.
            mean.bySetting.merge(FreeSetting.DT, share * (byStrength + sums[3]), Double::sum);
        }
        return mean;
    }

    private static Change scaling(Jump jump) {
        PauliSum operator = jump.operator().constant();
        return jump.rate() instanceof Rate.Constant(double rate)
                ? Change.ofRate(operator.times(Math.sqrt(rate)), Change.Weight.CONSTANT)
                : Change.ofRate(operator, following(jump.rate().formula()));
    }

    private static List<Change> scaling(Operator hamiltonian) {
        return hamiltonian.terms().entrySet().stream()
                .map(term -> Change.ofHamiltonian(term.getValue(), following(term.getKey())))
                .toList();
    }

    private static Change.Weight following(Formula formula) {
        return formula.equals(Formula.Literal.ONE)
                ? Change.Weight.CONSTANT
                : input -> formula.at(Variables.of(input, new double[0]));
    }

    /// H is linear in h, and its drives are proportional to it.
    private List<Change> fieldScaling(Design design, long seed) {
        return scaling(reservoir
                .model(design, seed)
                .hamiltonian()
                .plus(reservoir.model(design.withField(0), seed).hamiltonian().map(h -> h.times(-1))));
    }
}
