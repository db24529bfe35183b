package org.qrc4j.diagnostics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// All diagnostics of one model. Its modes are taken at the input 0.5.
///
/// @param unital whether the jumps leave the mixed state alone, so that without resets the features fade to 0
/// @param steadyState null unless the model relaxes to a single state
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

    /// Before an observable's name, its value in the steady state.
    public static final String STEADY = "steady-";

    /// Works them all out.
    ///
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
                isUnital(model),
                relaxation,
                relaxation.gap() > 0 ? Relaxation.steadyState(model, INPUT, threads) : null,
                forgetting,
                Activity.of(model, start, seed),
                ResponseKernel.of(
                        model, start, Matrix.ofColumn(Rng.child(1, seed).uniforms(ResponseKernel.INPUTS)), threads));
    }

    /// Every number, under the metric names of `docs/files.md`.
    public Map<String, Double> scores() {
        Map<String, Double> scores = new LinkedHashMap<>();
        List<Double> spectrum = kossakowski.spectrum();
        scores.put("budget", budget);
        scores.put("rank", (double) spectrum.size());
        IntStream.range(0, spectrum.size()).forEach(k -> scores.put("eigenvalue" + (k + 1), spectrum.get(k)));
        scores.put("unital", unital ? 1.0 : 0.0);
        scores.put("activity", activity);
        scores.putAll(relaxation.scores());
        State steady = steadyState;
        if (steady != null) {
            scores.put("purity", steady.purity());
            model.observables().forEach(string -> scores.put(STEADY + string, steady.expectation(string.index())));
        }
        scores.put("forgets", forgetting.forgets() ? 1.0 : 0.0);
        scores.put("forgetting-inputs", (double) forgetting.inputs());
        // About fifty points to a decade draw the curve as well as all of them would.
        for (int k = 1; k <= forgetting.inputs(); k += 1 + k / 20) {
            scores.put("distance" + k, forgetting.distances().get(k - 1));
        }
        scores.putAll(response.scores());
        return scores;
    }

    /// Whether the jumps leave the mixed state alone.
    public static boolean isUnital(Model model) {
        return DoubleStream.of(0, INPUT, 1).allMatch(s -> isUnital(model.jumps(), s));
    }

    /// Whether Σ r (LL† − L†L) vanishes.
    private static boolean isUnital(List<Jump> jumps, double s) {
        return PauliSum.sum(jumps.stream()
                        .flatMap(jump -> {
                            PauliSum l = jump.operator();
                            double rate = jump.rate().at(s);
                            return Stream.of(
                                    l.times(l.adjoint()).times(rate),
                                    l.adjoint().times(l).times(-rate));
                        })
                        .toList())
                .isZero();
    }
}
