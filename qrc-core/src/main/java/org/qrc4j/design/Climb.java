package org.qrc4j.design;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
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

    /// Rows per feature in each leg. The nearer the peak, the more a design would gain by fitting its inputs.
    private static final int EXPLORING_ROWS = 5;

    private static final int CLIMBING_ROWS = 9;
    private static final int PRUNING_ROWS = 20;
    /// After so many steps the inputs are drawn afresh, before a design can fit them.
    private static final int STEPS_PER_STREAM = 7;
    private static final double LONGEST_STEP = 0.4;

    /// The reservoirs of an ensemble on which a design is judged.
    private static final int JUDGES = 8;
    /// The draws of the errors under which it is judged.
    private static final int JUDGED_ERRORS = 6;
    /// A fifth of what the automatic washout allows, so that other inputs cannot tip the verdict.
    private static final int FORGETTING_INPUTS = Forgetting.MOST_INPUTS / 5;

    /// Where a leg ended.
    ///
    /// @param merit that of the finished design on the validation inputs; −∞ if no point of the leg forgets
    /// @param curve the merit at each step, on the inputs of that step
    record ClimbEnd(int start, List<Double> point, double merit, List<Double> curve) implements Serializable {
        ClimbEnd {
            // One kind of list, so that a later leg has the same key whether this was computed or read from a journal.
            point = List.copyOf(point);
            curve = List.copyOf(curve);
        }

        double[] coordinates() {
            return point.stream().mapToDouble(Double::doubleValue).toArray();
        }
    }

    /// Takes `steps` further steps.
    ///
    /// @param earlier the leg to go on from; null at the start
    /// @param pruning whether to cut the design down to its limits and its larger terms, and to keep it so
    ClimbEnd climb(@Nullable ClimbEnd earlier, int steps, boolean pruning) {
        long first = seeds.getFirst();
        var target = new CouplingObjective(setup, search, first, Accuracy.ROUGH);
        double[] point =
                earlier == null ? target.start(start, Rng.of(SEARCH_STREAM, first, start)) : earlier.coordinates();
        int rowsPerFeature = earlier == null ? EXPLORING_ROWS : pruning ? PRUNING_ROWS : CLIMBING_ROWS;
        Objective.StreamSplit rows =
                target.objective.brief(setup.reservoir().model(target.design(point, first), first), rowsPerFeature);
        // Opposite errors cancel what is linear in them, so the pair shows how sharp the peak is.
        List<Integer> signs = search.errors().isEmpty() ? List.of(0) : List.of(1, -1);
        IntFunction<List<CouplingObjective.Sample>> samples = round -> seeds.stream()
                .flatMap(seed -> signs.stream()
                        .map(sign -> new CouplingObjective.Sample(
                                seed,
                                () -> Rng.of(SEARCH_STREAM, seed, round, rowsPerFeature),
                                rows,
                                new CouplingObjective.Misses(
                                        Rng.of(SEARCH_STREAM, seed, round, steps, 1)
                                                .seeds(1)
                                                .getFirst(),
                                        sign))))
                .toList();

        Function<double[], List<Slope>> ascent = from -> Lbfgs.maximise(
                round -> x -> target.slope(x, samples.apply(round), pruning),
                from,
                LONGEST_STEP,
                steps,
                STEPS_PER_STREAM);
        int terms = search.limits().terms();
        if (pruning && terms > 0) {
            // Cutting in two stages lets the terms that are left take over before the last ones are chosen.
            point = ascent.apply(target.pruned(point, 2 * terms)).getLast().point;
        }
        List<Slope> trail = ascent.apply(
                earlier == null
                        ? point
                        : pruning
                                ? target.pruned(point, terms > 0 ? terms : Integer.MAX_VALUE)
                                : target.widened(point, samples.apply(0)));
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
            if (judges().allMatch(seed ->
                    forgets(target.objective, target.finished(candidate, seed, CouplingObjective.Misses.NONE), seed))) {
                return new ClimbEnd(start, Arrays.stream(candidate).boxed().toList(), merit(target, candidate), curve);
            }
        }
        return new ClimbEnd(
                start, Arrays.stream(trail.getLast().point).boxed().toList(), Double.NEGATIVE_INFINITY, curve);
    }

    private LongStream judges() {
        return seeds.stream().limit(JUDGES).mapToLong(Long::longValue);
    }

    private double merit(CouplingObjective target, double[] point) {
        int draws = search.errors().isEmpty() ? 1 : JUDGED_ERRORS;
        return judges().boxed()
                .flatMapToDouble(seed -> IntStream.range(0, draws).mapToDouble(k -> {
                    Design design = target.finished(
                            point,
                            seed,
                            new CouplingObjective.Misses(VALIDATION_STREAM + k / 2, draws == 1 ? 0 : 1 - 2 * (k % 2)));
                    return target.objective.of(
                                    setup.reservoir().model(design, seed),
                                    setup.reservoir().under(design).start(seed),
                                    () -> Rng.of(VALIDATION_STREAM, seed),
                                    target.objective.full(),
                                    List.of())
                            .merit;
                }))
                .average()
                .orElseThrow();
    }

    private boolean forgets(Objective objective, Design design, long seed) {
        for (Task task : objective.tasks().stream()
                .filter(task -> task.episode() == null)
                .toList()) {
            Machine machine = setup.machine(design, seed, task).withoutShots().recorded();
            Rng g = Rng.of(VALIDATION_STREAM, seed);
            try (var run = new Run(machine, Accuracy.STANDARD, 1)) {
                if (!Forgetting.within(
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
