package org.qrc4j.forecast;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.statistics.Estimate;

/// The readout that a candidate should use for one step ahead, judged on the validation rows.
///
/// @param persistent whether no readout was clearly better than repeating the latest value
/// @param error the mean squared error of the choice
record Validation(double ridge, boolean persistent, double error) {
    /// The standard errors by which a readout must beat persistence. Among so many tries, some would by chance.
    private static final double CLEARLY = 2;

    /// One per step.
    static List<Validation> of(Candidate candidate, Series window, Parts parts, List<Integer> steps) {
        try (var feed = new Feed(candidate.machine(), candidate.scalings())) {
            Regression regression = candidate.train(feed, window, parts.washout(), parts.validation(), steps, _ -> {});
            // Origin k is the row before the validation row k.
            double[] levels = new double[parts.test() - parts.validation()];
            Matrix features = Matrix.ofRows(levels.length, candidate.features() + 1, k -> {
                double[] x = Arrays.copyOf(feed.features(), candidate.features() + 1);
                x[candidate.features()] = 1;
                levels[k] = feed.level();
                feed.step(window.values().row(parts.validation() + k));
                return x;
            });
            return IntStream.range(0, steps.size())
                    .mapToObj(t -> {
                        Matrix weights = Matrix.ofRows(
                                Regression.RIDGES.size(),
                                features.columns(),
                                r -> regression.weights(t, Regression.RIDGES.get(r)));
                        return choose(
                                features.times(weights.transpose()),
                                levels,
                                k -> window.target(parts.validation() + k),
                                steps.get(t),
                                feed.targetScaling());
                    })
                    .toList();
        }
    }

    /// Picks among the columns of `answers`, which has one per ridge.
    private static Validation choose(
            Matrix answers, double[] levels, IntToDoubleFunction truth, int step, Scaling scaling) {
        int[] origins = IntStream.rangeClosed(0, levels.length - step)
                .filter(k -> !Double.isNaN(truth.applyAsDouble(k + step - 1) - levels[k]))
                .toArray();
        Function<IntToDoubleFunction, double[]> errors = forecast -> Arrays.stream(origins)
                .mapToDouble(k -> truth.applyAsDouble(k + step - 1) - forecast.applyAsDouble(k))
                .map(error -> error * error)
                .toArray();
        List<double[]> byRidge = IntStream.range(0, answers.columns())
                .mapToObj(r -> errors.apply(k -> scaling.forecast(answers.get(k, r), levels[k])))
                .toList();
        double[] best = Collections.min(byRidge, Comparator.comparingDouble(Vectors::mean));
        double ridge = Regression.RIDGES.get(byRidge.indexOf(best));
        double[] plain = errors.apply(k -> levels[k]);
        // Forecasts that overlap in time have related errors.
        Estimate gain = Estimate.ofBlocks(Vectors.minus(plain, best), Math.clamp(origins.length / step, 5, 1000));
        return gain.mean() > CLEARLY * gain.standardError()
                ? new Validation(ridge, false, Vectors.mean(best))
                : new Validation(ridge, true, Vectors.mean(plain));
    }

    /// The mean logarithm of the errors, in which the first step counts as much as all others.
    static double loss(List<Validation> steps) {
        double[] logs = steps.stream()
                .mapToDouble(step -> Math.log(step.error + Double.MIN_NORMAL))
                .toArray();
        return (logs[0]
                        + Arrays.stream(logs)
                                .skip(1)
                                .filter(Double::isFinite)
                                .average()
                                .orElse(logs[0]))
                / 2;
    }
}
