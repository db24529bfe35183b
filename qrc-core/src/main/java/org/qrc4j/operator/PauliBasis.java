package org.qrc4j.operator;

import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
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
        void accept(long code, Complex trace);
    }

    private PauliBasis() {}

    /// Gives Tr(P A) for every string P.
    public static void decompose(int qubits, ComplexMatrix.ComplexEntries a, Components components) {
        decompose(qubits, a, IntStream.range(0, 1 << qubits), components);
    }

    /// The same for the strings with these [#flips].
    private static void decompose(int qubits, ComplexMatrix.ComplexEntries a, IntStream flips, Components components) {
        int d = 1 << qubits;
        double[] re = new double[d];
        double[] im = new double[d];
        for (int x : flips.toArray()) {
            for (int b = 0; b < d; b++) {
                Complex entry = a.at(b, b ^ x);
                re[b] = entry.re();
                im[b] = entry.im();
            }
            Vectors.walshHadamard(re);
            Vectors.walshHadamard(im);
            for (int z = 0; z < d; z++) {
                long code = code(qubits, x, z);
                components.accept(code, new Complex(re[z], im[z]).timesI(Pauli.ys(code)));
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
                long index = term.getKey().code();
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
        return operator(d, matrix::get, IntStream.range(0, d), largest, Integer.MAX_VALUE);
    }

    /// The same for a sparse matrix of dimension `d`, from its entries by row × d + column. It takes a time in
    /// proportion to d for each value of row xor column that occurs.
    ///
    /// @param mostTerms beyond so many strings, it is refused
    public static PauliSum operator(int d, Map<Long, Complex> entries, int mostTerms) {
        return operator(
                d,
                (i, j) -> entries.getOrDefault((long) i * d + j, Complex.ZERO),
                entries.keySet().stream()
                        .mapToInt(place -> (int) (place / d) ^ (int) (place % d))
                        .distinct(),
                entries.values().stream()
                        .mapToDouble(entry -> Require.finite("a matrix entry", entry.abs()))
                        .max()
                        .orElse(0),
                mostTerms);
    }

    private static PauliSum operator(
            int d, ComplexMatrix.ComplexEntries a, IntStream flips, double largest, int mostTerms) {
        double residue = PauliSum.RESIDUE * largest;
        DoubleUnaryOperator clean = trace -> Math.abs(trace / d) <= residue ? 0 : trace / d;
        Map<Pauli, Complex> terms = new HashMap<>();
        decompose(qubits(d), a, flips, (index, trace) -> {
            var c = new Complex(clean.applyAsDouble(trace.re()), clean.applyAsDouble(trace.im()));
            if (!c.equals(Complex.ZERO)) {
                terms.put(new Pauli(index), c);
                if (terms.size() > mostTerms) {
                    throw new InputException("the matrix has more than " + mostTerms
                            + " Pauli terms; build it from terms that each act on a few qubits");
                }
            }
        });
        return PauliSum.of(terms);
    }

    /// That of the string with these [#flips] and [#signs].
    public static int index(int qubits, int x, int z) {
        return Math.toIntExact(code(qubits, x, z));
    }

    private static long code(int qubits, int x, int z) {
        int shift = 32 - qubits;
        return Long.expand(Integer.reverse(x) >>> shift, Pauli.X_CODE)
                | (Long.expand(Integer.reverse(z) >>> shift, Pauli.X_CODE) << 1);
    }
}
