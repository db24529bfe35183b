package org.qrc4j.io.codec;

import java.util.Locale;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.State;

/// A matrix from a file, whose rounding may have moved each entry by the share `precision` of the largest.
public record RoundedMatrix(ComplexMatrix matrix, double precision, String name) {
    ComplexMatrix hermitian() {
        Require.that(matrix.rows() == matrix.columns(), name, "a square matrix", "a " + matrix.re());
        ComplexMatrix adjoint = matrix.adjoint();
        double off = Math.max(matrix.re().distance(adjoint.re()), matrix.im().distance(adjoint.im()));
        requireHermitian(name, off, rounding());
        return new ComplexMatrix(
                matrix.re().plus(adjoint.re()).times(0.5),
                matrix.im().plus(adjoint.im()).times(0.5));
    }

    /// Refuses a matrix that is further `off` its adjoint than `rounding` explains.
    public static void requireHermitian(String name, double off, double rounding) {
        if (!(off <= rounding)) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s must be Hermitian, but differs from its adjoint by up to %.2g; if that is rounding, save (H + H.dag())/2, and else add the terms that are missing",
                    name,
                    off));
        }
    }

    private double rounding() {
        Matrix zero = Matrix.zero(matrix.rows(), matrix.columns());
        return precision * Math.max(matrix.re().distance(zero), matrix.im().distance(zero));
    }

    /// A Hermitian matrix whose eigenvalues are not negative. Those that rounding has pushed below 0 become 0.
    ComplexMatrix positive() {
        ComplexMatrix part = hermitian();
        double[] values = part.hermitianEigenvalues();
        double size = values[values.length - 1];
        if (values[0] >= -1e-13 * size || values[0] < -matrix.rows() * rounding()) {
            return part;
        }
        ComplexMatrix vectors = part.hermitianEigenvectors();
        ComplexMatrix factor = ComplexMatrix.of(
                values.length, values.length, (i, k) -> vectors.get(i, k).times(Math.sqrt(Math.max(0, values[k]))));
        return factor.times(factor.adjoint());
    }

    /// A ket, or a density matrix whose trace is 1 but for rounding.
    public State state() {
        if (matrix.columns() == 1) {
            return State.of(matrix);
        }
        ComplexMatrix rho = positive();
        double trace = IntStream.range(0, rho.rows())
                .mapToDouble(i -> rho.re().get(i, i))
                .sum();
        double scale = Math.abs(trace - 1) <= 2 * rho.rows() * rounding() ? 1 / trace : 1;
        return State.of(new ComplexMatrix(rho.re().times(scale), rho.im().times(scale)));
    }
}
