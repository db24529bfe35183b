package org.qrc4j.step;

import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliBasis;

/// ρ → Σ KρK† for matrices that the user gives. A single one is a unitary. The first site is the leftmost factor.
public record Kraus(List<Integer> sites, List<ComplexMatrix> operators) implements Channel {
    public static final int MAX_SITES = 6;
    public static final int MAX_OPERATORS = 256;

    /// The rounding of single precision, from which a matrix may have been converted.
    private static final double ALLOWED = 1e-6;

    private static final double ROUNDING = 1e-14;

    /// Operators that are right but for rounding are made right, since the error would add up over a run.
    public Kraus {
        sites = Channel.requireSites(sites);
        Require.between("the number of sites of a matrix", sites.size(), 1, MAX_SITES);
        Require.between("the number of Kraus operators", operators.size(), 1, MAX_OPERATORS);
        int d = 1 << sites.size();
        for (ComplexMatrix k : operators) {
            Require.that(
                    k.rows() == d && k.columns() == d,
                    "a matrix on the sites " + sites,
                    "of size " + d + " x " + d,
                    k.rows() + " x " + k.columns());
        }
        double off = size(excess(operators));
        if (!(off <= ALLOWED)) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    operators.size() == 1
                            ? "the matrix must be unitary, or it would not preserve the trace, but its product with its adjoint differs from 1 by up to %.2g; check it, and save it in double precision"
                            : "the Kraus operators must preserve the trace, but the sum of K.dag()*K differs from 1 by up to %.2g; add the operators that are missing",
                    off));
        }
        // Newton's step towards K (Σ K†K)^(−1/2) squares the error.
        for (int round = 0; round < 3 && size(excess(operators)) > ROUNDING; round++) {
            ComplexMatrix excess = excess(operators);
            ComplexMatrix factor = ComplexMatrix.of(
                    d,
                    d,
                    (i, j) -> Complex.of(i == j ? 1 : 0).minus(excess.get(i, j).times(0.5)));
            operators = operators.stream().map(k -> k.times(factor)).toList();
        }
        operators = List.copyOf(operators);
    }

    /// Σ K†K − 1.
    private static ComplexMatrix excess(List<ComplexMatrix> operators) {
        int d = operators.getFirst().rows();
        return operators.stream()
                .map(k -> k.adjoint().times(k))
                .reduce(
                        ComplexMatrix.of(Matrix.of(d, d, (i, j) -> i == j ? -1 : 0)),
                        (a, b) -> new ComplexMatrix(a.re().plus(b.re()), a.im().plus(b.im())));
    }

    private static double size(ComplexMatrix matrix) {
        Matrix zero = Matrix.zero(matrix.rows(), matrix.rows());
        return Math.max(matrix.re().distance(zero), matrix.im().distance(zero));
    }

    @Override
    public List<List<Operator>> kraus() {
        return List.of(operators.stream()
                .map(k -> Operator.of(PauliBasis.operator(k).on(sites)))
                .toList());
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return operators.size() == 1
                ? Operation.table("unitary", operators.getFirst(), "on", sites)
                : Operation.table("kraus", operators, "on", sites);
    }
}
