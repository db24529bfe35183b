package org.qrc4j.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Pauli;

/// The engine's slow, obvious twin: the master equation on the density matrix itself.
final class DenseTwin {
    /// Up to here the whole superoperator is exponentiated; above, a Taylor series takes short steps.
    private static final int EXPONENTIATED = 4;

    private final Model model;
    private final int qubits;
    private final int d;
    private final Map<Matrix, UnaryOperator<Dense>> propagators = new HashMap<>();
    private final Map<Pauli, Dense> strings = new HashMap<>();
    private Dense rho;

    DenseTwin(Model model, double[] re, double[] im) {
        this.model = model;
        qubits = model.qubits();
        d = 1 << qubits;
        double norm = Vectors.dot(re, re) + Vectors.dot(im, im);
        rho = Dense.of(
                d,
                (i, j) -> new Complex(re[i], im[i])
                        .times(new Complex(re[j], -im[j]))
                        .times(1 / norm));
    }

    double[] step(double[] input) {
        if (model.encoding() == Encoding.RESET) {
            Dense before = rho;
            double[] psi = {Math.sqrt(1 - input[0]), Math.sqrt(input[0])};
            Dense rest = Dense.of(d / 2, (i, j) -> before.get(i, j).plus(before.get(i + d / 2, j + d / 2)));
            rho = Dense.of(2, (i, j) -> Complex.of(psi[i] * psi[j])).kron(rest);
        }
        UnaryOperator<Dense> propagator = propagators.computeIfAbsent(
                Matrix.ofRows(input), _ -> propagator(input, model.dt() / model.virtualNodes()));
        var row = DoubleStream.builder();
        for (int node = 0; node < model.virtualNodes(); node++) {
            rho = propagator.apply(rho);
            model.observables().forEach(string -> row.add(expectation(string)));
        }
        return row.build().toArray();
    }

    double expectation(Pauli string) {
        return strings.computeIfAbsent(string, _ -> Dense.of(string, qubits)).traceWith(rho);
    }

    /// dρ/dt = Gρ + ρG† + Σ LρL†, with G = −iH − ½ Σ L†L.
    private UnaryOperator<Dense> propagator(double[] input, double time) {
        Dense h = Dense.of(model.hamiltonian(), qubits);
        for (int c = 0; c < model.drives().size(); c++) {
            h = h.plus(Dense.of(model.drives().get(c), qubits).times(Complex.of(input[c])));
        }
        List<Dense> jumps = model.jumps().stream()
                .map(jump -> Dense.of(jump.operator(), qubits)
                        .times(Complex.of(Math.sqrt(jump.rate().at(input)))))
                .toList();
        Dense g = jumps.stream()
                .map(l -> l.adjoint().times(l).times(Complex.of(-0.5)))
                .reduce(h.times(new Complex(0, -1)), Dense::plus);
        return qubits <= EXPONENTIATED ? exponential(g, jumps, time) : taylor(g, jumps, time);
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
