package org.qrc4j.statistics;

import java.util.Arrays;
import org.qrc4j.random.Rng;

/// Percentile intervals from resampling.
public final class Bootstrap {
    private static final int RESAMPLES = 20_000;

    private Bootstrap() {}

    /// The 95% interval of the mean.
    public static Interval mean(double[] values, Rng g) {
        double[] means = new double[RESAMPLES];
        for (int r = 0; r < RESAMPLES; r++) {
            double sum = 0;
            for (int i = 0; i < values.length; i++) {
                sum += values[(int) g.integer(values.length)];
            }
            means[r] = sum / values.length;
        }
        return between(means, 0.025);
    }

    /// The quantiles `tail` and 1 − `tail` of the resampled values, interpolated linearly.
    public static Interval between(double[] resampled, double tail) {
        double[] sorted = Arrays.stream(resampled).sorted().toArray();
        return new Interval(quantile(sorted, tail), quantile(sorted, 1 - tail));
    }

    private static double quantile(double[] sorted, double q) {
        double position = (sorted.length - 1) * q;
        int below = (int) position;
        int above = Math.min(below + 1, sorted.length - 1);
        return sorted[below] + (position - below) * (sorted[above] - sorted[below]);
    }
}
