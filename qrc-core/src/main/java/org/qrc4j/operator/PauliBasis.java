package org.qrc4j.operator;

import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;

/// Changes between 2^N × 2^N matrices and their Pauli components Tr(P A), in N 4^N operations.
/// Qubit 0 is the leftmost tensor factor, so the top bit of a matrix index.
public final class PauliBasis {
    /// Receives one component.
    public interface Components {
        void accept(int index, Complex trace);
    }

    private PauliBasis() {}

    /// Gives Tr(P A) for every string P.
    public static void decompose(int qubits, ComplexMatrix.ComplexEntries a, Components components) {
        int d = 1 << qubits;
        double[] re = new double[d];
        double[] im = new double[d];
        for (int x = 0; x < d; x++) {
            for (int b = 0; b < d; b++) {
                Complex entry = a.at(b, b ^ x);
                re[b] = entry.re();
                im[b] = entry.im();
            }
            Vectors.walshHadamard(re);
            Vectors.walshHadamard(im);
            for (int z = 0; z < d; z++) {
                int index = index(qubits, x, z);
                components.accept(index, new Complex(re[z], im[z]).timesI(Pauli.ys(index)));
            }
        }
    }

    /// The matrix A whose Tr(P A) is the real number `trace(index of P)`.
    public static ComplexMatrix compose(int qubits, IntToDoubleFunction trace) {
        int d = 1 << qubits;
        double[][] re = new double[d][d];
        double[][] im = new double[d][d];
        for (int x = 0; x < d; x++) {
            for (int z = 0; z < d; z++) {
                int index = index(qubits, x, z);
                Complex c = Complex.of(trace.applyAsDouble(index) / d).timesI(Pauli.ys(index));
                re[x][z] = c.re();
                im[x][z] = c.im();
            }
            Vectors.walshHadamard(re[x]);
            Vectors.walshHadamard(im[x]);
        }
        return ComplexMatrix.of(d, d, (i, j) -> new Complex(re[i ^ j][j], im[i ^ j][j]));
    }

    /// The bits of a matrix index that `string` flips, where it has an X or a Y.
    public static int flips(Pauli string, int qubits) {
        return Integer.reverse(string.flipped()) >>> (32 - qubits);
    }

    /// Those that give it a sign, where it has a Z or a Y.
    public static int signs(Pauli string, int qubits) {
        return Integer.reverse(string.signed()) >>> (32 - qubits);
    }

    /// The matrix of `operator`.
    public static ComplexMatrix matrix(PauliSum operator, int qubits) {
        int d = 1 << qubits;
        double[][] re = new double[d][d];
        double[][] im = new double[d][d];
        operator.terms().forEach((string, coefficient) -> {
            int x = flips(string, qubits);
            int z = signs(string, qubits);
            Complex c = coefficient.timesI(Integer.bitCount(x & z));
            for (int b = 0; b < d; b++) {
                int sign = 1 - 2 * (Integer.bitCount(b & z) & 1);
                re[b ^ x][b] += sign * c.re();
                im[b ^ x][b] += sign * c.im();
            }
        });
        return new ComplexMatrix(Matrix.ofRows(re), Matrix.ofRows(im));
    }

    /// The product of `operator` with `matrix`, in one pass over it per term.
    public static ComplexMatrix apply(PauliSum operator, ComplexMatrix matrix) {
        int d = matrix.rows();
        int qubits = qubits(d);
        double[][] re = new double[d][matrix.columns()];
        double[][] im = new double[d][matrix.columns()];
        for (int b = 0; b < d; b++) {
            double[] real = matrix.re().row(b);
            double[] imaginary = matrix.im().row(b);
            for (var term : operator.terms().entrySet()) {
                int index = term.getKey().index();
                int x = flips(term.getKey(), qubits);
                int z = signs(term.getKey(), qubits);
                Complex c = term.getValue().timesI(Pauli.ys(index) + 2 * Integer.bitCount(b & z));
                if (c.re() != 0) {
                    Vectors.addTo(re[b ^ x], c.re(), real);
                    Vectors.addTo(im[b ^ x], c.re(), imaginary);
                }
                if (c.im() != 0) {
                    Vectors.addTo(re[b ^ x], -c.im(), imaginary);
                    Vectors.addTo(im[b ^ x], c.im(), real);
                }
            }
        }
        return new ComplexMatrix(Matrix.ofRows(re), Matrix.ofRows(im));
    }

    /// The number of qubits that a matrix or vector of this dimension describes.
    public static int qubits(int dimension) {
        Require.that(dimension > 1 && Integer.bitCount(dimension) == 1, "the dimension", "2, 4, 8, ...", dimension);
        return Integer.numberOfTrailingZeros(dimension);
    }

    /// The operator with the given matrix, such as QuTiP's `Qobj.full()`.
    public static PauliSum operator(ComplexMatrix matrix) {
        Require.that(matrix.rows() == matrix.columns(), "an operator", "a square matrix", "a " + matrix.re());
        int d = matrix.rows();
        double largest = 0;
        for (int i = 0; i < d * d; i++) {
            largest = Math.max(
                    largest,
                    Require.finite("a matrix entry", matrix.get(i / d, i % d).abs()));
        }
        double residue = PauliSum.RESIDUE * largest;
        DoubleUnaryOperator clean = trace -> Math.abs(trace / d) <= residue ? 0 : trace / d;
        Map<Pauli, Complex> terms = new HashMap<>();
        decompose(qubits(d), matrix::get, (index, trace) -> {
            var c = new Complex(clean.applyAsDouble(trace.re()), clean.applyAsDouble(trace.im()));
            if (!c.equals(Complex.ZERO)) {
                terms.put(new Pauli(index), c);
            }
        });
        return PauliSum.of(terms);
    }

    /// That of the string with these [#flips] and [#signs].
    public static int index(int qubits, int x, int z) {
        int shift = 32 - qubits;
        return Integer.expand(Integer.reverse(x) >>> shift, Pauli.X_BITS)
                | (Integer.expand(Integer.reverse(z) >>> shift, Pauli.X_BITS) << 1);
    }
}
