package org.qrc4j.experiment;

import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.diagnostics.Forgetting;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.random.Rng;

/// The rows of one run after its washout. This is the one place where a washout is lengthened.
///
/// @param washout the inputs that came before the first row
/// @param memory the inputs after which the start was forgotten, or the washout if that was not probed or not seen
/// @param end the last state as one row, if it was asked for
record Recording(Matrix features, boolean forgets, int washout, int memory, Matrix end) {
    private static final long PREFIX_STREAM = 0x707265666978L;
    private static final int SHORTEST_LENGTHENED = 200;

    /// All that a recording depends on, beside the seed and the design.
    record Request(
            Machine machine,
            Matrix inputs,
            int washout,
            boolean auto,
            Accuracy accuracy,
            boolean keepEnd,
            long noiseSeed) {}

    /// @param filler draws the inputs that lengthen a washout
    /// @param noise that of the features which are fed back
    static Recording of(Request request, ToDoubleFunction<Rng> filler, long seed, int threads, Rng noise) {
        Machine machine = request.machine();
        // Two runs with shot noise never agree, so forgetting is judged without it.
        Machine probed = request.auto() ? machine.withoutShots() : machine;
        Matrix inputs = machine.onChannels(request.inputs());
        int washout = request.washout();
        for (int length = washout; ; length = Math.clamp(4L * length, SHORTEST_LENGTHENED, Forgetting.MOST_INPUTS)) {
            Matrix all = length == washout
                    ? inputs
                    : machine.onChannels(prefix(length - washout, filler, seed)).above(inputs);
            Accuracy accuracy = request.accuracy().and(Accuracy.over(all.rows()));
            Forgetting seen;
            try (var run = new Run(probed, accuracy, threads, noise)) {
                if (!request.auto()) {
                    return finish(run, inputs, 0, washout, washout, true, request);
                }
                seen = Forgetting.of(run, all::row, length, seed);
                if (seen.forgets() && probed.equals(machine)) {
                    return finish(run, all, seen.inputs(), length, seen.inputs(), true, request);
                }
            }
            if (seen.forgets() || seen.inputs() < length || length >= Forgetting.MOST_INPUTS) {
                try (var run = new Run(machine, accuracy, threads, noise)) {
                    return seen.forgets()
                            ? finish(run, all, 0, length, seen.inputs(), true, request)
                            : finish(run, inputs, 0, washout, washout, false, request);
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
            Run run, Matrix inputs, int done, int washout, int memory, boolean forgets, Request request) {
        Matrix features = run.skip(inputs.rows(done, washout)).run(inputs.rows(washout, inputs.rows()));
        return new Recording(
                features, forgets, washout, memory, Matrix.ofRows(request.keepEnd() ? run.save() : new double[0]));
    }
}
