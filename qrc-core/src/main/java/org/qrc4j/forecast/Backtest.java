package org.qrc4j.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.qrc4j.Names;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Progress;

/// Fits a model to the rows before a cut, and forecasts the rows after it from every origin.
final class Backtest {
    /// A closed loop costs a step per row ahead, so it runs from evenly spaced origins, at most this many.
    private static final int LOOPS = 500;

    /// Hears of one forecast for a row that has a value.
    interface ForecastListener {
        /// `level` is the latest value when the forecast was made.
        void heard(int row, int step, double forecast, double level);
    }

    final ForecastReadout rule;
    final Snapshot end;
    final Skill skill;

    /// The rows after the cut that were set aside as outliers.
    final List<Integer> setAside = new ArrayList<>();

    /// Runs over all of `series`.
    Backtest(
            Contender contender,
            TunedCandidate fit,
            Forecaster settings,
            Series series,
            int washout,
            int cut,
            Progress progress,
            ForecastListener listener) {
        String stage = "testing " + Names.of(contender);
        IntConsumer report = row -> progress.update(stage, row + 1L, series.rows());
        Candidate candidate = fit.candidate();
        List<Integer> steps = settings.readoutSteps();
        try (var feed = new SeriesRun(candidate, Accuracy.STANDARD)) {
            Regression regression =
                    candidate.train(feed, series, fit.ridges().isEmpty() ? cut : washout, cut, steps, report);
            int size = candidate.features() + 1;
            rule = new ForecastReadout(
                    candidate.scalings(),
                    settings.method(),
                    settings.horizon(),
                    fit.ridges().isEmpty()
                            ? Matrix.zero(steps.size(), size)
                            : Matrix.ofRows(
                                    steps.size(),
                                    size,
                                    t -> regression.weights(t, fit.ridges().get(t))));
            var predictor = new Predictor(feed, rule);
            int rows = series.rows() - cut;
            int stride = settings.method() == Method.DIRECT ? 1 : Math.ceilDiv(rows, LOOPS);
            double[] sums = new double[settings.horizon()];
            int[] counts = new int[settings.horizon()];
            double[] predictions = new double[rows];
            double outside = 0;
            for (int k = 0; k < rows; k++) {
                double[] forecast = k % stride == 0 ? predictor.forecast() : new double[] {predictor.next()};
                predictions[k] = forecast[0];
                for (int h = 0; h < Math.min(forecast.length, rows - k); h++) {
                    double error = series.target(cut + k + h) - forecast[h];
                    if (!Double.isNaN(error + feed.level())) {
                        sums[h] += error * error;
                        counts[h]++;
                        listener.heard(cut + k + h, h + 1, forecast[h], feed.level());
                    }
                }
                long before = feed.outside();
                feed.step(series.values().row(cut + k));
                outside += (double) (feed.outside() - before);
                if (feed.setAside()) {
                    setAside.add(cut + k);
                }
                report.accept(cut + k);
            }
            end = feed.snapshot();
            skill = new Skill(
                    contender,
                    candidate.settings(),
                    candidate.features(),
                    fit.ridges().isEmpty() ? Double.NaN : fit.ridges().getFirst(),
                    contender,
                    IntStream.range(0, sums.length)
                            .mapToObj(h -> sums[h] / counts[h])
                            .toList(),
                    Vectors.variance(IntStream.range(cut, series.rows())
                            .mapToDouble(series::target)
                            .filter(Double::isFinite)
                            .toArray()),
                    Matrix.ofColumn(predictions),
                    predictor.clippedShare(),
                    outside / rows);
        }
    }
}
