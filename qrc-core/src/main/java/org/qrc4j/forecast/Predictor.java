package org.qrc4j.forecast;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Vectors;

/// A fitted model at work on a stream of rows. Close it, and use it from one thread.
public final class Predictor implements AutoCloseable {
    private final SeriesRun feed;
    private final ForecastReadout rule;
    private final double[][] weights;
    private long fedBack;
    private long clipped;

    Predictor(SeriesRun feed, ForecastReadout rule) {
        this.feed = feed;
        this.rule = rule;
        weights = IntStream.range(0, rule.weights().rows())
                .mapToObj(rule.weights()::row)
                .toArray(double[][]::new);
    }

    /// Takes the next row, with the target last and NaN for a gap. Returns the forecast for the row after it.
    public double step(double... row) {
        Series.requireRow(row, feed.columns());
        feed.step(row);
        return next();
    }

    /// The forecast for the next row.
    public double next() {
        return read(0, feed.expected(1)[0]);
    }

    /// The forecast for each row up to the horizon. It leaves the state as it is.
    public double[] forecast() {
        double[] values = new double[rule.horizon()];
        if (rule.method() == Method.DIRECT) {
            double[] expected = feed.expected(values.length);
            Arrays.setAll(values, h -> read(h, expected[h]));
            return values;
        }
        Snapshot now = feed.snapshot();
        Scaling scaling = feed.targetScaling();
        values[0] = next();
        for (int h = 1; h < values.length; h++) {
            double expected = feed.expected(1)[0];
            double fed = scaling.base().transformed(values[h - 1]) - expected;
            fedBack++;
            clipped += scaling.holds(fed) ? 0 : 1;
            feed.step(new double[] {scaling.base().restored(expected + Math.clamp(fed, scaling.low(), scaling.high()))
            });
            values[h] = next();
        }
        feed.restore(now);
        return values;
    }

    private double read(int readout, double expected) {
        double[] features = feed.features();
        double answer = Vectors.dot(features, weights[readout]) + weights[readout][features.length];
        return feed.targetScaling().forecast(answer, expected, feed.level());
    }

    SeriesRun feed() {
        return feed;
    }

    /// The share of the values fed back so far that had to be clipped; NaN if there were none.
    public double clippedShare() {
        return (double) clipped / (double) fedBack;
    }

    public Snapshot snapshot() {
        return feed.snapshot();
    }

    @Override
    public void close() {
        feed.close();
    }
}
