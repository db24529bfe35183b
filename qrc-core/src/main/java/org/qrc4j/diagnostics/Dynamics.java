package org.qrc4j.diagnostics;

import java.util.List;
import org.qrc4j.algebra.Complex;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.Backends;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Evolve;

/// The linear map whose modes tell how a model forgets at one input: its generator 𝓛 or, if the step has operations
/// that act in an instant, the whole step. Close it.
final class Dynamics implements AutoCloseable {
    private final Backend.LinearMaps maps;
    private final boolean wholeStep;
    private final int dimension;
    private final long steps;

    /// @param time how far [#evolve] goes, which is rounded to whole steps if those are the map
    Dynamics(Model model, double s, double time, int threads) {
        wholeStep = isWholeStep(model);
        dimension = 1 << (2 * model.qubits());
        steps = wholeStep ? Math.max(1, Math.round(time / period(model, s))) : 1;
        Model bare = (wholeStep ? model : model.withStep(List.of(new Evolve(Formula.of(time), 0))))
                .withObservables(List.of());
        maps = Backends.analytic(bare).maps(bare, Variables.all(s), threads);
    }

    static boolean isWholeStep(Model model) {
        return !model.instants().isEmpty();
    }

    /// The time of one step. One that does not evolve counts as 1.
    static double period(Model model, double s) {
        double duration = model.duration(Variables.all(s));
        return duration > 0 ? duration : 1;
    }

    /// −decay + i·frequency, for an eigenvalue of [#apply].
    static Complex exponent(Model model, double s, Complex value) {
        return isWholeStep(model)
                ? new Complex(
                        Math.log(value.abs()) / period(model, s), Math.atan2(value.im(), value.re()) / period(model, s))
                : value;
    }

    int dimension() {
        return dimension;
    }

    double[] apply(double[] v) {
        return wholeStep ? maps.step(v) : maps.generator(v);
    }

    double[] evolve(double[] v) {
        double[] result = v;
        for (long k = 0; k < steps; k++) {
            result = maps.step(result);
        }
        return result;
    }

    long products() {
        return maps.products();
    }

    @Override
    public void close() {
        maps.close();
    }
}
