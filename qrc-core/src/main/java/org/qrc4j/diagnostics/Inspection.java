package org.qrc4j.diagnostics;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Futures;
import org.qrc4j.Internal;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.State;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;

/// All diagnostics of one machine, with exact features. Its modes are taken at the input 0.5.
///
/// @param coupling null for a classical machine
/// @param relaxation null for a classical machine, and under feedback, which leaves no linear map
/// @param steadyState null unless it relaxes to a single state
public record Inspection(
        @Nullable Coupling coupling,
        @Nullable Relaxation relaxation,
        @Nullable SteadyState steadyState,
        Forgetting forgetting,
        ResponseKernel response)
        implements Serializable {
    public static final double INPUT = 0.5;
    public static final int MODES = 12;
    /// The response takes about as long as all the rest, so the two run side by side.
    @Internal
    public static final int PARTS = 2;

    /// The jumps of the first copy.
    ///
    /// @param spectrum the eigenvalues of their Kossakowski matrix that are not zero, falling
    /// @param unital whether they leave the mixed state alone, so that without resets the features fade to 0
    /// @param activity the jumps per time, as a mean over the copies
    public record Coupling(double budget, List<Double> spectrum, boolean unital, double activity)
            implements Serializable {}

    /// The state that a constant input leads to, at the end of a step.
    ///
    /// @param expectations by observable
    public record SteadyState(double purity, Map<String, Double> expectations) implements Serializable {}

    /// Works them all out.
    ///
    /// @param seed picks the random inputs and the distant states
    public static Inspection of(Machine measured, long seed, int threads) {
        Machine machine =
                measured instanceof QuantumMachine quantum ? quantum.withMeasurement(Measurement.EXACT) : measured;
        int each = Math.max(1, threads / PARTS);
        var response = new FutureTask<>(() ->
                ResponseKernel.of(machine, Matrix.ofColumn(Rng.child(1, seed).uniforms(ResponseKernel.INPUTS)), each));
        if (threads > 1) {
            Thread.ofPlatform().daemon().start(response);
        }
        try {
            return of(machine, seed, each, () -> {
                // This does nothing if the other thread has begun it.
                response.run();
                return Futures.result(response);
            });
        } finally {
            response.cancel(true);
        }
    }

    private static Inspection of(Machine machine, long seed, int threads, Supplier<ResponseKernel> response) {
        Coupling coupling = null;
        Relaxation relaxation = null;
        SteadyState steady = null;
        if (machine instanceof QuantumMachine quantum) {
            Model model = quantum.model();
            if (quantum.fedBack() == 0) {
                relaxation = Relaxation.together(
                        quantum.models().stream()
                                .map(copy -> Relaxation.of(copy, INPUT, MODES, threads))
                                .toList(),
                        MODES);
                steady = relaxation.gap() > 0 ? steadyState(quantum, threads) : null;
            }
            coupling = new Coupling(
                    Jump.budget(model.jumps(), model.qubits()),
                    Kossakowski.of(model.jumps()).spectrum(),
                    isUnital(model),
                    Activity.of(quantum, seed));
        }
        Rng g = Rng.child(0, seed);
        Forgetting forgetting;
        try (var run = new Run(machine, Accuracy.STANDARD, threads)) {
            int channels = machine.channels();
            forgetting = Forgetting.of(run, _ -> Vectors.filled(channels, g.uniform()), Forgetting.MOST_INPUTS, seed);
        }
        return new Inspection(coupling, relaxation, steady, forgetting, response.get());
    }

    private static SteadyState steadyState(QuantumMachine machine, int threads) {
        double purity = 1;
        Map<String, Double> expectations = new LinkedHashMap<>();
        for (int k = 0; k < machine.copies().size(); k++) {
            Model model = machine.copies().get(k).model();
            State state = Relaxation.steadyState(model, INPUT, threads);
            purity *= state.purity();
            for (Observable observable : model.observables()) {
                expectations.put(observable + machine.suffix(k), state.expectation(observable.operator()));
            }
        }
        return new SteadyState(purity, expectations);
    }

    /// The distance after some of the inputs. About fifty to a decade draw the curve as well as all of them would.
    public SortedMap<Integer, Double> distances() {
        SortedMap<Integer, Double> distances = new TreeMap<>();
        for (int k = 1; k <= forgetting.inputs(); k += 1 + k / 20) {
            distances.put(k, forgetting.distances().get(k - 1));
        }
        return distances;
    }

    /// Every number, under the metric names of `docs/files.md`.
    public Map<String, Double> scores() {
        Map<String, Double> scores = new LinkedHashMap<>();
        if (coupling != null) {
            List<Double> spectrum = coupling.spectrum;
            scores.put("budget", coupling.budget);
            scores.put("rank", (double) spectrum.size());
            IntStream.range(0, spectrum.size()).forEach(k -> scores.put("eigenvalue" + (k + 1), spectrum.get(k)));
            scores.put("unital", coupling.unital ? 1.0 : 0.0);
            scores.put("activity", coupling.activity);
        }
        if (relaxation != null) {
            scores.putAll(relaxation.scores());
        }
        if (steadyState != null) {
            scores.put("purity", steadyState.purity);
            steadyState.expectations.forEach((name, value) -> scores.put("steady-" + name, value));
        }
        scores.put("forgets", forgetting.forgets() ? 1.0 : 0.0);
        scores.put("forgetting-inputs", (double) forgetting.inputs());
        distances().forEach((k, distance) -> scores.put("distance" + k, distance));
        scores.putAll(response.scores());
        return scores;
    }

    /// Whether the jumps leave the mixed state alone, which they do if Σ r (LL† − L†L) vanishes.
    public static boolean isUnital(Model model) {
        return Variables.SAMPLES.stream()
                .filter(v -> model.allJumps().stream()
                        .allMatch(jump -> jump.operator().isFiniteAt(v)
                                && Double.isFinite(jump.rate().formula().at(v))))
                .limit(
                        model.allJumps().stream()
                                        .allMatch(jump ->
                                                jump.operator().isConstant() && jump.rate() instanceof Rate.Constant)
                                ? 1
                                : Long.MAX_VALUE)
                .allMatch(v -> PauliSum.sum(model.allJumps().stream()
                                .flatMap(jump -> {
                                    PauliSum l = jump.operator().at(v);
                                    double rate = jump.rate().formula().at(v);
                                    return Stream.of(
                                            l.times(l.adjoint()).times(rate),
                                            l.adjoint().times(l).times(-rate));
                                })
                                .toList())
                        .isZero());
    }
}
