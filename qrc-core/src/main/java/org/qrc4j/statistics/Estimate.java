package org.qrc4j.statistics;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.qrc4j.Internal;
import org.qrc4j.algebra.Vectors;

/// The mean of n values with its standard error. What too few values leave undefined is NaN.
///
/// @param n the number of values
/// @param mean in their units
/// @param standardError of that mean, in the same units
public record Estimate(int n, double mean, double standardError) {
    /// From independent values.
    public static Estimate of(double... values) {
        int n = values.length;
        return new Estimate(
                n, Vectors.mean(values), n < 2 ? Double.NaN : Math.sqrt(Vectors.variance(values) / (n - 1)));
    }

    /// For values in time order that depend on their neighbours: from the means of at most `count` stretches.
    @Internal
    public static Estimate ofBlocks(double[] values, int count) {
        int blocks = Math.min(count, values.length);
        Estimate rough = of(IntStream.range(0, blocks)
                .mapToDouble(b -> Vectors.mean(Arrays.copyOfRange(
                        values, (int) ((long) b * values.length / blocks), (int) ((b + 1L) * values.length / blocks))))
                .toArray());
        return new Estimate(blocks, Vectors.mean(values), rough.standardError);
    }

    /// Student's 95% interval.
    public Interval interval() {
        return interval(1);
    }

    /// One of `simultaneous` intervals that hold together at 95%, by Bonferroni's bound.
    public Interval interval(int simultaneous) {
        double t = n < 2
                ? Double.NaN
                : new TDistribution(n - 1, 1e-14).inverseCumulativeProbability(1 - 0.025 / simultaneous);
        return new Interval(mean - t * standardError, mean + t * standardError);
    }
}
