package org.qrc4j.diagnostics;

import org.qrc4j.engine.Accuracy;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;
import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.jspecify.annotations.Nullable;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;
import org.qrc4j.engine.Simulator;
import org.qrc4j.model.State;
import java.util.stream.Stream;
/// All diagnostics of one model. Those of the generator are taken at the input 0.5.
///
/// @param unital whether the jumps leave the mixed state alone, so that without resets the features fade to 0
/// @param steadyState null unless the generator relaxes to a single state
public record Inspection(
        Model model,
        Kossakowski kossakowski,
        double budget,
        boolean unital,
        Relaxation relaxation,
        @Nullable State steadyState,
        Forgetting forgetting,
        double activity,
        ResponseKernel response) {
    public static final double INPUT = 0.5;
    public static final int MODES = 12;

    /// @param seed picks the random inputs and the probe's Haar state
    public static Inspection of(Model model, State start, long seed, int threads) {
        Relaxation relaxation = Relaxation.of(model, INPUT, MODES, threads);
        Rng g = Rng.child(0, seed);
        Forgetting forgetting;
        try (var simulator = new Simulator(model, Accuracy.STANDARD, threads)) {
            forgetting = new Forgetting.Probe(simulator, start, seed)
                    .follow(_ -> model.onChannels(Matrix.ofColumn(g.uniform())).row(0), Forgetting.MOST_INPUTS);
        }
        return new Inspection(
                model,
                Kossakowski.of(model.jumps()),
                Jump.budget(model.jumps(), model.qubits()),
                isUnital(model.jumps(), 0) && isUnital(model.jumps(), INPUT) && isUnital(model.jumps(), 1),
                relaxation,
                relaxation.gap() > 0 ? Relaxation.steadyState(model, INPUT, threads) : null,
                forgetting,
                Activity.of(model, start, seed),
                ResponseKernel.of(model, start, Matrix.ofColumn(Rng.child(1, seed).uniforms(ResponseKernel.INPUTS)), threads));
    }

    /// Whether Σ r (LL† − L†L) vanishes.
    private static boolean isUnital(List<Jump> jumps, double s) {
        return PauliSum.sum(jumps.stream()
                        .flatMap(jump -> {
                            PauliSum l = jump.operator();
                            double rate = jump.rate().at(s);
                            return Stream.of(l.times(l.adjoint()).times(rate), l.adjoint().times(l).times(-rate));
                        })
                        .toList())
                .isZero();
    }
}
