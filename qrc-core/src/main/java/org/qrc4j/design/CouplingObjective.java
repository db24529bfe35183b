package org.qrc4j.design;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Change;
import org.qrc4j.experiment.Setup;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Register;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Ladder;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.search.Slope;

/// The objective as a function of a point: the coupling's coordinates, then one for the strength if that may move,
/// and one for each further number that is designed.
final class CouplingObjective {
    static final String NAME = "designed";
    /// What the objective loses per squared logarithm by which a rate exceeds its cap.
    private static final double PENALTY = 10;
    /// How far from their given values the further numbers start, from the third start on.
    private static final double SCATTER = 0.25;

    /// A reservoir, the inputs on which it is scored, and the errors of its numbers.
    record Sample(long seed, Supplier<Rng> stream, Objective.StreamSplit rows, Misses misses) {}

    /// One draw of the errors with which a device sets its numbers.
    ///
    /// @param sign −1 for the opposite errors, and 0 for none
    record Misses(long seed, int sign) {
        static final Misses NONE = new Misses(0, 0);
        /// A normal error is cut off here, so that no factor is negative.
        private static final double LARGEST = 3.5;

        /// On the number with this place among all.
        double factor(int place, double error) {
            return sign == 0 || error == 0
                    ? 1
                    : 1
                            + sign
                                    * error
                                    * Math.clamp(
                                            Rng.of(seed, Integer.toUnsignedLong(place))
                                                    .normal(),
                                            -LARGEST,
                                            LARGEST);
        }
    }

    final Objective objective;
    private final Reservoir reservoir;
    private final Search search;
    private final Coordinates coordinates;
    /// What a design starts from: the first design if that keeps its jumps, and else the reservoir as it is.
    private final Design base;
    private final Map<Long, Tunables> tunables = new HashMap<>();
    private final long firstSeed;
    /// As a multiple of the common budget.
    private final double strength;
    /// Null if the strength is fixed.
    private final @Nullable Bounds strengths;

    /// @param seed that of the first reservoir, which gives the numbers that a search starts from
    CouplingObjective(Setup setup, Search search, long seed, Accuracy accuracy) {
        this.search = search;
        firstSeed = seed;
        reservoir = setup.reservoir();
        Require.between("qubits", reservoir.qubits(), 1, Search.MAX_QUBITS);
        coordinates = Coordinates.of(search.space(), search.limits(), reservoir.qubits());
        Design reference = setup.design(setup.labels().getFirst(), seed)
                .orElse(setup.designs().getFirst());
        if (designsJumps() && !reservoir.evolves()) {
            throw new InputException(
                    "jumps act only during an evolve, so a step without one has no coupling to design; add one, or give parameters bounds");
        }
        if (reservoir.copies() > 1) {
            throw new InputException(
                    "a coupling cannot be designed for copies; design it without, and then compare it with");
        }
        if (search.space().equals(CouplingSpace.INPUT_RATES)
                && !reservoir.inputRange().equals(InputRange.UNIT)) {
            throw new InputException(
                    "input-rates are designed for inputs from 0 to 1; remove input_range, and scale s in the expressions");
        }
        base = designsJumps()
                ? Design.of(NAME, Environment.NONE)
                : reference.withName(NAME).untied();
        double budget = search.strength() > 0 || reference.baseline() != null
                ? 0
                : Jump.budget(reservoir.model(reference, seed).jumps(), reservoir.qubits());
        strength = search.strength() > 0
                ? search.strength()
                : budget > 0 ? budget / Register.commonBudget(reservoir.qubits()) : 1;
        boolean capped = !search.limits().maxRates().isEmpty();
        strengths = search.free().contains(FreeSetting.STRENGTH)
                ? Bounds.around(strength, FreeSetting.STRENGTH.range())
                // Caps may leave no room for the whole budget.
                : capped ? new Bounds(strength / FreeSetting.STRENGTH.range(), strength) : null;
        int operators = coordinates.rates(new double[coordinates.size()]).length;
        if (!designsJumps() && (strengths != null || tunables(seed).size() == 0)) {
            throw new InputException(
                    "the space none keeps the first design's jumps, so it takes no strength or max_rate, and needs bounds for what is to be designed");
        }
        Require.that(
                !capped
                        || (operators > 0
                                && List.of(1, operators)
                                        .contains(search.limits().maxRates().size())),
                "max_rate",
                operators == 0
                        ? "left out where rates follow the input"
                        : "one number, or one for each of the " + operators + " operators",
                search.limits().maxRates());
        objective = new Objective(setup, search, accuracy);
        // A number that leaves its domain at a bound shows now, and not in the middle of a climb.
        for (double far : new double[] {-1e3, 1e3}) {
            reservoir.model(
                    tunables(seed)
                            .design(
                                    base,
                                    tunables(seed)
                                            .values(Vectors.filled(
                                                    tunables(seed).size(), far))),
                    seed);
        }
    }

    private boolean designsJumps() {
        return coordinates.size() > 0;
    }

    private Tunables tunables(long seed) {
        return tunables.computeIfAbsent(seed, _ -> new Tunables(reservoir, base, search, seed));
    }

    private int firstNumber() {
        return coordinates.size() + (strengths == null ? 0 : 1);
    }

    double[] start(int number, Rng g) {
        Tunables own = tunables(firstSeed);
        double[] point =
                Arrays.copyOf(coordinates.normalised(coordinates.start(number, g)), firstNumber() + own.size());
        if (strengths != null) {
            point[coordinates.size()] = strengths.coordinate(strength);
        }
        for (int k = 0; k < own.size(); k++) {
            Tunables.OpenNumber tunable = own.all.get(k);
            boolean scattered =
                    number >= (designsJumps() ? 2 : 1) && !search.bounds().isEmpty();
            point[firstNumber() + k] = Objects.requireNonNull(tunable.bounds()).coordinate(tunable.start())
                    + (scattered ? SCATTER * g.normal() : 0);
        }
        return point;
    }

    /// The point from which to go on after a pause.
    double[] widened(double[] point, List<Sample> samples) {
        double[] normalised = withCoupling(point, coordinates.normalised(coupling(point)));
        return withCoupling(point, coordinates.widened(coupling(normalised), () -> {
            double[] along =
                    new double[coordinates.directions(coupling(normalised)).size()];
            samples.forEach(
                    sample -> Vectors.addTo(along, 1.0 / samples.size(), new Evaluated(normalised, sample).along));
            return along;
        }));
    }

    /// The same with at most so many terms.
    double[] pruned(double[] point, int terms) {
        return withCoupling(point, coordinates.normalised(coordinates.pruned(coupling(point), terms)));
    }

    private static double[] withCoupling(double[] point, double[] coupling) {
        double[] changed = point.clone();
        System.arraycopy(coupling, 0, changed, 0, coupling.length);
        return changed;
    }

    private double[] coupling(double[] point) {
        return Arrays.copyOf(point, coordinates.size());
    }

    /// The factor on the rates of the jumps at `coupling` that gives them the point's budget.
    private double scale(double[] coupling, double[] point) {
        return (strengths == null ? strength : strengths.at(point[coordinates.size()]))
                * Register.commonBudget(reservoir.qubits())
                / Jump.budget(coordinates.jumps(coupling), reservoir.qubits());
    }

    private double[] missed(double[] coupling, Misses misses) {
        double error = Tunables.error(search, Tunables.JUMPS, true);
        return coordinates.scaled(coupling, (term, _) -> misses.factor(term, error));
    }

    /// The further numbers by name, as the device sets them.
    Map<String, Double> values(double[] point, long seed, Misses misses) {
        Tunables own = tunables(seed);
        Map<String, Double> values = own.values(Arrays.copyOfRange(point, firstNumber(), point.length));
        for (int k = 0; k < own.all.size(); k++) {
            values.merge(
                    own.all.get(k).name(), misses.factor(-1 - k, own.all.get(k).error()), (a, b) -> a * b);
        }
        return values;
    }

    private Design withJumps(List<Jump> jumps, double scale) {
        return designsJumps()
                ? base.withEnvironment(Environment.of(
                        jumps.stream().map(jump -> jump.times(scale)).toList()))
                : base;
    }

    Design design(double[] point, long seed) {
        double[] coupling = coupling(point);
        return tunables(seed)
                .design(
                        withJumps(coordinates.jumps(coupling), scale(coupling, point)),
                        values(point, seed, Misses.NONE));
    }

    /// The design that is handed out, within its caps. Its jumps are what their expressions spell, so that a file
    /// gives the same scores.
    Design finished(double[] point, long seed, Misses misses) {
        double[] tidy = coordinates.tidy(coupling(point));
        double scale = scale(tidy, point);
        double[] rates = coordinates.rates(tidy);
        double[] capped = coordinates.scaled(
                tidy, (_, a) -> Math.sqrt(Math.min(1, search.limits().maxRate(a) / (scale * rates[a]))));
        List<Jump> jumps = coordinates.jumps(missed(capped, misses)).stream()
                .filter(jump -> !jump.operator().constant().isZero())
                .map(jump -> jump.times(scale))
                .map(jump -> jump.rate() instanceof Rate.Constant(double rate)
                        ? Jump.parse(
                                Ladder.expression(jump.operator().constant().times(Math.sqrt(rate))))
                        : jump)
                .toList();
        return tunables(seed).design(withJumps(jumps, 1), values(point, seed, misses));
    }

    /// The mean over the samples.
    ///
    /// @param sparse whether a term that is 0 stays so
    Slope slope(double[] point, List<Sample> samples, boolean sparse) {
        double merit = 0;
        double[] gradient = new double[point.length];
        for (Sample sample : samples) {
            var evaluated = new Evaluated(point, sample);
            merit += evaluated.merit / samples.size();
            Vectors.addTo(gradient, 1.0 / samples.size(), evaluated.gradient);
        }
        if (search.space() instanceof CouplingSpace.Mixtures
                && (sparse || !search.limits().sites().isEmpty())) {
            double[] coupling = coupling(point);
            gradient = withCoupling(
                    gradient,
                    coordinates.scaled(
                            coupling(gradient),
                            (term, _) -> coupling[2 * term] == 0 && coupling[2 * term + 1] == 0 ? 0 : 1));
        }
        return new Slope(point, merit, gradient);
    }

    /// The objective on one sample, with its derivatives.
    private final class Evaluated {
        double merit;
        /// Along each of the coupling's directions.
        final double[] along;
        final double[] gradient;

        Evaluated(double[] point, Sample sample) {
            Tunables own = tunables(sample.seed);
            double[] coupling = missed(coupling(point), sample.misses);
            List<Jump> jumps = coordinates.jumps(coupling);
            double scale = scale(coupling, point);
            Map<String, Double> values = values(point, sample.seed, sample.misses);
            Model model = own.named(withJumps(jumps, scale), values);
            List<Coordinates.Direction> directions = coordinates.directions(coupling);
            List<Change> changes = Stream.of(
                            own.all.stream().limit(own.size()).map(tunable -> Change.ofParameter(tunable.name())),
                            directions.stream().map(Coordinates.Direction::change),
                            jumps.stream().map(jump -> scaling(jump.times(scale))))
                    .flatMap(group -> group)
                    .toList();
            Objective.Merit value =
                    objective.of(model, reservoir.under(base).start(sample.seed), sample.stream, sample.rows, changes);
            double[] rates = coordinates.rates(coupling);
            double[] excess = IntStream.range(0, rates.length)
                    .mapToDouble(a -> Math.max(
                            0, Math.log(scale * rates[a] / search.limits().maxRate(a))))
                    .toArray();
            merit = value.merit - PENALTY * Vectors.dot(excess, excess);
            double byStrength = Arrays.stream(value.derivatives, own.size() + directions.size(), changes.size())
                            .sum()
                    - 2 * PENALTY * Arrays.stream(excess).sum();
            double budget = Jump.budget(jumps, 0);
            along = new double[directions.size()];
            for (int d = 0; d < along.length; d++) {
                Coordinates.Direction direction = directions.get(d);
                int a = direction.operator();
                // Whatever a direction adds to the budget is taken from all rates alike.
                along[d] = scale * value.derivatives[own.size() + d]
                        - byStrength * direction.cost() / budget
                        - (a >= 0 && excess[a] > 0 ? 2 * PENALTY * excess[a] * direction.byRate() / rates[a] : 0);
            }
            gradient = Arrays.copyOf(missed(coordinates.gradient(coupling, along), sample.misses), point.length);
            if (strengths != null) {
                double x = point[coordinates.size()];
                gradient[coordinates.size()] = byStrength * strengths.slope(x) / strengths.at(x);
            }
            for (int k = 0; k < own.size(); k++) {
                Tunables.OpenNumber tunable = own.all.get(k);
                gradient[firstNumber() + k] = value.derivatives[k]
                        * sample.misses.factor(-1 - k, tunable.error())
                        * Objects.requireNonNull(tunable.bounds()).slope(point[firstNumber() + k]);
            }
        }
    }

    private static Change scaling(Jump jump) {
        PauliSum operator = jump.operator().constant();
        return jump.rate() instanceof Rate.Constant(double rate)
                ? Change.ofRate(operator.times(Math.sqrt(rate)), Change.Weight.CONSTANT)
                : Change.ofRate(operator, input -> jump.rate().formula().at(Variables.of(input, new double[0])));
    }
}
