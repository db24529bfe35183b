package org.qrc4j.forecast;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.qrc4j.Names;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.experiment.Progress;

/// Fits a candidate to the rows before a cut, and forecasts the rows after it from every origin.
final class Backtest {
    /// A closed loop costs a step per row ahead, so it runs from evenly spaced origins, at most this many.
    private static final int LOOPS = 500;

    /// Hears of one forecast's error, truth minus forecast.
    interface Listener {
        void missed(int step, double error);
    }

    final Rule rule;
    final Snapshot end;
    final Skill skill;

    /// Runs over all of `series`.
    ///
    /// @param choices one per readout
    Backtest(
            Contender contender,
            Candidate candidate,
            List<Validation> choices,
            Forecaster settings,
            Series series,
            int washout,
            int cut,
            Progress progress,
            Listener listener) {
        String stage = "testing " + Names.of(contender);
        IntConsumer report = row -> progress.update(stage, row + 1L, series.rows());
        try (var feed = new Feed(candidate.machine(), candidate.scalings())) {
            Regression regression = candidate.train(feed, series, washout, cut, settings.readoutSteps(), report);
            rule = new Rule(
                    candidate.scalings(),
                    settings.method(),
                    settings.horizon(),
                    Matrix.ofRows(
                            choices.size(),
                            candidate.features() + 1,
                            t -> regression.weights(t, choices.get(t).ridge())),
                    choices.stream().map(Validation::persistent).toList());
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
                    if (!Double.isNaN(error)) {
                        sums[h] += error * error;
                        counts[h]++;
                        listener.missed(h + 1, error);
                    }
                }
                long before = feed.outside();
                feed.step(series.values().row(cut + k));
                outside += (double) (feed.outside() - before);
                report.accept(cut + k);
            }
            end = feed.snapshot();
            skill = new Skill(
                    contender,
                    candidate.settings(),
                    candidate.features(),
                    choices.getFirst().ridge(),
                    IntStream.rangeClosed(1, settings.horizon())
                            .filter(step -> choices.get(Math.min(step, choices.size()) - 1)
                                    .persistent())
                            .boxed()
                            .toList(),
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
