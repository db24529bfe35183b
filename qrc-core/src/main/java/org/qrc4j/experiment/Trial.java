package org.qrc4j.experiment;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.qrc4j.Heap;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Footprint;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.measurement.Observer;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Task;

/// Runs one reservoir. Tasks and set-ups that follow each other share their trajectories where they can,
/// as stm and narma10 do, or a sweep over readouts or shots.
public final class Trial {
    private static final long NOISE_STREAM = 0x6e6f697365L;

    private final long seed;
    private final int threads;
    private Map<Recording.Source, Recording> recordings = new HashMap<>();

    /// @param threads how many may share a large state
    public Trial(long seed, int threads) {
        this.seed = seed;
        this.threads = threads;
    }

    /// Every score of `design` under `setup`, by metric.
    public Map<String, Double> score(Setup setup, Design design) {
        Map<String, Double> scores = new LinkedHashMap<>();
        Model model = matched(setup, design, scores);
        Map<Recording.Source, Recording> earlier = recordings;
        recordings = new HashMap<>();
        List<Task.Problem> problems = setup.tasks().stream()
                .map(task -> task.pose(setup.reservoir().stream(seed), setup.protocol(task, model)))
                .toList();
        List<Recording.Source> sources = IntStream.range(0, problems.size())
                .mapToObj(t -> source(setup, setup.tasks().get(t), model, problems.get(t)))
                .toList();
        // What cannot be used again makes room first.
        earlier.keySet().retainAll(sources);
        for (int t = 0; t < problems.size(); t++) {
            Task task = setup.tasks().get(t);
            Recording.Source source = sources.get(t);
            Recording recording = recordings.computeIfAbsent(
                    source,
                    _ -> Objects.requireNonNullElseGet(
                            earlier.get(source), () -> Recording.of(source, task::input, seed, threads)));
            scores.putAll(score(
                    setup.measurement(), task, setup.forTask(model, task), problems.get(t), recording, noise(design)));
        }
        if (setup.autoWashout()) {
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

    /// Every diagnostic of `design` under `setup`, by metric.
    public Map<String, Double> inspect(Setup setup, Design design) {
        Map<String, Double> scores = new LinkedHashMap<>();
        scores.putAll(
                Inspection.of(matched(setup, design, scores), setup.reservoir().start(seed), seed, threads)
                        .scores());
        return scores;
    }

    /// The reservoir at its initial state, ready for so many `inputs` of the caller's own.
    public Observer observe(Setup setup, Design design, long inputs) {
        Heap.require(Model.bytes(setup.reservoir().qubits())
                        * setup.measurement()
                                .ensembles(setup.reservoir().model(design, seed))
                                .size()
                + Footprint.tables(setup.reservoir().model(design, seed)));
        Model model = matched(setup, design, new HashMap<>());
        return new Observer(
                model,
                setup.measurement(),
                _ -> setup.reservoir().start(seed),
                setup.protocol().accuracy(inputs),
                threads,
                noise(design));
    }

    private Model matched(Setup setup, Design design, Map<String, Double> scores) {
        Model model = setup.reservoir().model(design, seed);
        Matching matching = setup.matching();
        if (matching == null) {
            return model;
        }
        double multiplier = matching.multiplier(setup, design, seed);
        scores.put(Score.MULTIPLIER, multiplier);
        return model.withRatesTimes(multiplier);
    }

    private Rng noise(Design design) {
        return Rng.of(NOISE_STREAM, seed, Integer.toUnsignedLong(design.label().hashCode()));
    }

    private static Recording.Source source(Setup setup, Task task, Model model, Task.Problem problem) {
        Protocol protocol = setup.protocol(task, model);
        return new Recording.Source(
                setup.measurement().ensembles(setup.forTask(model, task)),
                setup.reservoir().initialState(),
                problem.inputs(),
                protocol.washout(),
                setup.autoWashout(),
                // Shot noise hides the last digits from any readout.
                setup.measurement().isNoisy() ? Accuracy.over(protocol.length()) : protocol.accuracy(protocol.length()),
                problem.closedLoop());
    }

    private Map<String, Double> score(
            Measurement measurement, Task task, Model model, Task.Problem problem, Recording recording, Rng noise) {
        Matrix features = measurement.estimate(model, recording.features(), noise);
        try (Observer loop = problem.closedLoop()
                ? new Observer(model, measurement, recording.ends()::get, Accuracy.ROUNDING, threads, noise)
                : null) {
            UnaryOperator<double[]> next = input -> Objects.requireNonNull(loop, "the problem is not a closed loop")
                    .step(model.onChannels(Matrix.ofRows(input)).row(0));
            Map<String, Double> scores = new LinkedHashMap<>(problem.scorer().apply(new Task.Response(features, next)));
            measurement
                    .preparations(model, recording.washout(), recording.memory(), features.rows())
                    .forEach((way, count) -> scores.put(task.name() + "-preparations-" + way, count));
            return scores;
        }
    }
}
