package org.qrc4j.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Ladder;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// The matrix Γ of a dissipator Σ Γ_ab (F_a ρ F_b† − ½{F_b†F_a, ρ}). Jump lists with equal Γ are one design.
///
/// The F_a are the products of Sm, Sp and Z that occur, each scaled to the norm of Sm. So local loss has
/// Γ = I, collective loss Γ = cc†, and any budget is 2^(N−1) Tr Γ.
///
/// @param basis the names of the F_a
/// @param factor a row per F_a and a column per jump, with Γ = factor · factor†
public record Kossakowski(List<String> basis, ComplexMatrix factor) {
    /// The most operators F_a.
    public static final int MAX_BASIS = 1000;

    /// An eigenvalue below this share of the largest is rounding.
    private static final double ROUNDING = 1e-12;

    /// With input-dependent rates at their means.
    public static Kossakowski of(List<Jump> jumps) {
        List<PauliSum> ladders = jumps.stream()
                .flatMap(jump -> jump.averaged().stream())
                .map(Ladder::coefficients)
                .toList();
        List<Pauli> basis = ladders.stream()
                .flatMap(ladder -> ladder.terms().keySet().stream())
                .filter(string -> string.weight() > 0)
                .distinct()
                .sorted(Comparator.comparingInt(Pauli::weight)
                        .thenComparing(string -> Ladder.name(string).replaceAll("\\d", ""))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        return new Kossakowski(
                basis.stream().map(Ladder::name).toList(),
                ComplexMatrix.of(
                        basis.size(),
                        ladders.size(),
                        (a, k) -> ladders.get(k).coefficient(basis.get(a)).times(size(basis.get(a)))));
    }

    /// The jumps of the dissipator that has `matrix` over the given operators, taken as written.
    public static List<Jump> jumps(List<PauliSum> basis, ComplexMatrix matrix) {
        int n = basis.size();
        Require.between("the size of the basis", n, 1, MAX_BASIS);
        Require.that(
                matrix.rows() == n && matrix.columns() == n,
                "kossakowski",
                "a " + n + " x " + n + " matrix, like its basis",
                "a " + matrix.re());
        double size = IntStream.range(0, n * n)
                .mapToDouble(k -> matrix.get(k / n, k % n).abs())
                .max()
                .orElseThrow();
        Require.finite("each entry of kossakowski", size);
        Matrix minusIm = Matrix.of(n, n, (a, b) -> -matrix.im().get(b, a));
        double asymmetry = Math.max(
                matrix.re().distance(matrix.re().transpose()), matrix.im().distance(minusIm));
        Require.that(asymmetry <= ROUNDING * size, "kossakowski", "Hermitian", "off by " + asymmetry);
        double least = matrix.hermitianEigenvalues()[0];
        Require.that(least >= -ROUNDING * size, "the least eigenvalue of kossakowski", "at least 0", least);
        ComplexMatrix factor = matrix.cholesky();
        return IntStream.range(0, factor.columns())
                .mapToObj(k -> new Jump(PauliSum.sum(n, a -> basis.get(a).times(factor.get(a, k))), 1))
                .toList();
    }

    /// Γ, with a row and a column per F_a, in units of a rate.
    public ComplexMatrix matrix() {
        return factor.times(factor.adjoint());
    }

    /// The eigenvalues that are not zero, falling. Their number is the rank.
    public List<Double> spectrum() {
        if (basis.isEmpty()) {
            return List.of();
        }
        // The smaller of the two Gram matrices has the same ones.
        double[] values =
                (factor.rows() <= factor.columns() ? matrix() : factor.adjoint().times(factor)).hermitianEigenvalues();
        return Arrays.stream(values)
                .filter(value -> value > ROUNDING * values[values.length - 1])
                .boxed()
                .toList()
                .reversed();
    }

    /// The norm of a product, over that of Sm.
    private static double size(Pauli ladder) {
        return Math.sqrt(Math.scalb(2.0, -Integer.bitCount(ladder.flipped())));
    }
}
