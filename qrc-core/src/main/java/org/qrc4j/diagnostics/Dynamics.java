package org.qrc4j.diagnostics;

import org.qrc4j.algebra.Complex;
import org.qrc4j.engine.Liouvillian;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Model;

/// The linear map whose modes tell how a model forgets at one input: its generator 𝓛 or, if each step begins with a
/// reset, the whole step exp(dt 𝓛) ∘ reset. Close it.
final class Dynamics implements AutoCloseable {
    private final Liouvillian generator;
    private final boolean resets;
    private final long steps;

    /// @param time how far [#evolve] goes, which is rounded to whole steps if there are resets
    Dynamics(Model model, double s, double time, int threads) {
        resets = resets(model);
        steps = resets ? Math.max(1, Math.round(time / model.dt())) : 1;
        generator = new Liouvillian(model, s, resets ? model.dt() : time, threads);
    }

    static boolean resets(Model model) {
        return model.encoding() == Encoding.RESET;
    }

    /// −decay + i·frequency, for an eigenvalue of [#apply].
    static Complex exponent(Model model, Complex value) {
        return resets(model)
                ? new Complex(Math.log(value.abs()) / model.dt(), Math.atan2(value.im(), value.re()) / model.dt())
                : value;
    }

    int dimension() {
        return generator.dimension();
    }

    double[] apply(double[] v) {
        return resets ? generator.evolve(generator.reset(v)) : generator.apply(v);
    }

    double[] evolve(double[] v) {
        double[] result = v;
        for (long k = 0; k < steps; k++) {
            result = resets ? apply(result) : generator.evolve(result);
        }
        return result;
    }

    long products() {
        return generator.products();
    }

    @Override
    public void close() {
        generator.close();
    }
}
