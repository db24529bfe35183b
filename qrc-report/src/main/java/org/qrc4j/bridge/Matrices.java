package org.qrc4j.bridge;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.io.codec.RoundedMatrix;
import org.qrc4j.model.State;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.step.StandardGate;

/// Operators and states as flat arrays, in which a complex number is its real part and then its imaginary one.
public final class Matrices {
    /// More than the engine can run, but on kets.
    private static final int MOST_TERMS = 100_000;
    /// As for a file: doubles may have been converted from single precision.
    private static final double PRECISION = 1e-6;

    private Matrices() {}

    /// The qubits of a matrix with so many rows.
    public static int qubits(int rows) {
        return PauliBasis.qubits(rows);
    }

    /// The expression for a sparse matrix, whose entries may repeat and then add up.
    ///
    /// @param hermitian whether it has to be so, and then gives its Hermitian part
    public static String expression(
            int qubits, long[] shape, int[] rows, int[] columns, double[] values, boolean hermitian) {
        Require.between("qubits", qubits, 1, Pauli.MAX_SITES);
        int d = 1 << qubits;
        Require.that(
                shape.length == 2 && shape[0] == d && shape[1] == d,
                "the shape",
                "(" + d + ", " + d + ") for " + qubits + " qubits",
                shape(shape));
        Map<Long, Complex> entries = new HashMap<>();
        for (int k = 0; k < rows.length; k++) {
            entries.merge(
                    (long) rows[k] * d + columns[k], new Complex(values[2 * k], values[2 * k + 1]), Complex::plus);
        }
        PauliSum operator = PauliBasis.operator(d, entries, MOST_TERMS);
        if (!hermitian) {
            return operator.toString();
        }
        double off = entries.entrySet().stream()
                .mapToDouble(entry -> entry.getValue()
                        .minus(entries.getOrDefault(entry.getKey() % d * d + entry.getKey() / d, Complex.ZERO)
                                .conjugate())
                        .abs())
                .max()
                .orElse(0);
        RoundedMatrix.requireHermitian(
                "the matrix",
                off,
                PRECISION
                        * entries.values().stream()
                                .mapToDouble(Complex::abs)
                                .max()
                                .orElse(0));
        return operator.plus(operator.adjoint()).times(0.5).toString();
    }

    static String shape(long[] shape) {
        return Arrays.stream(shape).mapToObj(Long::toString).collect(Collectors.joining(", ", "(", ")"));
    }

    /// A ket or a density matrix of dimension `d`, from `start` on.
    static State state(double[] values, int start, int d, int columns) {
        var matrix = ComplexMatrix.of(
                d,
                columns,
                (i, j) -> new Complex(
                        Require.finite("an entry", values[start + 2 * (i * columns + j)]),
                        Require.finite("an entry", values[start + 2 * (i * columns + j) + 1])));
        return new RoundedMatrix(matrix, PRECISION, "the state").state();
    }

    static double[] flat(ComplexMatrix matrix) {
        double[] values = new double[2 * matrix.rows() * matrix.columns()];
        Arrays.setAll(
                values,
                k -> (k % 2 == 0 ? matrix.re() : matrix.im()).get(k / 2 / matrix.columns(), k / 2 % matrix.columns()));
        return values;
    }

    /// The gates that a step knows by name.
    public static List<String> gates() {
        return Stream.of(StandardGate.values()).map(Names::of).toList();
    }
}
