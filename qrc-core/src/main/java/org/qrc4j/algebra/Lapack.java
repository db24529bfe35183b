package org.qrc4j.algebra;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// The calls into OpenBLAS. It loads on first use, so a plain simulation never pays for it.
final class Lapack {
    private static final int BY_ROW = 101;
    private static final int BY_COLUMN = 102;
    private static final int QR_BLOCK = 32;

    private static final int PLAIN = 111;
    private static final int TRANSPOSED = 112;
    private static final MethodHandle GEMM = OpenBlas.routine("cblas_dgemm", "iiiiiidpipidpi");
    private static final MethodHandle GEMV = OpenBlas.routine("cblas_dgemv", "iiiidpipidpi");

    private Lapack() {}

    /// a·b + c, for which it takes `c` over.
    static Matrix multiply(Matrix a, Matrix b, double[] c) {
        if (c.length > 0 && a.columns() > 0) {
            try (var arena = Arena.ofConfined()) {
                MemorySegment sum = arena.allocateFrom(ValueLayout.JAVA_DOUBLE, c);
                multiply(
                        a.rows(),
                        b.columns(),
                        a.columns(),
                        arena.allocateFrom(ValueLayout.JAVA_DOUBLE, a.data),
                        arena.allocateFrom(ValueLayout.JAVA_DOUBLE, b.data),
                        false,
                        1,
                        sum);
                MemorySegment.copy(sum, ValueLayout.JAVA_DOUBLE, 0, c, 0, c.length);
            }
        }
        return new Matrix(a.rows(), b.columns(), c);
    }

    /// c ← keep·c + a·b, or with bᵀ if `transposed`, for a of m × k and c of m × n.
    static void multiply(
            int m, int n, int k, MemorySegment a, MemorySegment b, boolean transposed, double keep, MemorySegment c) {
        int width = transposed ? k : n;
        try {
            if (m == 1) {
                GEMV.invokeExact(
                        BY_ROW,
                        transposed ? PLAIN : TRANSPOSED,
                        transposed ? n : k,
                        width,
                        1.0,
                        b,
                        width,
                        a,
                        1,
                        keep,
                        c,
                        1);
            } else {
                GEMM.invokeExact(
                        BY_ROW, PLAIN, transposed ? TRANSPOSED : PLAIN, m, n, k, 1.0, a, k, b, width, keep, c, n);
            }
        } catch (Throwable e) {
            throw OpenBlas.unchecked(e);
        }
    }

    static Svd svd(Matrix x) {
        int m = x.rows();
        int n = x.columns();
        int k = Math.min(m, n);
        double[] sigma = new double[k];
        double[] u = new double[m * k];
        double[] vt = new double[k * n];
        OpenBlas.call("LAPACKE_dgesdd", BY_ROW, 'S', m, n, x.data.clone(), n, sigma, u, k, vt, n);
        return new Svd(new Matrix(m, k, u), Arrays.stream(sigma).boxed().toList(), new Matrix(k, n, vt));
    }

    static double[] singularValues(Matrix x) {
        double[] sigma = new double[Math.min(x.rows(), x.columns())];
        double[] unused = new double[1];
        // Read column by column, the data are the transpose, which has the same values.
        OpenBlas.call(
                "LAPACKE_dgesdd",
                BY_COLUMN,
                'N',
                x.columns(),
                x.rows(),
                x.data.clone(),
                x.columns(),
                sigma,
                unused,
                1,
                unused,
                1);
        return sigma;
    }

    /// Replaces the column-major `triangle` by the QR factor of itself stacked on `x`, and returns the top of `targets`
    /// stacked on `y`, rotated alike.
    static Matrix addRows(double[] triangle, Matrix targets, Matrix x, Matrix y) {
        int m = x.rows();
        int n = x.columns();
        int block = Math.min(QR_BLOCK, n);
        double[] factors = new double[block * n];
        double[] reflectors = x.transpose().data;
        OpenBlas.call("LAPACKE_dtpqrt", BY_COLUMN, m, n, 0, block, triangle, n, reflectors, m, factors, block);
        // Read column by column, the data are the transposes, which are thus rotated from the right.
        int t = y.columns();
        double[] top = targets.data.clone();
        OpenBlas.call(
                "LAPACKE_dtpmqrt_work",
                BY_COLUMN,
                'R',
                'N',
                t,
                m,
                n,
                0,
                block,
                reflectors,
                m,
                factors,
                block,
                top,
                t,
                y.data.clone(),
                t,
                new double[block * t]);
        return new Matrix(n, t, top);
    }

    static Matrix cholesky(Matrix a) {
        int n = a.rows();
        double[] factor = a.data.clone();
        OpenBlas.call("LAPACKE_dpotrf", BY_ROW, 'U', n, factor, n);
        return Matrix.of(n, n, (i, j) -> j < i ? 0 : factor[i * n + j]);
    }

    static Matrix solvePositive(Matrix a, Matrix b) {
        double[] factor = a.data.clone();
        OpenBlas.call("LAPACKE_dpotrf", BY_COLUMN, 'U', a.rows(), factor, a.rows());
        return solve(factor, b);
    }

    /// (RᵀR)⁻¹ b, for the column-major `triangle` R.
    static Matrix solve(double[] triangle, Matrix b) {
        Matrix x = b.transpose();
        OpenBlas.call("LAPACKE_dpotrs", BY_COLUMN, 'U', b.rows(), b.columns(), triangle, b.rows(), x.data, b.rows());
        return x.transpose();
    }

    private static double[] interleaved(ComplexMatrix a) {
        double[] interleaved = new double[2 * a.rows() * a.columns()];
        Arrays.setAll(interleaved, i -> (i % 2 == 0 ? a.re() : a.im()).data[i / 2]);
        return interleaved;
    }

    static ComplexMatrix hermitianEigenvectors(ComplexMatrix a) {
        int n = a.rows();
        if (a.isReal()) {
            double[] real = a.re().data.clone();
            OpenBlas.call("LAPACKE_dsyevd", BY_COLUMN, 'V', 'U', n, real, n, new double[n]);
            return ComplexMatrix.of(new Matrix(n, n, real).transpose());
        }
        double[] vectors = interleaved(a);
        OpenBlas.call("LAPACKE_zheevd", BY_ROW, 'V', 'U', n, vectors, n, new double[n]);
        return ComplexMatrix.of(n, n, (i, k) -> new Complex(vectors[2 * (i * n + k)], vectors[2 * (i * n + k) + 1]));
    }

    static double[] hermitianEigenvalues(ComplexMatrix a) {
        int n = a.rows();
        double[] values = new double[n];
        OpenBlas.call("LAPACKE_zheevd", BY_COLUMN, 'N', 'U', n, interleaved(a), n, values);
        return values;
    }

    static List<Eigenpair> eigenpairs(Matrix a) {
        int n = a.rows();
        double[] re = new double[n];
        double[] im = new double[n];
        double[] right = new double[n * n];
        double[] unused = new double[1];
        OpenBlas.call("LAPACKE_dgeev", BY_COLUMN, 'N', 'V', n, a.transpose().data, n, re, im, unused, 1, right, n);
        return IntStream.range(0, n)
                .mapToObj(k -> {
                    // A conjugate pair shares two columns: the real part, then the imaginary part of the first.
                    int first = im[k] < 0 ? k - 1 : k;
                    Matrix vector = Matrix.of(
                            2,
                            n,
                            (part, i) -> part == 0
                                    ? right[first * n + i]
                                    : im[k] == 0 ? 0 : Math.signum(im[k]) * right[(first + 1) * n + i]);
                    return new Eigenpair(new Complex(re[k], im[k]), vector);
                })
                .toList();
    }
}
