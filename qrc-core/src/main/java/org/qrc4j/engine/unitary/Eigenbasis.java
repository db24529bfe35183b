package org.qrc4j.engine.unitary;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.PauliSum;

/// The eigenvectors V and the energies of a Hamiltonian, from which a propagator costs the same for any time.
final class Eigenbasis {
    private final ComplexMatrix vectors;
    private final ComplexMatrix inverse;
    private final double[] energies;

    Eigenbasis(PauliSum hamiltonian, int qubits) {
        PauliSum traceless = hamiltonian.minus(PauliSum.IDENTITY.times(hamiltonian.coefficient(Pauli.IDENTITY)));
        int d = 1 << qubits;
        ComplexMatrix rough = PauliBasis.apply(traceless, ComplexMatrix.of(Matrix.of(d, d, (i, j) -> i == j ? 1 : 0)))
                .hermitianEigenvectors();

        // The errors of a propagator are the same in every step, and add up in a mode that the resets barely damp. One
        // step of Newton's makes V unitary to rounding, and Rayleigh's quotients are more exact than LAPACK's
        // eigenvalues.
        ComplexMatrix overlaps = rough.adjoint().times(rough);
        ComplexMatrix excess = rough.times(new ComplexMatrix(
                Matrix.of(d, d, (i, j) -> (overlaps.re().get(i, j) - (i == j ? 1 : 0)) / 2),
                overlaps.im().times(0.5)));
        vectors = new ComplexMatrix(rough.re().minus(excess.re()), rough.im().minus(excess.im()));
        inverse = vectors.adjoint();
        ComplexMatrix applied = PauliBasis.apply(traceless, vectors);
        energies = IntStream.range(0, d)
                .mapToDouble(k -> overlap(applied, k) / overlap(vectors, k))
                .toArray();
    }

    /// The real part of that of eigenvector `k` with column `k` of `other`, by a compensated sum.
    private double overlap(ComplexMatrix other, int k) {
        return IntStream.range(0, other.rows())
                .mapToDouble(i -> vectors.re().get(i, k) * other.re().get(i, k)
                        + vectors.im().get(i, k) * other.im().get(i, k))
                .sum();
    }

    /// exp(−iHt).
    ComplexMatrix propagator(double time) {
        double[] cos =
                Arrays.stream(energies).map(energy -> Math.cos(energy * time)).toArray();
        double[] sin =
                Arrays.stream(energies).map(energy -> -Math.sin(energy * time)).toArray();
        Matrix re = vectors.re();
        Matrix im = vectors.im();
        int d = energies.length;
        return new ComplexMatrix(
                        Matrix.of(d, d, (i, k) -> re.get(i, k) * cos[k] - im.get(i, k) * sin[k]),
                        Matrix.of(d, d, (i, k) -> re.get(i, k) * sin[k] + im.get(i, k) * cos[k]))
                .times(inverse);
    }
}
