package org.qrc4j.operator;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import org.qrc4j.algebra.Complex;

/// Operators as sums of products of Sm, Sp and Z, which is how physicists read jumps.
public final class Ladder {
    private static final int DIGITS = 12;

    private Ladder() {}

    /// The coefficients of those products, filed under the strings with X for Sm and Y for Sp.
    public static PauliSum coefficients(PauliSum operator) {
        PauliSum result = operator;
        for (int site = 0; site < operator.qubits(); site++) {
            long x = Axis.X.on(site).code();
            long y = Axis.Y.on(site).code();
            List<PauliSum> terms = new ArrayList<>();
            // X = Sm + Sp and Y = −i Sm + i Sp.
            result.terms().forEach((string, c) -> {
                long rest = string.code() & ~y;
                int turn = (string.code() & y) == y ? 1 : 0;
                terms.add(PauliSum.of(
                        (string.code() & x) == 0
                                ? Map.of(string, c)
                                : Map.of(new Pauli(rest | x), c.timesI(-turn), new Pauli(rest | y), c.timesI(turn))));
            });
            result = PauliSum.sum(terms);
        }
        return result;
    }

    /// The product that [#coefficients] files under this string, such as `Sm0*Z2`.
    public static String name(Pauli ladder) {
        return ladder.toString().replace("X", "Sm").replace("Y", "Sp");
    }

    /// An expression for `operator`, to 12 digits of its largest coefficient.
    public static String expression(PauliSum operator) {
        SortedMap<Pauli, Complex> terms = coefficients(operator).terms();
        double largest = terms.values().stream().mapToDouble(Complex::abs).max().orElse(1);
        // The factor keeps a coefficient of exactly 1 or 0.1 away from the border between two roundings.
        int decimals = DIGITS - 1 - (int) Math.floor(Math.log10(1.0123 * largest));
        DoubleUnaryOperator round = x ->
                BigDecimal.valueOf(x).setScale(decimals, RoundingMode.HALF_EVEN).doubleValue();
        var text = new StringJoiner(" + ").setEmptyValue("0");
        terms.forEach((ladder, c) -> {
            var rounded = new Complex(round.applyAsDouble(c.re()), round.applyAsDouble(c.im()));
            if (!rounded.equals(Complex.ZERO)) {
                text.add(ladder.equals(Pauli.IDENTITY) ? rounded.toString() : rounded + "*" + name(ladder));
            }
        });
        return text.toString().replace("+ -", "- ");
    }
}
