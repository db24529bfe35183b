package org.qrc4j.engine;

import java.util.stream.IntStream;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.PauliSum;

/// The eigenvectors V and the energies of a Hamiltonian, from which a propagator costs the same for any time.
public final class Eigenbasis {
    private final ComplexMatrix vectors;
    private final ComplexMatrix inverse;
    private final double[] energies;

    public Eigenbasis(PauliSum hamiltonian, int qubits) {
        PauliSum traceless = hamiltonian.minus(PauliSum.IDENTITY.times(hamiltonian.coefficient(Pauli.IDENTITY)));
        int d = 1 << qubits;
        ComplexMatrix matrix = PauliBasis.matrix(traceless, qubits);
        ComplexMatrix rough = matrix.hermitianEigenvectors();

        // The errors of a propagator are the same in every step, and add up in a mode that the resets barely damp. One
        // step of Newton's makes V unitary to rounding, and Rayleigh's quotients are more exact than LAPACK's
        // eigenvalues.
        ComplexMatrix overlaps = rough.adjoint().times(rough);
        ComplexMatrix excess = rough.times(new ComplexMatrix(
                Matrix.of(d, d, (i, j) -> (overlaps.re().get(i, j) - (i == j ? 1 : 0)) / 2),
                overlaps.im().times(0.5)));
        vectors = new ComplexMatrix(rough.re().minus(excess.re()), rough.im().minus(excess.im()));
        inverse = vectors.adjoint();
        ComplexMatrix applied = matrix.times(vectors).adjoint();
        energies = IntStream.range(0, d)
                .mapToDouble(k -> overlap(applied, k) / overlap(inverse, k))
                .toArray();
    }

    /// The real part of that of eigenvector `k` with row `k` of `other`, by a compensated sum.
    private double overlap(ComplexMatrix other, int k) {
        return IntStream.range(0, other.rows())
                .mapToDouble(i -> inverse.re().get(k, i) * other.re().get(k, i)
                        + inverse.im().get(k, i) * other.im().get(k, i))
                .sum();
    }

    /// As columns.
    public ComplexMatrix vectors() {
        return vectors;
    }

    /// exp(−iEt) for each energy, as a row of real parts above one of imaginary parts.
    public Matrix phases(double time) {
        return Matrix.of(
                2,
                energies.length,
                (part, k) -> part == 0 ? Math.cos(energies[k] * time) : -Math.sin(energies[k] * time));
    }

    /// exp(−iHt).
    public ComplexMatrix propagator(double time) {
        Matrix phases = phases(time);
        double[] cos = phases.row(0);
        double[] sin = phases.row(1);
        Matrix re = vectors.re();
        Matrix im = vectors.im();
        int d = energies.length;
        return new ComplexMatrix(
                        Matrix.of(d, d, (i, k) -> re.get(i, k) * cos[k] - im.get(i, k) * sin[k]),
                        Matrix.of(d, d, (i, k) -> re.get(i, k) * sin[k] + im.get(i, k) * cos[k]))
                .times(inverse);
    }
}
