package org.qrc4j.design;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Setup;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Task;

/// Designs a coupling for the tasks of a set-up, and tests it beside the set-up's own designs.
///
/// ```java
/// Designed designed = new Designer(Setup.STANDARD.withTasks(Memory.STM), Search.STANDARD, seeds).run();
/// ```
///
/// @param setup the reservoir, tasks and measurement to design for, and the designs to compare with
/// @param search what to look for
/// @param seeds the reservoirs on which designs are tested
public record Designer(Setup setup, Search search, List<Long> seeds) {
    /// The name of the design in results.
    public static final String NAME = CouplingObjective.NAME;

    /// A step of a gradient with one-body jumps costs about this many plain ones without any.
    private static final double GRADIENT_COST = 12;

    private static final double STEPS_PER_GRADIENT = 800;

    /// How often a design is set with errors, to find the spread of its score.
    private static final int ERROR_DRAWS = 16;

    private static final double TAPE_BYTES = 1.4e8;

    /// Finds the mistakes that show without simulating.
    public Designer {
        seeds = List.copyOf(seeds);
        Require.that(setup.matching() == null, "a search's budget", "its strength", "matched");
        if (setup.labels().contains(NAME)) {
            throw new InputException("the name \"" + NAME + "\" is kept for the result; give that design another");
        }
        Experiment.of(setup).withSeeds(seeds).check();
        Experiment.of(setup.withMeasurement(search.served(setup).getLast()))
                .withSeeds(seeds)
                .check();
        new CouplingObjective(setup, search, seeds.getFirst(), Accuracy.STANDARD);
        double climbs = (double) search.starts() * (search.ensemble() > 0 ? 1 : seeds.size());
        Require.that(climbs <= 100_000, "starts x reservoirs", "at most 100000", Math.round(climbs));
    }

    /// On all cores.
    public Designed run() {
        return run(Runner.local());
    }

    /// The same on the workers of `runner`, resuming from its journal.
    public Designed run(Runner runner) {
        runner.workers().require(bytes());
        List<List<Long>> subjects = search.ensemble() > 0
                ? List.of(Experiment.validationSeeds(search.ensemble(), seeds))
                : seeds.stream().map(List::of).toList();
        int first = Math.ceilDiv(search.steps(), 4);
        List<List<Climb.ClimbEnd>> early = climb(
                runner,
                "exploring",
                subjects,
                search.starts(),
                (subject, start) -> job(subjects.get(subject), start, null, first, false));
        List<List<Climb.ClimbEnd>> late =
                climb(runner, "climbing", subjects, Math.ceilDiv(search.starts(), 2), (subject, place) -> {
                    Climb.ClimbEnd end = early.get(subject).get(place);
                    return job(subjects.get(subject), end.start(), end, Math.max(1, search.steps() - first), false);
                });

        List<List<Climb.ClimbEnd>> ends = IntStream.range(0, subjects.size())
                .mapToObj(subject -> Stream.concat(late.get(subject).stream(), early.get(subject).stream())
                        .toList())
                .toList();
        List<List<Climb.ClimbEnd>> candidates = !prunes()
                ? ends
                : climb(
                        runner,
                        "pruning",
                        subjects,
                        search.limits().equals(DeviceLimits.NONE)
                                ? 1
                                : late.getFirst().size(),
                        (subject, place) -> {
                            Climb.ClimbEnd end = late.get(subject).get(place);
                            return job(subjects.get(subject), end.start(), end, first, true);
                        });
        List<Designed.Find> finds = new ArrayList<>();
        List<Function<CouplingObjective.Misses, Stream<Design>>> built = new ArrayList<>();
        for (int subject = 0; subject < subjects.size(); subject++) {
            long seed = subjects.get(subject).getFirst();
            var target = new CouplingObjective(setup, search, seed, Accuracy.STANDARD);
            Climb.ClimbEnd best = best(candidates.get(subject), seed);
            SortedMap<Integer, List<Double>> curves = new TreeMap<>();
            Stream.concat(candidates.get(subject).stream(), ends.get(subject).stream())
                    .forEach(end -> curves.putIfAbsent(end.start(), end.curve()));
            Design design = target.finished(best.coordinates(), seed, CouplingObjective.Misses.NONE);
            finds.add(new Designed.Find(
                    search.ensemble() > 0 ? design : tied(design, seed),
                    best.start(),
                    List.copyOf(curves.values()),
                    target.values(best.coordinates(), seed, CouplingObjective.Misses.NONE)));
            List<Long> tested = search.ensemble() > 0 ? seeds : List.of(seed);
            built.add(misses -> tested.stream()
                    .map(each -> tied(
                            target.finished(
                                    best.coordinates(),
                                    each,
                                    new CouplingObjective.Misses(
                                            Rng.of(misses.seed(), each).seeds(1).getFirst(), misses.sign())),
                            each)));
        }
        Setup tested = setup.withDesigns(
                Stream.concat(setup.designs().stream(), finds.stream().map(Designed.Find::design))
                        .toList());
        return new Designed(
                search,
                finds,
                Experiment.of(tested).withSeeds(seeds).run(runner),
                ShotCurves.of(tested, search, seeds, runner),
                search.errors().isEmpty()
                        ? null
                        : Experiment.of(setup.withMeasurement(
                                        search.served(setup).getLast()))
                                .withSeeds(seeds)
                                .sweep(
                                        "draw",
                                        IntStream.rangeClosed(0, ERROR_DRAWS)
                                                .boxed()
                                                .toList(),
                                        (usual, draw) -> usual.withDesigns(Stream.concat(
                                                        // The reference decides the inputs, which are to be those of
                                                        // the test.
                                                        setup.designs().stream()
                                                                .filter(design -> design.label()
                                                                        .equals(setup.labels()
                                                                                .getFirst())),
                                                        built.stream()
                                                                .flatMap(designs ->
                                                                        designs.apply(new CouplingObjective.Misses(
                                                                                draw, draw == 0 ? 0 : 1))))
                                                .toList()))
                                .run(runner));
    }

    /// A search for exact features alone keeps every term, unless the device has limits.
    private boolean prunes() {
        return search.space() instanceof CouplingSpace.Mixtures
                && (search.served(setup).getLast().isNoisy()
                        || !search.limits().equals(DeviceLimits.NONE)
                        || !search.errors().isEmpty());
    }

    private static Design tied(Design design, long seed) {
        return design.withName(NAME + "-" + seed).tiedTo(seed);
    }

    /// Per subject, the ends of `count` legs, best first.
    private static List<List<Climb.ClimbEnd>> climb(
            Runner runner,
            String stage,
            List<List<Long>> subjects,
            int count,
            BiFunction<Integer, Integer, Job<Climb.ClimbEnd>> job) {
        List<Job<Climb.ClimbEnd>> jobs = IntStream.range(0, subjects.size() * count)
                .mapToObj(k -> job.apply(k / count, k % count))
                .toList();
        List<Climb.ClimbEnd> ends = runner.run(stage, jobs);
        return IntStream.range(0, subjects.size())
                .mapToObj(subject -> ends.subList(subject * count, (subject + 1) * count).stream()
                        .sorted(Comparator.comparingDouble(Climb.ClimbEnd::merit)
                                .reversed())
                        .toList())
                .toList();
    }

    private Job<Climb.ClimbEnd> job(
            List<Long> reservoirs, int start, Climb.@Nullable ClimbEnd earlier, int steps, boolean pruning) {
        var climb = new Climb(setup, search, reservoirs, start);
        return Job.of(
                        reservoirs.getFirst() + "/" + start,
                        Climb.ClimbEnd.class,
                        undamped(),
                        STEPS_PER_GRADIENT * (steps + 2) * reservoirs.size(),
                        _ -> climb.climb(earlier, steps, pruning))
                .slower(GRADIENT_COST)
                .needing(climbBytes());
    }

    private Machine undamped() {
        return setup.machine(Design.NONE, seeds.getFirst());
    }

    /// The tape, and the dozen copies of the features and their covariance that a gradient passes through.
    private double climbBytes() {
        Model model = setup.reservoir().model(Design.NONE, seeds.getFirst());
        double features = setup.tasks().stream()
                .mapToDouble(task -> search.served(setup).getLast().ensembles(setup.forTask(model, task)).stream()
                                .mapToDouble(Model::features)
                                .sum()
                        * Optional.ofNullable(task.episode())
                                .map(Episode::steps)
                                .orElse(1))
                .sum();
        double rows = setup.tasks().stream()
                .mapToInt(task -> (task.isDrawn() ? setup.protocol() : task.sized(setup.protocol())).length())
                .max()
                .orElseThrow();
        double targets =
                setup.tasks().stream().mapToDouble(Task::targetCount).max().orElseThrow();
        double tapes = search.served(setup).getLast().ensembles(model).size()
                * (TAPE_BYTES + 60 * Model.bytes(model.qubits()));
        return tapes + Double.BYTES * ((12 * features + 8 * targets) * rows + 10 * features * features);
    }

    /// About the memory that [#run] needs, with one job at a time.
    @Internal
    public double bytes() {
        return Math.max(
                Job.bytes(undamped()) + climbBytes(),
                Experiment.of(setup).withSeeds(seeds).check());
    }

    private Climb.ClimbEnd best(List<Climb.ClimbEnd> ends, long seed) {
        Climb.ClimbEnd best = Collections.max(ends, Comparator.comparingDouble(Climb.ClimbEnd::merit));
        if (best.merit() == Double.NEGATIVE_INFINITY) {
            throw new InputException("no design in this space was found to forget its initial state"
                    + (search.ensemble() > 0 ? "" : " on seed " + seed)
                    + "; raise the strength, the rank or the terms, or add operators that reach every qubit");
        }
        return best;
    }
}
