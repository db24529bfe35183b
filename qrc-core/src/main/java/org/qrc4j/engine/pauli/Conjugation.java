package org.qrc4j.engine.pauli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.NativeArray;
import org.qrc4j.engine.Eigenbasis;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Variables;

/// Evolves without jumps as ρ ← UρU†, in the eigenbasis of H, at a cost that depends on neither the time nor the
/// energies. It works on T = Re ρ − Im ρ, which a real basis V turns into VᵀTV, in a quarter of the usual products.
final class Conjugation implements Evolution {
    private final CompiledStep step;
    private final int d;
    private final DensityMatrix density;
    /// V and Vᵀ, or else [A | B] of the propagator A + iB of one node.
    private final NativeArray basis;
    private final NativeArray inverse;
    private final NativeArray state;
    private final NativeArray half;
    private final NativeArray inner;
    private final double[] turned;
    private final double[] doubled;
    private @Nullable Eigenbasis eigenbasis;
    private List<Double> weights = List.of();
    private boolean real;
    private double nodeTime = Double.NaN;

    Conjugation(CompiledStep step) {
        this.step = step;
        d = 1 << step.model.qubits();
        density = new DensityMatrix(step.model.qubits(), step.space.layout);
        basis = step.space.newArray(2 * d * d);
        inverse = step.space.newArray(d * d);
        state = step.space.newArray(d * d);
        half = step.space.newArray(2 * d * d);
        inner = step.space.newArray(4 * d * d);
        turned = new double[d * d];
        doubled = new double[4 * d * d];
    }

    @Override
    public void advance(long vector, Variables variables, double time, int readings, double[] row, int start) {
        Eigenbasis own = eigenbasis(variables);
        int nodes = Math.max(1, readings);
        if (real) {
            state.set(0, density.of(vector));
            half.setProduct(d, d, d, inverse, state);
            state.setProduct(d, d, d, half, basis);
            state.get(turned);
        }
        for (int node = 0; node < nodes; node++) {
            if (real) {
                turn(own.phases(time / nodes));
                inner.set(0, turned);
                half.setProduct(d, d, d, basis, inner);
                state.setProduct(d, d, d, half, inverse);
            } else {
                propagate(density.of(vector), own, time / nodes);
            }
            density.into(vector, state);
            if (readings > 0) {
                step.observed.read(vector, row, start + node * step.observed.count());
            }
        }
    }

    private Eigenbasis eigenbasis(Variables variables) {
        Operator hamiltonian = step.model.hamiltonian();
        List<Double> now = hamiltonian.terms().keySet().stream()
                .map(weight -> weight.at(variables))
                .toList();
        if (eigenbasis == null || !now.equals(weights)) {
            weights = now;
            eigenbasis = new Eigenbasis(hamiltonian.at(variables), step.model.qubits());
            real = eigenbasis.vectors().isReal();
            nodeTime = Double.NaN;
            basis.set(0, eigenbasis.vectors().re());
            inverse.set(0, eigenbasis.vectors().re().transpose());
        }
        return eigenbasis;
    }

    /// ρ_ij ← ρ_ij u_i ū_j, which rotates each pair of T_ij and T_ji.
    private void turn(Matrix phases) {
        double[] re = phases.row(0);
        double[] im = phases.row(1);
        for (int first = 0; first < d; first += 8) {
            for (int j = first + 1; j < d; j++) {
                for (int i = first; i < Math.min(j, first + 8); i++) {
                    double cos = re[i] * re[j] + im[i] * im[j];
                    double sin = im[i] * re[j] - re[i] * im[j];
                    double upper = turned[i * d + j];
                    double lower = turned[j * d + i];
                    turned[i * d + j] = cos * upper - sin * lower;
                    turned[j * d + i] = cos * lower + sin * upper;
                }
            }
        }
    }

    /// T ← (AT − BTᵀ)Aᵀ + (BT + ATᵀ)Bᵀ.
    private void propagate(double[] t, Eigenbasis own, double time) {
        if (time != nodeTime) {
            nodeTime = time;
            ComplexMatrix u = own.propagator(time);
            basis.set(0, u.re().beside(u.im()));
        }
        for (int i = 0; i < d; i++) {
            System.arraycopy(t, i * d, doubled, 2 * i * d, d);
            System.arraycopy(t, i * d, doubled, (2 * (d + i) + 1) * d, d);
            for (int j = 0; j < d; j++) {
                doubled[(2 * i + 1) * d + j] = t[j * d + i];
                doubled[2 * (d + i) * d + j] = -t[j * d + i];
            }
        }
        inner.set(0, doubled);
        half.setProduct(d, 2 * d, 2 * d, basis, inner);
        state.setProductWithTranspose(d, d, 2 * d, half, basis);
    }
}
