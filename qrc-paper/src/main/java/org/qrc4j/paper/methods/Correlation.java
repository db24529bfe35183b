package org.qrc4j.paper.methods;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Vectors;

/// How two lists of numbers vary together.
public final class Correlation {
    private Correlation() {}

    /// The least-squares slope of y in x.
    public static double slope(double[] x, double[] y) {
        return Vectors.dot(Vectors.centred(x), y) / (x.length * Vectors.variance(x));
    }

    /// Spearman's rank correlation. Equal values share their mean rank.
    public static double spearman(double[] x, double[] y) {
        return slope(ranks(x), ranks(y)) * Math.sqrt(Vectors.variance(ranks(x)) / Vectors.variance(ranks(y)));
    }

    /// The share of all orderings of y whose rank correlation with x is as strong, in either direction.
    public static double spearmanP(double[] x, double[] y) {
        Require.between("the number of pairs in an exact test", x.length, 2, 9);
        double bar = Math.abs(spearman(x, y)) - 1e-12;
        return orderings(y, 0)
                .mapToInt(order -> Math.abs(spearman(x, order)) >= bar ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private static Stream<double[]> orderings(double[] values, int fixed) {
        return fixed == values.length
                ? Stream.of(values)
                : IntStream.range(fixed, values.length).boxed().flatMap(k -> {
                    double[] swapped = values.clone();
                    swapped[fixed] = values[k];
                    swapped[k] = values[fixed];
                    return orderings(swapped, fixed + 1);
                });
    }

    private static double[] ranks(double[] values) {
        return Arrays.stream(values)
                .map(value -> Arrays.stream(values)
                                .map(other -> Math.signum(value - other))
                                .sum()
                        / 2)
                .toArray();
    }
}
