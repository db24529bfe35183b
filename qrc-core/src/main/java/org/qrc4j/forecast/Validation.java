package org.qrc4j.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;

/// The ridge that a candidate should use for one step ahead, judged on the validation rows.
///
/// @param error the mean squared error with it; NaN if no row could be scored
record Validation(double ridge, double error) {
    /// One per step.
    static List<Validation> of(
            Candidate candidate, Series window, Parts parts, List<Integer> steps, Accuracy accuracy) {
        try (var feed = new SeriesRun(candidate, accuracy)) {
            Regression regression = candidate.train(feed, window, parts.washout(), parts.validation(), steps, _ -> {});
            // Origin k is the row before the validation row k.
            double[] levels = new double[parts.test() - parts.validation()];
            double[][] expected = new double[levels.length][];
            Matrix features = Matrix.ofRows(levels.length, candidate.features() + 1, k -> {
                double[] x = Arrays.copyOf(feed.features(), candidate.features() + 1);
                x[candidate.features()] = 1;
                levels[k] = feed.level();
                expected[k] = feed.expected(steps.getLast());
                feed.step(window.values().row(parts.validation() + k));
                return x;
            });
            List<Validation> choices = new ArrayList<>();
            for (int step : steps) {
                int t = choices.size();
                Matrix answers = features.times(Matrix.ofRows(
                                Regression.RIDGES.size(),
                                features.columns(),
                                r -> regression.weights(t, Regression.RIDGES.get(r)))
                        .transpose());
                // Of equal errors, or none, the largest ridge is the safest.
                choices.add(IntStream.range(0, answers.columns())
                        .mapToObj(r -> new Validation(
                                Regression.RIDGES.get(r),
                                IntStream.rangeClosed(0, levels.length - step)
                                        .mapToDouble(k -> window.target(parts.validation() + k + step - 1)
                                                - feed.targetScaling()
                                                        .forecast(answers.get(k, r), expected[k][step - 1], levels[k]))
                                        .filter(error -> !Double.isNaN(error))
                                        .map(error -> error * error)
                                        .average()
                                        .orElse(Double.NaN)))
                        .reduce((a, b) -> a.error < b.error ? a : b)
                        .orElseThrow());
            }
            return choices;
        }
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
