package org.qrc4j.algebra;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// An immutable complex matrix.
///
/// @param re the real part
/// @param im the imaginary part, of the same shape
public record ComplexMatrix(Matrix re, Matrix im) implements Serializable {
    /// An entry as a function of its place.
    public interface ComplexEntries {
        /// The entry there, counted from 0.
        Complex at(int row, int column);
    }

    public ComplexMatrix {
        Require.that(re.rows() == im.rows() && re.columns() == im.columns(), "the imaginary part", "a " + re, im);
    }

    /// A `rows` × `columns` matrix with these entries.
    public static ComplexMatrix of(int rows, int columns, ComplexEntries entries) {
        return new ComplexMatrix(
                Matrix.of(rows, columns, (i, j) -> entries.at(i, j).re()),
                Matrix.of(rows, columns, (i, j) -> entries.at(i, j).im()));
    }

    /// With no imaginary part.
    public static ComplexMatrix of(Matrix real) {
        return new ComplexMatrix(real, Matrix.zero(real.rows(), real.columns()));
    }

    /// Its height.
    public int rows() {
        return re.rows();
    }

    /// Its width.
    public int columns() {
        return re.columns();
    }

    /// One entry, counted from 0.
    public Complex get(int row, int column) {
        return new Complex(re.get(row, column), im.get(row, column));
    }

    /// Whether every imaginary part is 0.
    @Internal
    public boolean isReal() {
        return im.rowSumNorm() == 0;
    }

    /// The eigenvalues in rising order, if this matrix is Hermitian.
    public double[] hermitianEigenvalues() {
        return Lapack.hermitianEigenvalues(this);
    }

    /// The eigenvectors as columns, in the same order.
    public ComplexMatrix hermitianEigenvectors() {
        return Lapack.hermitianEigenvectors(this);
    }

    /// The m × k product of this m × n matrix and an n × k one.
    public ComplexMatrix times(ComplexMatrix right) {
        if (isReal()) {
            return right.isReal() ? of(re.times(right.re)) : new ComplexMatrix(re.times(right.re), re.times(right.im));
        }
        if (right.isReal()) {
            return new ComplexMatrix(re.times(right.re), im.times(right.re));
        }
        return new ComplexMatrix(
                re.times(right.re).minus(im.times(right.im)), re.times(right.im).plus(im.times(right.re)));
    }

    /// The conjugate transpose.
    public ComplexMatrix adjoint() {
        return new ComplexMatrix(re.transpose(), im.transpose().times(-1));
    }

    /// A factor F with FF† equal to this positive semidefinite matrix, and as many columns as its rank.
    /// Unlike eigenvectors, Cholesky's columns keep exact zeros, and stay real for a real matrix.
    @Internal
    public ComplexMatrix cholesky() {
        int n = rows();
        double[] left = IntStream.range(0, n).mapToDouble(i -> re.get(i, i)).toArray();
        List<Complex[]> factor = new ArrayList<>();
        while (true) {
            // Pivoting on the share that is left treats rows of very different sizes alike.
            IntToDoubleFunction share = i -> left[i] > 0 ? left[i] / re.get(i, i) : 0;
            int pivot = IntStream.range(0, n)
                    .boxed()
                    .max(Comparator.comparingDouble(share::applyAsDouble))
                    .orElseThrow();
            if (share.applyAsDouble(pivot) <= n * 0x1p-50) {
                return of(n, factor.size(), (i, k) -> factor.get(k)[i]);
            }
            double root = Math.sqrt(left[pivot]);
            Complex[] column = new Complex[n];
            for (int i = 0; i < n; i++) {
                Complex rest = get(i, pivot);
                for (Complex[] earlier : factor) {
                    rest = rest.minus(earlier[i].times(earlier[pivot].conjugate()));
                }
                column[i] = i == pivot ? Complex.of(root) : left[i] > 0 ? rest.times(1 / root) : Complex.ZERO;
                left[i] = i == pivot ? 0 : left[i] - column[i].absSquared();
            }
            factor.add(column);
        }
    }
}
