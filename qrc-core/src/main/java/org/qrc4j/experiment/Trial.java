package org.qrc4j.experiment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Heap;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.BaselineKind;
import org.qrc4j.machine.Baselines;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Baseline;
import org.qrc4j.model.Design;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Task;

/// Runs one reservoir. Tasks and set-ups that follow each other share their recordings where they can, as stm and
/// narma10 do, or a sweep over readouts or shots.
public final class Trial {
    private static final long NOISE_STREAM = 0x6e6f697365L;
    private static final long FEEDBACK_STREAM = 0x6c6f6f70L;
    private static final long TUNING_STREAM = 0x74756e65L;

    /// One task, posed to one machine.
    private record Attempt(
            Task task, Machine machine, Task.Problem problem, Recording.Request request, long noiseSeed) {
        static Attempt of(Task task, Machine machine, Protocol protocol, Rng g, boolean autoWashout, long noiseSeed) {
            Task.Problem problem = task.pose(g, protocol);
            Episode episode = task.episode();
            // Shot noise hides the last digits from any readout.
            Accuracy accuracy = Accuracy.over(
                    episode == null ? protocol.length() : episode.steps(),
                    protocol.seesRounding() && machine.withoutShots().equals(machine));
            return new Attempt(
                    task,
                    machine,
                    problem,
                    new Recording.Request(
                            Setup.posed(machine, task).recorded(),
                            problem.inputs(),
                            protocol.washout(),
                            autoWashout && episode == null,
                            accuracy,
                            problem.closedLoop(),
                            machine.fedBack() > 0 ? noiseSeed : 0),
                    noiseSeed);
        }
    }

    private final long seed;
    private final int threads;
    private final Map<Recording.Request, Recording> recordings = new HashMap<>();

    /// @param threads how many may share a large state
    public Trial(long seed, int threads) {
        this.seed = seed;
        this.threads = threads;
    }

    /// Every score of `design` under `setup`, by metric.
    public Map<String, Double> score(Setup setup, Design design) {
        return score(setup, design, _ -> (_, _) -> {});
    }

    /// The same, and each task hands its test targets and their predictions to what `shown` gives for it.
    Map<String, Double> score(Setup setup, Design design, Function<Task, BiConsumer<Matrix, Matrix>> shown) {
        Map<String, Double> scores = new LinkedHashMap<>();
        Double multiplier = multiplier(setup, design);
        if (multiplier != null) {
            scores.put(Score.MULTIPLIER, multiplier);
        }
        List<Attempt> attempts = new ArrayList<>();
        for (Task task : setup.tasks()) {
            Machine machine = tuned(setup, design, task, scaled(setup.machine(design, seed, task), multiplier), scores);
            attempts.add(Attempt.of(
                    task,
                    machine,
                    setup.protocol(task, machine),
                    setup.stream(seed),
                    setup.autoWashout(),
                    setup.noiseSeed()));
        }
        // What cannot be used again makes room first.
        recordings.keySet().retainAll(attempts.stream().map(Attempt::request).toList());
        for (Attempt attempt : attempts) {
            scores.putAll(score(
                    attempt,
                    recordings.computeIfAbsent(attempt.request, _ -> record(attempt, design)),
                    design,
                    shown.apply(attempt.task)));
        }
        if (attempts.stream().anyMatch(attempt -> attempt.request.auto())) {
            scores.put(Score.FORGETS, recordings.values().stream().allMatch(Recording::forgets) ? 1.0 : 0.0);
            scores.put(
                    Score.WASHOUT,
                    recordings.values().stream()
                            .mapToDouble(Recording::washout)
                            .max()
                            .orElseThrow());
        }
        return scores;
    }

    /// Every score of one machine on one task, whose draws come from `g`, after the protocol's own washout.
    public Map<String, Double> score(Machine machine, Task task, Rng g, Protocol protocol) {
        var attempt = Attempt.of(task, machine, protocol, g, false, 0);
        return score(attempt, record(attempt, Design.NONE), Design.NONE, (_, _) -> {});
    }

    /// Every diagnostic of `design` under `setup`.
    Inspected inspect(String condition, Setup setup, Design design) {
        Double multiplier = multiplier(setup, design);
        return new Inspected(
                condition,
                design.label(),
                setup.reservoir().qubits(),
                seed,
                multiplier,
                Inspection.of(scaled(setup.machine(design, seed), multiplier), seed, threads));
    }

    /// The reservoir at its initial state, ready for so many `inputs` of the caller's own.
    ///
    /// @param episode the shape of a sample, if each input is one
    public Run start(Setup setup, Design design, long inputs, @Nullable Episode episode) {
        Machine matched = machine(setup, design);
        return new Run(
                episode == null ? matched : episode.of(matched),
                Accuracy.over(inputs, setup.protocol().seesRounding()),
                threads,
                noise(setup, design));
    }

    /// The machine that [#start] runs, with its rates matched.
    public Machine machine(Setup setup, Design design) {
        Machine machine = setup.machine(design, seed);
        Heap.require(machine.bytes());
        return scaled(machine, multiplier(setup, design));
    }

    /// The generator of its shot noise.
    public Rng noise(Setup setup, Design design) {
        return noise(NOISE_STREAM, design, setup.noiseSeed());
    }

    /// Null if the designs are not matched.
    private @Nullable Double multiplier(Setup setup, Design design) {
        Matching matching = setup.matching();
        return matching == null ? null : Double.valueOf(matching.multiplier(setup, design, seed));
    }

    private static Machine scaled(Machine machine, @Nullable Double multiplier) {
        return multiplier != null && machine instanceof QuantumMachine quantum
                ? quantum.map(model -> model.withRatesTimes(multiplier))
                : machine;
    }

    /// A baseline with the settings that are best on validation rows, which it adds to `scores`. Those rows are a draw
    /// of their own, since a closed loop would run on into the test rows.
    private Machine tuned(Setup setup, Design design, Task task, Machine usual, Map<String, Double> scores) {
        Baseline baseline = design.baseline();
        if (baseline == null) {
            return usual;
        }
        BaselineKind kind = Baselines.named(baseline.kind());
        Map<String, Double> best = kind.tune(baseline.settings(), values -> {
            var attempt = Attempt.of(
                    task,
                    kind.like(usual, values, seed),
                    setup.protocol(task, usual).validating(),
                    Rng.of(TUNING_STREAM, seed),
                    setup.autoWashout(),
                    setup.noiseSeed());
            Recording recording = record(attempt, design);
            return recording.forgets()
                    ? task.metric().sign()
                            * score(attempt, recording, design, (_, _) -> {}).getOrDefault(task.name(), Double.NaN)
                    : Double.NEGATIVE_INFINITY;
        });
        best.forEach((name, value) -> scores.put(task.name() + "-selected-" + name, value));
        return kind.like(usual, best, seed);
    }

    private Rng noise(long stream, Design design, long noiseSeed) {
        long label = Integer.toUnsignedLong(design.label().hashCode());
        return noiseSeed == 0 ? Rng.of(stream, seed, label) : Rng.of(stream, seed, label, noiseSeed);
    }

    private Recording record(Attempt attempt, Design design) {
        return Recording.of(
                attempt.request, attempt.task::input, seed, threads, noise(FEEDBACK_STREAM, design, attempt.noiseSeed));
    }

    private Map<String, Double> score(
            Attempt attempt, Recording recording, Design design, BiConsumer<Matrix, Matrix> shown) {
        Rng noise = noise(NOISE_STREAM, design, attempt.noiseSeed);
        Machine machine = attempt.machine;
        Matrix features = Setup.posed(machine, attempt.task).estimate(recording.features(), noise);
        try (Run loop = attempt.problem.closedLoop() ? new Run(machine, Accuracy.ROUNDING, threads, noise) : null) {
            if (loop != null) {
                loop.restore(recording.end().row(0));
            }
            UnaryOperator<double[]> next = input -> Objects.requireNonNull(loop, "the problem is not a closed loop")
                    .step(machine.onChannels(Matrix.ofRows(input)).row(0));
            Map<String, Double> scores =
                    new LinkedHashMap<>(attempt.problem.scorer().apply(new Task.Response(features, next, shown)));
            if (machine instanceof QuantumMachine quantum) {
                preparations(quantum, attempt.task.episode(), recording)
                        .forEach((way, count) -> scores.put(attempt.task.name() + "-preparations-" + way, count));
            }
            return scores;
        }
    }

    /// A sample is short and has no past to forget, so rewinding does not apply to it.
    private static Map<String, Double> preparations(
            QuantumMachine machine, @Nullable Episode episode, Recording recording) {
        int rows = recording.features().rows();
        if (episode == null) {
            return machine.preparations(recording.washout(), recording.memory(), rows);
        }
        Map<String, Double> counts = machine.preparations(episode.steps() - episode.joined(), 0, episode.joined());
        counts.remove("rewind");
        counts.replaceAll((_, count) -> rows * count);
        return counts;
    }
}
