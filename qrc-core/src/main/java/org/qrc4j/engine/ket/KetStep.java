package org.qrc4j.engine.ket;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.FaberSeries;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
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

    private final Arena arena = Arena.ofShared();
    private final Model model;
    private final int d;
    private final KetOperator hamiltonian;
    private final Map<Operation, List<KetOperator>> gates = new HashMap<>();
    private final KetReading reading;
    private final Map<Long, FaberSeries> series = new HashMap<>();
    private final MemorySegment even;
    private final MemorySegment odd;
    private final MemorySegment sum;
    private final double tolerance;
    private final Supplier<Backend.Compiled> forMixedStates;
    private Backend.@Nullable Compiled mixed;

    KetStep(Model model, Accuracy accuracy, Supplier<Backend.Compiled> forMixedStates) {
        this.model = model;
        this.forMixedStates = forMixedStates;
        int qubits = model.qubits();
        d = 1 << qubits;
        // An error of the ket counts twice in an expectation value.
        tolerance = accuracy.perInput() / 2 / Math.max(1, model.times().size());
        reading = new KetReading(model.observables(), qubits);
        try {
            hamiltonian = new KetOperator(model.hamiltonian(), qubits, true, arena);
            model.instants()
                    .forEach(gate -> gates.computeIfAbsent(
                            gate,
                            _ -> gate.kraus().stream()
                                    .map(only -> new KetOperator(only.getFirst(), qubits, false, arena))
                                    .toList()));
            even = arena.allocate(2L * d * Double.BYTES, 64);
            odd = arena.allocate(even.byteSize(), 64);
            sum = arena.allocate(even.byteSize(), 64);
        } catch (RuntimeException | Error e) {
            arena.close();
            throw e;
        }
    }

    @Override
    public Backend.Evolving newState() {
        return new PureState();
    }

    @Override
    public void close() {
        arena.close();
        if (mixed != null) {
            mixed.close();
        }
    }

    private static void load(MemorySegment vector, double[] ket) {
        MemorySegment.copy(ket, 0, vector, ValueLayout.JAVA_DOUBLE, 0, ket.length);
    }

    private static void store(MemorySegment vector, double[] ket) {
        MemorySegment.copy(vector, ValueLayout.JAVA_DOUBLE, 0, ket, 0, ket.length);
    }

    /// ket ← exp(−iH·time) ket, up to a phase.
    private void evolve(double[] ket, double time, double allowed) {
        double phase = Math.max(LEAST_PHASE, time * hamiltonian.bound());
        Model.requirePhase(phase / 4);
        int pieces = (int) Math.ceil(phase / LONGEST_PHASE);
        FaberSeries bessel = series.computeIfAbsent(
                (long) Math.ceil(SERIES_PER_E * Math.log(phase / pieces)),
                level -> new FaberSeries(0, Math.exp(level / SERIES_PER_E), 1));
        double scale = -time / pieces / bessel.radius;
        for (int piece = 0; piece < pieces; piece++) {
            load(even, ket);
            load(sum, Vectors.times(ket, bessel.weight(0)));
            // The whole spectrum lies within the bound, so no polynomial exceeds 2.
            for (int k = 1; k < bessel.order() && (k == 1 || bessel.tail(k - 1, 2, 1) > allowed / pieces); k++) {
                hamiltonian.apply(
                        (k % 2 == 0 ? odd : even).address(),
                        (k % 2 == 0 ? even : odd).address(),
                        bessel.kept(k),
                        0,
                        scale,
                        sum.address(),
                        bessel.weight(k));
            }
            store(sum, ket);
        }
    }

    private static void normalise(double[] ket) {
        double scale = 1 / Math.sqrt(Vectors.dot(ket, ket));
        for (int i = 0; i < ket.length; i++) {
            ket[i] *= scale;
        }
    }

    private final class PureState implements Backend.Evolving {
        /// The real parts, and then the imaginary ones. It is empty while `other` holds the state.
        private double[] ket = new double[0];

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
            ket = state.ket()
                    .map(given -> Vectors.joined(
                            List.of(given.re().column(0), given.im().column(0))))
                    .orElse(new double[0]);
            if (ket.length == 0) {
                other().set(state);
            } else {
                normalise(ket);
            }
        }

        @Override
        public IntToDoubleFunction components() {
            return ket.length == 0
                    ? other().components()
                    : State.pure(Arrays.copyOf(ket, d), Arrays.copyOfRange(ket, d, 2 * d))::expectation;
        }

        @Override
        public double[] step(Variables variables) {
            if (ket.length == 0) {
                return other().step(variables);
            }
            Meter.tick();
            hamiltonian.weigh(variables);
            double[] row = new double[model.features()];
            int filled = 0;
            for (Operation operation : model.step()) {
                for (int node = 0; node < Math.max(1, operation.readings()); node++) {
                    if (operation instanceof Evolve evolve) {
                        int nodes = Math.max(1, evolve.readings());
                        evolve(ket, evolve.time().at(variables) / nodes, tolerance / nodes);
                    }
                    for (KetOperator gate : operation instanceof Channel
                            ? gates.getOrDefault(operation, List.of())
                            : List.<KetOperator>of()) {
                        gate.weigh(variables);
                        load(even, ket);
                        gate.apply(even.address(), odd.address(), 0, 1, 0, sum.address(), 0);
                        store(odd, ket);
                    }
                    if (operation.readings() > 0) {
                        normalise(ket);
                        reading.read(ket, row, filled);
                        filled += reading.count();
                    }
                }
            }
            return row;
        }
    }
}
