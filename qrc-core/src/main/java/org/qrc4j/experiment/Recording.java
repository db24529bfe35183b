package org.qrc4j.experiment;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.diagnostics.Forgetting;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;

/// The exact features of one run, from one trajectory per ensemble of the measurement.
///
/// @param washout the inputs that came before the first row
/// @param memory the inputs after which the start was forgotten, or the washout if that was not probed or not seen
/// @param ends the last states, if they were asked for
record Recording(List<Matrix> features, boolean forgets, int washout, int memory, List<State> ends) {
    private static final long PREFIX_STREAM = 0x707265666978L;

    /// All that a recording depends on, beside the seed.
    record Source(
            List<Model> ensembles,
            InitialState start,
            Matrix inputs,
            int washout,
            boolean auto,
            Accuracy accuracy,
            boolean keepEnds) {}

    /// @param filler draws the inputs that lengthen a washout
    static Recording of(Source source, ToDoubleFunction<Rng> filler, long seed, int threads) {
        return source.ensembles().stream()
                .map(model -> of(model, source, filler, seed, threads))
                .reduce(Recording::beside)
                .orElseThrow();
    }

    private static Recording of(Model model, Source source, ToDoubleFunction<Rng> filler, long seed, int threads) {
        Matrix inputs = model.onChannels(source.inputs());
        int washout = source.washout();
        State start = source.start().state(model.qubits(), seed);
        try (var simulator = new Simulator(model, source.accuracy(), threads)) {
            if (!source.auto()) {
                return finish(simulator.start(start), inputs, 0, source, true, washout, washout);
            }
            var probe = new Forgetting.Probe(simulator, start, seed);
            Forgetting within = probe.follow(inputs::row, washout);
            if (within.forgets()) {
                return finish(probe.trajectory(), inputs, within.inputs(), source, true, washout, within.inputs());
            }
            // The prefix has a stream of its own, so the rows that are scored keep their inputs.
            Rng g = Rng.of(PREFIX_STREAM, seed);
            Forgetting prefix = probe.follow(
                    _ -> model.onChannels(Matrix.ofColumn(filler.applyAsDouble(g)))
                            .row(0),
                    Forgetting.MOST_INPUTS);
            return prefix.forgets()
                    ? finish(probe.trajectory(), inputs, 0, source, true, prefix.inputs() + washout, prefix.inputs())
                    : finish(probe.trajectory().restart(start), inputs, 0, source, false, washout, washout);
        }
    }

    private static Recording finish(
            Trajectory run, Matrix inputs, int done, Source source, boolean forgets, int washout, int memory) {
        Matrix features =
                run.skip(inputs.rows(done, source.washout())).run(inputs.rows(source.washout(), inputs.rows()));
        return new Recording(
                List.of(features), forgets, washout, memory, source.keepEnds() ? List.of(run.state()) : List.of());
    }

    private Recording beside(Recording other) {
        return new Recording(
                Stream.concat(features.stream(), other.features.stream()).toList(),
                forgets && other.forgets,
                Math.max(washout, other.washout),
                Math.max(memory, other.memory),
                Stream.concat(ends.stream(), other.ends.stream()).toList());
    }
}
