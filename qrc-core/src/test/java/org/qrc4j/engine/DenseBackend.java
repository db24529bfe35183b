package org.qrc4j.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;
import org.qrc4j.step.Read;

/// The engine's slow, obvious twin: the master equation and Kraus's sum on the density matrix itself.
public final class DenseBackend implements Backend {
    /// Up to here the whole superoperator is exponentiated; above, a Taylor series takes short steps.
    private static final int EXPONENTIATED = 4;

    @Override
    public double seconds(Model model) {
        return 1e-6 * Math.pow(8, model.qubits());
    }

    @Override
    public double bytes(Model model) {
        return 16 * Math.pow(16, model.qubits());
    }

    @Override
    public Compiled compile(Model model, Accuracy accuracy, int threads) {
        return () -> new DenseState(model);
    }

    /// A trajectory of the twin. It holds no memory outside the heap.
    public static Trajectory start(Model model, State start) {
        return new Simulator(model, Accuracy.ROUNDING, 1, new DenseBackend()).start(start);
    }

    private static final class DenseState implements Evolving {
        private final Model model;
        private final int qubits;
        private final int d;
        private final Map<Object, UnaryOperator<Dense>> propagators = new HashMap<>();
        private final Map<PauliSum, Dense> matrices = new HashMap<>();
        private Dense rho;

        DenseState(Model model) {
            this.model = model;
            qubits = model.qubits();
            d = 1 << qubits;
        }

        @Override
        public void set(State state) {
            rho = Dense.of(d, state.densityMatrix()::get);
        }

        @Override
        public State state() {
            return State.of(qubits, index -> Dense.of(new Pauli(index), qubits).traceWith(rho));
        }

        private Dense matrix(PauliSum operator) {
            return matrices.computeIfAbsent(operator, _ -> Dense.of(operator, qubits));
        }

        @Override
        public double[] step(Variables variables) {
            var row = DoubleStream.builder();
            Runnable read = () -> model.observables()
                    .forEach(string -> row.add(matrix(string.operator()).traceWith(rho)));
            for (Operation operation : model.step()) {
                switch (operation) {
                    case Read _ -> read.run();
                    case Channel channel ->
                        channel.kraus()
                                .forEach(operators -> rho = operators.stream()
                                        .map(k -> matrix(k.at(variables)))
                                        .map(k -> k.times(rho).times(k.adjoint()))
                                        .reduce(Dense::plus)
                                        .orElseThrow());
                    case Evolve(Formula time, int readings) -> {
                        UnaryOperator<Dense> propagator =
                                propagator(variables, time.at(variables) / Math.max(1, readings));
                        for (int node = 0; node < Math.max(1, readings); node++) {
                            rho = propagator.apply(rho);
                            if (readings > 0) {
                                read.run();
                            }
                        }
                    }
                }
            }
            return row.build().toArray();
        }

        /// dρ/dt = Gρ + ρG† + Σ LρL†, with G = −iH − ½ Σ L†L.
        private UnaryOperator<Dense> propagator(Variables variables, double time) {
            PauliSum h = model.hamiltonian().at(variables);
            List<PauliSum> operators = model.allJumps().stream()
                    .map(jump -> jump.operator()
                            .at(variables)
                            .times(Math.sqrt(jump.rate().formula().at(variables))))
                    .toList();
            return propagators.computeIfAbsent(List.of(h, operators, time), _ -> {
                List<Dense> jumps = operators.stream().map(this::matrix).toList();
                Dense g = jumps.stream()
                        .map(l -> l.adjoint().times(l).times(Complex.of(-0.5)))
                        .reduce(matrix(h).times(new Complex(0, -1)), Dense::plus);
                return qubits <= EXPONENTIATED ? exponential(g, jumps, time) : taylor(g, jumps, time);
            });
        }

        private UnaryOperator<Dense> exponential(Dense g, List<Dense> jumps, double time) {
            Dense one = Dense.identity(d);
            Dense map = jumps.stream()
                    .map(l -> l.kron(l.conjugate()))
                    .reduce(g.kron(one).plus(one.kron(g.conjugate())), Dense::plus)
                    .times(Complex.of(time))
                    .exp();
            return map::onEntries;
        }

        private static UnaryOperator<Dense> taylor(Dense g, List<Dense> jumps, double time) {
            int steps = 1 + (int) (time * g.norm());
            return start -> {
                Dense sum = start;
                for (int step = 0; step < steps; step++) {
                    Dense term = sum;
                    for (int k = 1; term.norm() > 1e-17; k++) {
                        Dense state = term;
                        term = jumps.stream()
                                .map(l -> l.times(state).times(l.adjoint()))
                                .reduce(g.times(state).plus(state.times(g.adjoint())), Dense::plus)
                                .times(Complex.of(time / steps / k));
                        sum = sum.plus(term);
                    }
                }
                return sum;
            };
        }
    }
}
