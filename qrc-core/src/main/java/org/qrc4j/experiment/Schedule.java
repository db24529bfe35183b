package org.qrc4j.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.readout.Metric;
import org.qrc4j.task.RandomInputTask;
import org.qrc4j.task.Task;

/// Turns the arms of an experiment into jobs, and their results back into a fixed order.
final class Schedule {
    /// About the steps that the probe of the automatic washout adds, and those of an inspection.
    private static final double PROBE_STEPS = 200;

    private static final double INSPECTION_STEPS = 2000;

    /// About how many runs the tuning of a baseline adds.
    private static final double TUNING_RUNS = 12;

    private Schedule() {}

    /// The scores by arm, then by seed.
    ///
    /// @param shows whether to keep the predictions of the first reservoir
    static ScoreList score(Runner runner, String stage, List<Arm> arms, List<Long> seeds, boolean shows) {
        // Arms that differ only after the simulation go into one job, which then simulates once.
        Map<Object, List<Arm>> groups = new LinkedHashMap<>();
        Map<List<String>, List<Score>> byArm = new LinkedHashMap<>();
        for (Arm arm : arms) {
            byArm.put(List.of(arm.condition(), arm.design()), new ArrayList<>());
            arm.firstSeed(seeds)
                    .ifPresent(seed -> groups.computeIfAbsent(dynamics(arm, seed), _ -> new ArrayList<>())
                            .add(arm));
        }
        List<Job<ScoreList>> jobs = groups.values().stream()
                .flatMap(group -> jobs(List.copyOf(group), seeds, shows))
                .toList();
        List<ScoreList> done = runner.run(stage, jobs);
        for (Score score : ScoreList.joined(done)) {
            Objects.requireNonNull(byArm.get(List.of(score.condition(), score.design())))
                    .add(score);
        }
        return new ScoreList(
                byArm.values().stream().flatMap(List::stream).toList(),
                done.stream().flatMap(list -> list.predictions().stream()).toList());
    }

    static List<Inspected> inspect(Runner runner, List<Arm> arms, long seed) {
        return runner.run(
                "inspecting",
                arms.stream()
                        .map(arm -> Job.of(
                                        key(arm, seed),
                                        Inspected.class,
                                        arm.machine(seed),
                                        INSPECTION_STEPS,
                                        threads -> arm.at(
                                                ", seed " + seed,
                                                () -> new Trial(seed, threads)
                                                        .inspect(
                                                                arm.condition(),
                                                                arm.setup(),
                                                                arm.setup().requireDesign(arm.design(), seed))))
                                .needing(Preflight.inspectionBytes(arm.machine(seed)))
                                .inParts(Inspection.PARTS))
                        .toList());
    }

    private static String key(Arm arm, long seed) {
        return arm.condition() + "/" + arm.design() + "/" + seed;
    }

    private static Object dynamics(Arm arm, long seed) {
        Setup setup = arm.setup();
        return Arrays.asList(
                arm.design(),
                arm.machine(seed).recorded(),
                setup.protocol().washout(),
                setup.protocol().length(),
                setup.matching());
    }

    private static Stream<Job<ScoreList>> jobs(List<Arm> group, List<Long> seeds, boolean shows) {
        Arm first = group.getFirst();
        long sample = first.firstSeed(seeds).orElseThrow();
        Machine machine = first.machine(sample);
        double seconds = machine.seconds();
        double bytes = Job.bytes(machine)
                + group.stream()
                        .mapToDouble(arm ->
                                Preflight.scoringBytes(arm, arm.firstSeed(seeds).orElseThrow()))
                        .max()
                        .orElseThrow();
        double inputs = inputs(first, sample) * (machine instanceof QuantumMachine ? 1 : TUNING_RUNS);
        double steps = inputs
                * (machine instanceof QuantumMachine quantum
                        ? quantum.ensembles().size()
                        : 1);
        return seeds.stream()
                .filter(seed -> group.stream().anyMatch(arm -> arm.appliesTo(seed)))
                .map(seed -> new Job<>(
                        key(first, seed),
                        ScoreList.class,
                        inputs * seconds,
                        bytes,
                        steps,
                        threads -> score(group, seed, shows && seed == sample, threads)));
    }

    /// Tasks with random inputs share a run if it has the same nodes and the same length.
    private static double inputs(Arm arm, long seed) {
        Setup setup = arm.setup();
        Map<List<Object>, Double> runs = new HashMap<>();
        for (Task task : setup.tasks()) {
            int length = setup.protocol(task, arm.machine(seed, task)).length();
            Episode episode = task.episode();
            runs.put(
                    List.of(task instanceof RandomInputTask ? task.virtualNodes() : task.name(), length),
                    episode == null
                            ? length + (setup.autoWashout() ? PROBE_STEPS : 0)
                            : (double) length * episode.steps());
        }
        return runs.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static ScoreList score(List<Arm> group, long seed, boolean shows, int threads) {
        List<Prediction> predictions = new ArrayList<>();
        var trial = new Trial(seed, threads);
        List<Score> scores = new ArrayList<>();
        for (Arm arm : group) {
            int qubits = arm.setup().reservoir().qubits();
            arm.setup()
                    .design(arm.design(), seed)
                    .map(design -> arm.at(
                            ", seed " + seed,
                            () -> trial.score(arm.setup(), design, task -> (targets, predicted) -> {
                                if (shows) {
                                    boolean classes = task.metric() == Metric.ACCURACY;
                                    predictions.add(new Prediction(
                                            arm.condition(),
                                            arm.design(),
                                            task.name(),
                                            seed,
                                            Prediction.columns(targets, classes),
                                            Prediction.columns(predicted, classes)));
                                }
                            })))
                    .orElse(Map.of())
                    .forEach((metric, value) ->
                            scores.add(new Score(arm.condition(), arm.design(), qubits, seed, metric, value)));
        }
        return new ScoreList(scores, predictions);
    }
}
