package org.qrc4j.design;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.diagnostics.Forgetting;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Setup;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;
import org.qrc4j.random.Rng;
import org.qrc4j.search.Lbfgs;
import org.qrc4j.search.Slope;
import org.qrc4j.task.Task;

/// One leg of a search, from one start. It draws its own inputs, and never those on which a design is tested.
///
/// @param seeds the reservoirs over which the objective is averaged
/// @param start the number of its starting point
record Climb(Setup setup, Search search, List<Long> seeds, int start) implements Serializable {
    private static final long SEARCH_STREAM = 0x736561726368L;
    private static final long VALIDATION_STREAM = 0x6a75646765L;

    /// Rows per feature in the first leg and in the second.
    private static final int EXPLORING_ROWS = 5;

    private static final int CLIMBING_ROWS = 9;
    /// After so many steps the inputs are drawn afresh, before a design can fit them.
    private static final int STEPS_PER_STREAM = 7;
    private static final double LONGEST_STEP = 0.4;

    /// The reservoirs of an ensemble on which a design is judged.
    private static final int JUDGES = 8;
    /// A fifth of what the automatic washout allows, so that other inputs cannot tip the verdict.
    private static final int FORGETTING_INPUTS = Forgetting.MOST_INPUTS / 5;

    /// Where a leg ended.
    ///
    /// @param merit that of the finished design on the validation inputs; −∞ if no point of the leg forgets
    /// @param curve the merit at each step, on the inputs of that step
    record ClimbEnd(int start, List<Double> point, double merit, List<Double> curve) implements Serializable {
        double[] coordinates() {
            return point.stream().mapToDouble(Double::doubleValue).toArray();
        }
    }

    /// Takes `steps` further steps.
    ///
    /// @param earlier the leg to go on from; null at the start
    ClimbEnd climb(@Nullable ClimbEnd earlier, int steps) {
        var target = new CouplingObjective(
                setup, search, Accuracy.over(setup.protocol().length()));
        double[] point = earlier == null
                ? target.start(start, Rng.of(SEARCH_STREAM, seeds.getFirst(), start))
                : earlier.coordinates();

        int rowsPerFeature = earlier == null ? EXPLORING_ROWS : CLIMBING_ROWS;
        Objective.StreamSplit rows =
                target.objective.brief(setup.reservoir().model(target.design(point), seeds.getFirst()), rowsPerFeature);
        IntFunction<List<CouplingObjective.Sample>> samples = round -> seeds.stream()
                .map(seed -> new CouplingObjective.Sample(
                        seed, () -> Rng.of(SEARCH_STREAM, seed, round, rowsPerFeature), rows))
                .toList();
        List<Slope> trail = Lbfgs.maximise(
                round -> x -> target.slope(x, samples.apply(round)),
                earlier == null ? point : target.widened(point, samples.apply(0)),
                LONGEST_STEP,
                steps,
                STEPS_PER_STREAM);
        List<Double> curve = Stream.concat(
                        earlier == null ? Stream.empty() : earlier.curve.stream(),
                        trail.stream().map(slope -> slope.value))
                .toList();
        // If the end does not forget its start, go back in doubling strides to a point that does.
        List<Slope> candidates = IntStream.iterate(1, back -> back < 2 * trail.size(), back -> 2 * back)
                .mapToObj(back -> trail.get(Math.max(0, trail.size() - back)))
                .distinct()
                .toList();
        for (Slope slope : candidates) {
            double[] candidate = slope.point;
            Design design = target.finished(candidate);
            if (judges().allMatch(seed -> forgets(target.objective, design, seed))) {
                return new ClimbEnd(
                        start, Arrays.stream(candidate).boxed().toList(), merit(target.objective, design), curve);
            }
        }
        return new ClimbEnd(
                start, Arrays.stream(trail.getLast().point).boxed().toList(), Double.NEGATIVE_INFINITY, curve);
    }

    private LongStream judges() {
        return seeds.stream().limit(JUDGES).mapToLong(Long::longValue);
    }

    private double merit(Objective objective, Design design) {
        Reservoir reservoir = setup.reservoir();
        return judges().mapToDouble(seed -> objective.of(
                                reservoir.model(design, seed),
                                reservoir.start(seed),
                                () -> Rng.of(VALIDATION_STREAM, seed),
                                objective.full(),
                                List.of())
                        .merit)
                .average()
                .orElseThrow();
    }

    private boolean forgets(Objective objective, Design design, long seed) {
        for (Task task : objective.tasks().stream()
                .filter(task -> task.episode() == null)
                .toList()) {
            Machine machine = setup.machine(design, seed, task).recorded();
            Rng g = Rng.of(VALIDATION_STREAM, seed);
            try (var run = new Run(machine, Accuracy.STANDARD, 1)) {
                if (!Forgetting.of(
                                run,
                                _ -> machine.onChannels(Matrix.ofColumn(task.input(g)))
                                        .row(0),
                                FORGETTING_INPUTS,
                                seed)
                        .forgets()) {
                    return false;
                }
            }
        }
        return true;
    }
}
