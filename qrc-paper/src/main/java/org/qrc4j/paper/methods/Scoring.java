package org.qrc4j.paper.methods;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Trial;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Split;
import org.qrc4j.readout.Targets;
import org.qrc4j.task.Evaluation;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.RandomInputTask;
import org.qrc4j.task.Task;

/// Scores a model on the authors' own streams of inputs, which an experiment would draw differently. All is on one
/// thread.
public final class Scoring {
    private Scoring() {}

    /// With exact features, from the ground state.
    public static QuantumMachine grounded(Model model) {
        return QuantumMachine.of(model, InitialState.Standard.GROUND, 0, Measurement.EXACT);
    }

    /// The features after the protocol's washout, as accurate as its readout needs.
    public static Matrix features(Model model, State start, Matrix inputs, Protocol protocol) {
        Machine machine = Machine.of(model, start, Measurement.EXACT);
        Matrix fed = machine.onChannels(inputs);
        try (var run = new Run(
                machine,
                Accuracy.over(
                        inputs.rows(),
                        protocol.forFeatures(model.features(), false).seesRounding()),
                1)) {
            return run.skip(fed.rows(0, protocol.washout())).run(fed.rows(protocol.washout(), fed.rows()));
        }
    }

    /// The same from the ground state.
    public static Matrix features(Model model, Matrix inputs, Protocol protocol) {
        return features(model, State.ground(model.qubits()), inputs, protocol);
    }

    /// The scores of several tasks on one run.
    public static Map<String, Double> score(
            Model model, State start, Matrix inputs, Protocol protocol, RandomInputTask... tasks) {
        Matrix features = features(model, start, inputs, protocol);
        Map<String, Double> scores = new LinkedHashMap<>();
        Stream.of(tasks).forEach(task -> scores.putAll(task.score(inputs, features, protocol)));
        return scores;
    }

    /// The same from the ground state.
    public static Map<String, Double> score(Model model, Matrix inputs, Protocol protocol, RandomInputTask... tasks) {
        return score(model, State.ground(model.qubits()), inputs, protocol, tasks);
    }

    /// Any task, closed loops included, from the ground state and with its draws from `g`.
    public static Map<String, Double> score(Model model, Task task, Rng g, Protocol protocol) {
        return new Trial(0, 1).score(grounded(model), task, g, protocol);
    }

    /// Trains, validates and tests on three separate runs from the ground state, each with its own washout and with
    /// full targets.
    ///
    /// @param streams gives the generator of the training (0), validation (1) and test (2) inputs
    public static Map<String, Double> scoreOnThreeStreams(
            Model model, RandomInputTask task, IntFunction<Rng> streams, Protocol protocol) {
        Require.that(protocol.washout() >= task.reach(), "washout", "at least " + task.reach(), protocol.washout());
        Split split = protocol.split();
        int[] rows = {split.train(), split.validation(), split.test()};
        List<Matrix> inputs = IntStream.range(0, 3)
                .mapToObj(k -> task.inputs(streams.apply(k), protocol.washout() + rows[k]))
                .toList();
        Matrix features = inputs.stream()
                .map(u -> features(model, u, protocol))
                .reduce(Matrix::above)
                .orElseThrow();
        Matrix targets = inputs.stream()
                .map(u -> task.targets(u, protocol.withFullTargets()).values())
                .reduce(Matrix::above)
                .orElseThrow();
        return task.score(Evaluation.of(features, Targets.of(targets), protocol, task.metric()), protocol);
    }
}
