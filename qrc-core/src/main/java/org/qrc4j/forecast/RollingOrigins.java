package org.qrc4j.forecast;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.experiment.Progress;
import org.qrc4j.statistics.Estimate;

/// A model's forecasts from every origin among the last rows before the test, each made from earlier rows alone.
final class RollingOrigins {
    /// Even the furthest step must be judged on this many rows.
    private static final int FEWEST = 10;

    /// How sure it must be that a gain is no chance.
    private static final double CONFIDENCE = 0.9;

    final TunedCandidate fit;

    /// The rows from the first origin on.
    final double[] truths;

    /// Per step ahead and row, the forecast that was made for it; NaN if there was none.
    final double[][] forecasts;

    /// How many of those rows come before the last cut, and so chose no setting.
    private final int untuned;

    /// Fits to the rows of `window` before each of the `cuts`, and forecasts from there to the next.
    RollingOrigins(TunedCandidate fit, Forecaster settings, Series window, int washout, int... cuts) {
        this.fit = fit;
        int first = cuts[0];
        untuned = cuts[cuts.length - 1] - first;
        truths = IntStream.range(first, window.rows())
                .mapToDouble(window::target)
                .toArray();
        forecasts = new double[settings.horizon()][truths.length];
        Arrays.stream(forecasts).forEach(step -> Arrays.fill(step, Double.NaN));
        for (int i = 0; i < cuts.length; i++) {
            int end = i + 1 == cuts.length
                    ? window.rows()
                    : Math.min(window.rows(), cuts[i + 1] + settings.horizon() - 1);
            var _ = new Backtest(
                    Contender.RESERVOIR,
                    fit,
                    settings,
                    window.rows(0, end),
                    washout,
                    cuts[i],
                    Progress.NONE,
                    (row, step, forecast, _) -> forecasts[step - 1][row - first] = forecast);
        }
    }

    /// Whether its squared errors are clearly below those of `simpler`.
    ///
    /// @param rounding a squared error that cannot be told from none
    boolean beats(RollingOrigins simpler, double rounding) {
        double[] gains = gains(simpler, rounding);
        // Forecasts that overlap in time have related errors.
        Estimate gain = Estimate.ofBlocks(gains, Math.clamp(gains.length / forecasts.length, 5, 1000));
        return IntStream.range(0, forecasts.length)
                        .allMatch(h -> Arrays.stream(squares(h, rounding))
                                        .filter(Double::isFinite)
                                        .count()
                                >= FEWEST)
                && gain.mean()
                        > new TDistribution(Math.max(1, gain.n() - 1)).inverseCumulativeProbability(CONFIDENCE)
                                * gain.standardError()
                // The best of many settings can win by chance on the rows that chose it.
                && Vectors.mean(Arrays.copyOf(gains, untuned)) > 0;
    }

    /// Per row, by how much its squared errors are below those of `simpler`. All steps are judged together, so that
    /// none follows another rule than its neighbours, and the first counts as much as all others.
    private double[] gains(RollingOrigins simpler, double rounding) {
        double[] gains = new double[truths.length];
        for (int h = 0; h < forecasts.length; h++) {
            double[] own = squares(h, rounding);
            double[] other = simpler.squares(h, rounding);
            int[] rows = IntStream.range(0, own.length)
                    .filter(k -> !Double.isNaN(own[k] + other[k]))
                    .toArray();

            double scale =
                    Arrays.stream(rows).mapToDouble(k -> own[k] + other[k]).sum() * (h == 0 ? 1 : forecasts.length - 1);
            for (int k : rows) {
                gains[k] += (other[k] - own[k]) / scale;
            }
        }
        return gains;
    }

    private double[] squares(int h, double rounding) {
        return IntStream.range(0, truths.length)
                .mapToDouble(k -> Math.max(rounding, Math.pow(truths[k] - forecasts[h][k], 2)))
                .toArray();
    }
}
