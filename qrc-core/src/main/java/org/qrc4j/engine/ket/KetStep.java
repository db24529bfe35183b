package org.qrc4j.engine.ket;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.FaberSeries;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;

/// A step of evolutions and unitary gates. A state that is not given as a ket goes to another back end, which is
/// compiled only then.
final class KetStep implements Backend.Compiled {
    /// Bounds on the energies within about 4% of each other share a series.
    private static final double SERIES_PER_E = 24;

    private static final double LEAST_PHASE = 1e-6;
    /// A longer series saves few products, and its rounding grows faster than its length.
    private static final double LONGEST_PHASE = 60;

    private final KetMemory memory;
    private final Model model;
    private final int features;
    private final KetOperator hamiltonian;
    /// By operation.
    private final List<List<KetOperator>> gates;
    private final KetReading reading;
    private final Map<Long, FaberSeries> series = new HashMap<>();
    private final long even;
    private long odd;
    private final double[] amplitudes;
    private final double tolerance;
    private final Supplier<Backend.Compiled> forMixedStates;
    private Backend.@Nullable Compiled mixed;

    KetStep(Model model, Accuracy accuracy, int threads, Supplier<Backend.Compiled> forMixedStates) {
        this.model = model;
        this.forMixedStates = forMixedStates;
        features = model.features();
        // An error of the ket counts twice in an expectation value.
        tolerance = accuracy.perInput() / 2 / Math.max(1, model.times().size());
        reading = new KetReading(model.observables(), model.qubits());
        amplitudes = new double[2 << model.qubits()];
        memory = new KetMemory(model.qubits(), threads);
        try {
            hamiltonian = new KetOperator(model.hamiltonian(), true, memory);
            Map<Operator, KetOperator> compiled = new HashMap<>();
            gates = model.step().stream()
                    .map(operation -> operation instanceof Channel gate ? gate.kraus() : List.<List<Operator>>of())
                    .map(maps -> maps.stream()
                            .map(only -> compiled.computeIfAbsent(
                                    only.getFirst(), unitary -> new KetOperator(unitary, false, memory)))
                            .toList())
                    .toList();
            even = memory.newKet();
            odd = memory.newKet();
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
    }

    @Override
    public Backend.Evolving newState() {
        return new PureState();
    }

    @Override
    public void close() {
        memory.close();
        if (mixed != null) {
            mixed.close();
        }
    }

    /// ket ← exp(−iH·time) ket, up to a phase.
    private void evolve(long ket, double time, double allowed) {
        double phase = Math.max(LEAST_PHASE, time * hamiltonian.bound());
        Model.requirePhase(phase / 4);
        int pieces = (int) Math.ceil(phase / LONGEST_PHASE);
        FaberSeries bessel = series.computeIfAbsent(
                (long) Math.ceil(SERIES_PER_E * Math.log(phase / pieces)),
                level -> new FaberSeries(0, Math.exp(level / SERIES_PER_E), 1));
        double scale = -time / pieces / bessel.radius;
        int order = 2;
        // The whole spectrum lies within the bound, so no polynomial exceeds 2.
        while (order < bessel.order() && bessel.tail(order, 2, 1) > allowed / pieces) {
            order += 2;
        }
        for (int piece = 0; piece < pieces; piece++) {
            Meter.requireGoingOn();
            memory.combine(0, even, 1, ket, 0, ket);
            for (int k = 1; k < order; k += 2) {
                hamiltonian.apply(even, odd, bessel.kept(k), 0, scale);
                hamiltonian.apply(odd, even, bessel.kept(k + 1), 0, scale);
                memory.combine(k == 1 ? bessel.weight(0) : 1, ket, bessel.weight(k), odd, bessel.weight(k + 1), even);
            }
        }
    }

    /// Also leaves its amplitudes in the array.
    private void normalise(long ket) {
        memory.get(ket, amplitudes);
        double scale = 1 / Math.sqrt(Vectors.dot(amplitudes, amplitudes));
        memory.combine(scale, ket, 0, ket, 0, ket);
        memory.get(ket, amplitudes);
    }

    private final class PureState implements Backend.Evolving {
        private long ket = memory.newKet();
        /// If not, `other` holds the state.
        private boolean pure;

        private Backend.@Nullable Evolving other;

        private Backend.Evolving other() {
            if (other == null) {
                mixed = mixed == null ? forMixedStates.get() : mixed;
                other = mixed.newState();
            }
            return other;
        }

        @Override
        public void set(State state) {
            pure = state.ket().isPresent();
            state.ket()
                    .ifPresentOrElse(
                            given -> {
                                memory.set(
                                        ket,
                                        Vectors.joined(List.of(
                                                given.re().column(0), given.im().column(0))));
                                normalise(ket);
                            },
                            () -> other().set(state));
        }

        @Override
        public State state() {
            if (!pure) {
                return other().state();
            }
            memory.get(ket, amplitudes);
            int d = amplitudes.length / 2;
            return State.pure(Arrays.copyOf(amplitudes, d), Arrays.copyOfRange(amplitudes, d, 2 * d));
        }

        @Override
        public double[] step(Variables variables) {
            if (!pure) {
                return other().step(variables);
            }
            Meter.tick();
            hamiltonian.weigh(variables);
            double[] row = new double[features];
            int filled = 0;
            for (int k = 0; k < gates.size(); k++) {
                Operation operation = model.step().get(k);
                for (KetOperator gate : gates.get(k)) {
                    gate.weigh(variables);
                    gate.apply(ket, odd, 0, 1, 0);
                    long result = odd;
                    odd = ket;
                    ket = result;
                }
                int nodes = Math.max(1, operation.readings());
                for (int node = 0; node < nodes; node++) {
                    if (operation instanceof Evolve evolve) {
                        evolve(ket, evolve.time().at(variables) / nodes, tolerance / nodes);
                    }
                    if (operation.readings() > 0) {
                        normalise(ket);
                        reading.read(amplitudes, row, filled);
                        filled += reading.count();
                    }
                }
            }
            return row;
        }
    }
}
