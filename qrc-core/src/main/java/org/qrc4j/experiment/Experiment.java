package org.qrc4j.experiment;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.random.Rng;

/// A comparison of designs over paired reservoirs.
///
/// ```java
/// Results results = Experiment.of(Setup.STANDARD)
///         .sweep("dt", List.of(0.25, 0.5), (setup, dt) -> setup.withReservoir(setup.reservoir().withDt(dt)))
///         .run();
/// ```
///
/// @param setups gives the set-up for one value of every swept and selected setting
/// @param seeds one per reservoir that is scored
/// @param sweep each combination becomes a condition
/// @param candidates in each condition, each design takes the combination that is best for the first task
/// @param validationSeeds the reservoirs on which that is judged, apart from those that are scored; empty for twelve
/// that follow from the scored ones
public record Experiment(
        Function<Condition, Setup> setups, List<Long> seeds, Grid sweep, Grid candidates, List<Long> validationSeeds) {
    /// Gives the paper's seeds.
    public static final long STANDARD_ENTROPY = 2024;

    @Internal
    public static final int STANDARD_RESERVOIRS = 32;

    @Internal
    public static final int STANDARD_VALIDATION_RESERVOIRS = 12;

    @Internal
    public static final int MAX_TRIALS = 1_000_000;

    private static final long VALIDATION_STREAM = 0x76616c6964L;

    public Experiment {
        seeds = List.copyOf(seeds);
        validationSeeds = List.copyOf(validationSeeds);
        Require.distinct("seeds", seeds);
        seeds.forEach(seed -> Require.between("a seed", seed, 0, Long.MAX_VALUE - 1));

        Require.that(
                Collections.disjoint(sweep.axes().keySet(), candidates.axes().keySet()),
                "a setting",
                "swept or selected",
                "both");
    }

    @Override
    public List<Long> validationSeeds() {
        return validationSeeds.isEmpty() ? validationSeeds(STANDARD_VALIDATION_RESERVOIRS, seeds) : validationSeeds;
    }

    /// On the paper's 32 reservoirs.
    public static Experiment of(Setup setup) {
        return new Experiment(
                _ -> setup, seeds(STANDARD_ENTROPY, STANDARD_RESERVOIRS), Grid.NONE, Grid.NONE, List.of());
    }

    /// The first `count` different seeds that `entropy` gives.
    public static List<Long> seeds(long entropy, int count) {
        return fresh(Rng.of(entropy), count, List.of());
    }

    /// `count` seeds for selecting settings, none of which is among the `scored` ones.
    public static List<Long> validationSeeds(int count, List<Long> scored) {
        return fresh(Rng.of(VALIDATION_STREAM), count, scored);
    }

    private static List<Long> fresh(Rng g, int count, List<Long> taken) {
        Require.between("reservoirs", count, 1, MAX_TRIALS);
        Set<Long> seen = new HashSet<>(taken);
        return Stream.generate(() -> g.seeds(1).getFirst())
                .filter(seen::add)
                .limit(count)
                .toList();
    }

    /// On the reservoirs of these seeds, which must differ.
    public Experiment withSeeds(List<Long> value) {
        return new Experiment(setups, value, sweep, candidates, validationSeeds);
    }

    /// The first `count` of the paper's reservoirs.
    public Experiment withReservoirs(int count) {
        return withSeeds(seeds(STANDARD_ENTROPY, count));
    }

    /// With selections judged on these reservoirs, none of which may be scored.
    public Experiment withValidationSeeds(List<Long> value) {
        return new Experiment(setups, seeds, sweep, candidates, value);
    }

    /// Repeats the experiment for each value of a setting.
    public <T> Experiment sweep(String name, List<T> values, BiFunction<Setup, T, Setup> apply) {
        return new Experiment(
                varied(name, values, apply), seeds, sweep.with(name, values), candidates, validationSeeds);
    }

    /// Lets each design choose its own value of a setting.
    public <T> Experiment select(String name, List<T> values, BiFunction<Setup, T, Setup> apply) {
        return new Experiment(
                varied(name, values, apply), seeds, sweep, candidates.with(name, values), validationSeeds);
    }

    private <T> Function<Condition, Setup> varied(String name, List<T> values, BiFunction<Setup, T, Setup> apply) {
        List<T> copy = List.copyOf(values);
        return point -> apply.apply(
                setups.apply(point), copy.get(copy.indexOf(point.values().get(name))));
    }

    /// The set-up of a condition, with the first candidate of each selected setting.
    public Setup setup(Condition condition) {
        return setups.apply(condition.with(candidates.points().getFirst()));
    }

    /// Finds the mistakes that show without simulating, so that they surface before anything is written.
    ///
    /// @return about the memory that [#run] needs, with one job at a time
    public double check() {
        return Preflight.ofScoring(this);
    }

    /// The same for [#inspect].
    @Internal
    public double checkInspection() {
        return Preflight.ofInspection(this);
    }

    /// The diagnostics of every design and condition, on the first reservoir.
    public List<Inspected> inspect(Runner runner) {
        runner.workers().require(checkInspection());
        List<Arm> arms = Selection.of(this, runner).stream().map(Selection::arm).toList();
        return Schedule.inspect(runner, arms, seeds.getFirst());
    }

    /// What each design selects in each condition, without scoring it.
    public List<Selection> selections(Runner runner) {
        runner.workers().require(check());
        return Selection.of(this, runner);
    }

    /// On all cores.
    public Results run() {
        return run(Runner.local());
    }

    /// The same on the workers of `runner`, resuming from its journal.
    public Results run(Runner runner) {
        List<Selection> selections = selections(runner);
        List<Arm> arms = selections.stream().map(Selection::arm).toList();
        return new Results(
                this, selections, Schedule.score(runner, "scoring", arms, seeds, arms.size() <= Prediction.MOST_ARMS));
    }
}
