package org.qrc4j.seasonal;

import java.io.Serializable;
import java.util.Arrays;
import org.qrc4j.Require;
import org.qrc4j.algebra.Vectors;

/// The logarithm between `low` and `high`, continued by its tangents. So a later 0 or a negative value still has one,
/// and a wild forecast is not blown up exponentially on the way back.
public record Logarithm(double low, double high) implements Serializable {
    private static final double MARGIN = 2;

    public Logarithm {
        Require.positive("the lower end of the logarithms", low);
        Require.positive("the range of the logarithms", high - low);
    }

    /// With room for these positive values, and for their trend to go on for half as long again. NaN is a gap.
    static Logarithm around(double[] values) {
        double[] logs = Arrays.stream(values)
                .filter(x -> !Double.isNaN(x))
                .map(Math::log)
                .toArray();
        int half = Math.ceilDiv(logs.length, 2);
        double trend = Vectors.mean(Arrays.copyOfRange(logs, logs.length - half, logs.length))
                - Vectors.mean(Arrays.copyOf(logs, half));
        var range = Arrays.stream(logs).summaryStatistics();
        return new Logarithm(
                Math.max(Double.MIN_NORMAL, Math.exp(range.getMin() + Math.min(0, trend)) / MARGIN),
                Math.exp(range.getMax() + Math.max(0, trend)) * MARGIN);
    }

    double of(double value) {
        double nearest = Math.clamp(value, low, high);
        return Math.log(nearest) + (value - nearest) / nearest;
    }

    double inverse(double logarithm) {
        double nearest = Math.clamp(logarithm, Math.log(low), Math.log(high));
        return Math.exp(nearest) * (1 + (logarithm - nearest));
    }
}
