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
    /// A washout is only doubled if that is this many times what it is expected to need.
    private static final double MARGIN = 1.2;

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
        Machine probed = machine.withoutShots();
        Matrix inputs = machine.onChannels(request.inputs());
        int washout = request.washout();
        if (!request.auto() || !machine.canForget()) {
            try (var run = new Run(machine, request.accuracy().and(Accuracy.over(inputs.rows())), threads, noise)) {
                return finish(run, inputs, 0, washout, washout, !request.auto(), request);
            }
        }
        int length = washout;
        while (true) {
            Matrix all = length == washout
                    ? inputs
                    : machine.onChannels(prefix(length - washout, filler, seed)).above(inputs);
            Accuracy accuracy = request.accuracy().and(Accuracy.over(all.rows()));
            Forgetting seen;
            try (var run = new Run(probed, accuracy, threads, noise)) {

                seen = Forgetting.within(run, all::row, length, seed);
                if (seen.forgets() && probed.equals(machine)) {
                    return finish(run, all, seen.inputs(), length, seen.inputs(), true, request);
                }
            }
            if (seen.forgets() || seen.hasStalled() || length >= Forgetting.MOST_INPUTS) {
                try (var run = new Run(machine, accuracy, threads, noise)) {
                    return seen.forgets()
                            ? finish(run, all, 0, length, seen.inputs(), true, request)
                            : finish(run, inputs, 0, washout, washout, false, request);
                }
            }
            length = Math.clamp(
                    (MARGIN * seen.expectedInputs() < 2 * length ? 2L : 4L) * length,
                    SHORTEST_LENGTHENED,
                    Forgetting.MOST_INPUTS);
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
