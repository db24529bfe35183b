package org.qrc4j.readout;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.BetaDistribution;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;

/// How well a prediction matches its target.
public enum Metric {
    /// The squared correlation. Several targets add up.
    CAPACITY,
    /// The mean squared error over the target's variance. Several targets are averaged.
    NMSE,
    /// The mean squared error. Several targets are averaged.
    MSE,
    /// The share of rows in which the largest prediction stands in the column of the largest target.
    ACCURACY,
    /// The share of rows in which the nearest level to the prediction is not the target. The levels are the whole
    /// numbers that the targets span.
    ERROR_RATE,
    /// A time for which a prediction holds, which only its task can work out.
    DURATION;

    private static final double TINY = 1e-30;
    private static final double CHANCE = 1e-4;

    /// A quantile takes as long as a small fit.
    private static final Map<Integer, Double> CHANCE_BY_ROWS = new ConcurrentHashMap<>();

    public boolean higherIsBetter() {
        return this == CAPACITY || this == ACCURACY || this == DURATION;
    }

    /// The largest score there can be. The least is 0.
    public double highest() {
        return this == ACCURACY || this == ERROR_RATE ? 1 : Double.POSITIVE_INFINITY;
    }

    /// +1 if higher is better, else −1.
    public int sign() {
        return higherIsBetter() ? 1 : -1;
    }

    public double of(double[] target, double[] prediction) {
        if (this == ACCURACY || this == DURATION) {
            throw new IllegalStateException(this + " is no score of one column");
        }
        if (this == ERROR_RATE) {
            var levels = Arrays.stream(target).summaryStatistics();
            return share(
                    target.length,
                    k -> Math.clamp(Math.rint(prediction[k]), levels.getMin(), levels.getMax()) != target[k]);
        }
        if (this == MSE) {
            double[] error = Vectors.minus(target, prediction);
            return Vectors.dot(error, error) / error.length;
        }
        double[] y = Vectors.centred(target);
        double yy = Vectors.dot(y, y);
        if (!(yy / y.length >= TINY)) {
            throw new InputException(
                    "a target is constant over the scored rows, so it has no score; score more rows or other data");
        }
        if (this == NMSE) {
            return MSE.of(target, prediction) / (yy / y.length);
        }
        double[] p = Vectors.centred(prediction);
        double denominator = yy * Vectors.dot(p, p);
        return denominator < TINY ? 0 : Math.pow(Vectors.dot(y, p), 2) / denominator;
    }

    /// One score per column.
    public double[] each(Matrix targets, Matrix predictions) {
        return IntStream.range(0, targets.columns())
                .mapToDouble(t -> of(targets.column(t), predictions.column(t)))
                .toArray();
    }

    /// One score for all columns.
    public double total(Matrix targets, Matrix predictions) {
        if (this == ACCURACY) {
            return share(targets.rows(), k -> Vectors.largest(targets.row(k)) == Vectors.largest(predictions.row(k)));
        }
        double[] scores = each(targets, predictions);
        return this == CAPACITY ? Arrays.stream(scores).sum() : Vectors.mean(scores);
    }

    private static double share(int rows, IntPredicate holds) {
        return (double) IntStream.range(0, rows).filter(holds).count() / rows;
    }

    /// The capacity that an unrelated prediction exceeds once in 10,000 times, on this many held-out rows.
    public static double chanceCapacity(int rows) {
        return rows <= 2
                ? 1
                : CHANCE_BY_ROWS.computeIfAbsent(
                        rows,
                        _ -> new BetaDistribution(0.5, (rows - 2) / 2.0).inverseCumulativeProbability(1 - CHANCE));
    }
}
