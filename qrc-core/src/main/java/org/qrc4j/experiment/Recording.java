package org.qrc4j.experiment;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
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
    private static final int SHORTEST_LENGTHENED = 200;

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
        for (int length = washout; ; length = Math.clamp(4L * length, SHORTEST_LENGTHENED, Forgetting.MOST_INPUTS)) {
            Matrix all = length == washout
                    ? inputs
                    : model.onChannels(prefix(length - washout, filler, seed)).above(inputs);
            try (var simulator = new Simulator(model, source.accuracy().and(Accuracy.over(all.rows())), threads)) {
                if (!source.auto()) {
                    return finish(simulator.start(start), inputs, 0, washout, washout, true, source);
                }
                var probe = new Forgetting.Probe(simulator, start, seed);
                Forgetting seen = probe.follow(all::row, length);
                if (seen.forgets()) {
                    return finish(probe.trajectory(), all, seen.inputs(), length, seen.inputs(), true, source);
                }
                if (seen.inputs() < length || length >= Forgetting.MOST_INPUTS) {
                    return finish(probe.trajectory().restart(start), inputs, 0, washout, washout, false, source);
                }
            }
        }
    }

    /// A stream of its own, laid out backwards from the task's first input. A longer prefix thus only adds older
    /// inputs, and the scores do not depend on the length that a particular start happened to need.
    private static Matrix prefix(int length, ToDoubleFunction<Rng> filler, long seed) {
        Rng g = Rng.of(PREFIX_STREAM, seed);
        double[] drawn = DoubleStream.generate(() -> filler.applyAsDouble(g))
                .limit(length)
                .toArray();
        return Matrix.of(length, 1, (k, _) -> drawn[length - 1 - k]);
    }

    private static Recording finish(
            Trajectory run, Matrix inputs, int done, int washout, int memory, boolean forgets, Source source) {
        Matrix features = run.skip(inputs.rows(done, washout)).run(inputs.rows(washout, inputs.rows()));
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
