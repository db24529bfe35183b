package org.qrc4j.algebra;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.openblas.global.openblas;

/// The calls into OpenBLAS. It loads on first use, so a plain simulation never pays for it.
final class Lapack {
    private static final int BY_ROW = openblas.LAPACK_ROW_MAJOR;
    private static final int BY_COLUMN = openblas.LAPACK_COL_MAJOR;
    private static final int QR_BLOCK = 32;

    static {
        // Jobs already fill the cores, and OpenBLAS's last digits depend on its thread count.
        openblas.blas_set_num_threads(1);
    }

    private Lapack() {}

    /// a·b + c, for which it takes `c` over.
    static Matrix multiply(Matrix a, Matrix b, double[] c) {
        int m = a.rows();
        int n = b.columns();
        int k = a.columns();

        if (c.length > 0 && k > 0) {
            int plain = openblas.CblasNoTrans;
            openblas.cblas_dgemm(BY_ROW, plain, plain, m, n, k, 1, a.data, k, b.data, n, 1, c, n);
        }
        return new Matrix(m, n, c);
    }

    /// c ← a·b, or a·bᵀ if `transposed`, for a of m × k and c of m × n.
    static void multiply(int m, int n, int k, DoubleBuffer a, DoubleBuffer b, boolean transposed, DoubleBuffer c) {
        int plain = openblas.CblasNoTrans;
        if (m == 1) {
            openblas.cblas_dgemv(
                    BY_ROW,
                    transposed ? plain : openblas.CblasTrans,
                    transposed ? n : k,
                    transposed ? k : n,
                    1,
                    b,
                    transposed ? k : n,
                    a,
                    1,
                    0,
                    c,
                    1);
        } else {
            openblas.cblas_dgemm(
                    BY_ROW,
                    plain,
                    transposed ? openblas.CblasTrans : plain,
                    m,
                    n,
                    k,
                    1,
                    a,
                    k,
                    b,
                    transposed ? k : n,
                    0,
                    c,
                    n);
        }
    }

    static Svd svd(Matrix x) {
        int m = x.rows();
        int n = x.columns();
        int k = Math.min(m, n);
        double[] sigma = new double[k];
        double[] u = new double[m * k];
        double[] vt = new double[k * n];
        check("dgesdd", openblas.LAPACKE_dgesdd(BY_ROW, (byte) 'S', m, n, x.data.clone(), n, sigma, u, k, vt, n));
        return new Svd(new Matrix(m, k, u), Arrays.stream(sigma).boxed().toList(), new Matrix(k, n, vt));
    }

    static double[] singularValues(Matrix x) {
        double[] sigma = new double[Math.min(x.rows(), x.columns())];
        double[] unused = new double[1];
        // Read column by column, the data are the transpose, which has the same values.
        check(
                "dgesdd",
                openblas.LAPACKE_dgesdd(
                        BY_COLUMN,
                        (byte) 'N',
                        x.columns(),
                        x.rows(),
                        x.data.clone(),
                        x.columns(),
                        sigma,
                        unused,
                        1,
                        unused,
                        1));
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
        check("dtpqrt", openblas.LAPACKE_dtpqrt(BY_COLUMN, m, n, 0, block, triangle, n, reflectors, m, factors, block));
        // Read column by column, the data are the transposes, which are thus rotated from the right.
        int t = y.columns();
        double[] top = targets.data.clone();
        check(
                "dtpmqrt",
                openblas.LAPACKE_dtpmqrt_work(
                        BY_COLUMN,
                        (byte) 'R',
                        (byte) 'N',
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
                        new double[block * t]));
        return new Matrix(n, t, top);
    }

    static Matrix cholesky(Matrix a) {
        int n = a.rows();
        double[] factor = a.data.clone();
        check("dpotrf", openblas.LAPACKE_dpotrf(BY_ROW, (byte) 'U', n, factor, n));
        return Matrix.of(n, n, (i, j) -> j < i ? 0 : factor[i * n + j]);
    }

    static Matrix solvePositive(Matrix a, Matrix b) {
        double[] factor = a.data.clone();
        check("dpotrf", openblas.LAPACKE_dpotrf(BY_COLUMN, (byte) 'U', a.rows(), factor, a.rows()));
        return solve(factor, b);
    }

    /// (RᵀR)⁻¹ b, for the column-major `triangle` R.
    static Matrix solve(double[] triangle, Matrix b) {
        Matrix x = b.transpose();
        check(
                "dpotrs",
                openblas.LAPACKE_dpotrs(
                        BY_COLUMN, (byte) 'U', b.rows(), b.columns(), triangle, b.rows(), x.data, b.rows()));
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
            check("dsyevd", openblas.LAPACKE_dsyevd(BY_COLUMN, (byte) 'V', (byte) 'U', n, real, n, new double[n]));
            return ComplexMatrix.of(new Matrix(n, n, real).transpose());
        }
        double[] vectors = interleaved(a);
        check("zheevd", openblas.LAPACKE_zheevd(BY_ROW, (byte) 'V', (byte) 'U', n, vectors, n, new double[n]));
        return ComplexMatrix.of(n, n, (i, k) -> new Complex(vectors[2 * (i * n + k)], vectors[2 * (i * n + k) + 1]));
    }

    static double[] hermitianEigenvalues(ComplexMatrix a) {
        int n = a.rows();
        double[] values = new double[n];
        check("zheevd", openblas.LAPACKE_zheevd(BY_COLUMN, (byte) 'N', (byte) 'U', n, interleaved(a), n, values));
        return values;
    }

    static List<Eigenpair> eigenpairs(Matrix a) {
        int n = a.rows();
        double[] re = new double[n];
        double[] im = new double[n];
        double[] right = new double[n * n];
        double[] unused = new double[1];
        check(
                "dgeev",
                openblas.LAPACKE_dgeev(
                        BY_COLUMN, (byte) 'N', (byte) 'V', n, a.transpose().data, n, re, im, unused, 1, right, n));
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

    private static void check(String routine, int status) {
        if (status != 0) {
            throw new ArithmeticException("LAPACK's " + routine + " failed with status " + status);
        }
    }
}
