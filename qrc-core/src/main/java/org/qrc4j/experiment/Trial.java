package org.qrc4j.experiment;

import java.util.ArrayList;
import org.qrc4j.model.Design;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Model;
import java.util.Objects;
import org.qrc4j.task.Protocol;
import org.qrc4j.random.Rng;
import org.qrc4j.engine.Simulator;
import org.qrc4j.task.Task;
import org.qrc4j.engine.Trajectory;
import java.util.function.UnaryOperator;
/// Scores one reservoir. Tasks and set-ups that follow each other share their trajectories where they
/// can, as stm and narma10 do, or a sweep over readouts or shots.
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
        Model model = setup.reservoir().model(design, seed);
        Matching matching = setup.matching();
        if (matching != null) {
            double multiplier = matching.multiplier(setup, design, seed);
            scores.put(Score.MULTIPLIER, multiplier);
            model = model.withRatesTimes(multiplier);
        }
        Map<Recording.Source, Recording> earlier = recordings;
        recordings = new HashMap<>();
        for (Task task : setup.tasks()) {
            scores.putAll(score(setup, task, forTask(model, setup, task), earlier, design.label()));
        }
        if (setup.autoWashout()) {
            scores.put(Score.FORGETS, recordings.values().stream().allMatch(Recording::forgets) ? 1.0 : 0.0);
            scores.put(Score.WASHOUT, recordings.values().stream().mapToDouble(Recording::washout).max().orElseThrow());
        }
        return scores;
    }

    static Model forTask(Model model, Setup setup, Task task) {
        return setup.reservoir().virtualNodes() == null ? model.withVirtualNodes(task.virtualNodes()) : model;
    }

    private Map<String, Double> score(Setup setup, Task task, Model model, Map<Recording.Source, Recording> earlier, String label) {
        Protocol protocol = setup.protocol();
        Measurement measurement = setup.measurement();
        Task.Problem problem = task.pose(setup.reservoir().stream(seed), protocol);
        var source = new Recording.Source(
                measurement.ensembles(model),
                setup.reservoir().initialState(),
                problem.inputs(),
                protocol.washout(),
                setup.autoWashout(),
                protocol.accuracy(),
                problem.closedLoop());
        Recording recording = recordings.computeIfAbsent(source, _ -> Objects.requireNonNullElseGet(earlier.get(source), () -> Recording.of(source, task::input, seed, threads)));

        Rng noise = Rng.of(NOISE_STREAM, seed, Integer.toUnsignedLong(label.hashCode()));
        Matrix features = measurement.estimate(model, recording.features(), noise);
        List<Simulator> simulators = new ArrayList<>();
        try {
            List<Trajectory> runs = new ArrayList<>();
            for (int e = 0; e < recording.ends().size(); e++) {
                simulators.add(new Simulator(source.ensembles().get(e), source.accuracy(), threads));
                runs.add(simulators.getLast().start(recording.ends().get(e)));
            }
            UnaryOperator<double[]> next = input -> {
                Matrix row = model.onChannels(Matrix.ofRows(input));
                return measurement.estimate(model, runs.stream().map(run -> run.run(row)).toList(), noise).row(0);
            };
            Map<String, Double> scores = new LinkedHashMap<>(problem.scorer().apply(new Task.Response(features, next)));
            measurement.preparations(model, recording.washout(), recording.memory(), features.rows())
                    .forEach((way, count) -> scores.put(task.name() + "-preparations-" + way, count));
            return scores;
        } finally {
            simulators.forEach(Simulator::close);
        }
    }
}
