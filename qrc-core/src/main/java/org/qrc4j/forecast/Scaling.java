package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.seasonal.Filter;
import org.qrc4j.seasonal.Sarima;

/// How one column is fed to a model: as the errors of a classical model, with their training range put on [0.1, 0.9].
///
/// @param base that model. The simplest leave the levels or the changes, and a readout corrects its forecasts
/// @param jump a value that leaps further from the one before it may be an outlier; infinite if none can
/// @param nonNegative whether the column cannot go below 0, as a count or an intensity cannot
public record Scaling(Sarima base, double low, double high, double jump, boolean nonNegative) implements Serializable {
    private static final double MARGIN = 0.1;
    /// A column trends if more than this share of its validation rows lie outside the training range.
    private static final double TRENDING = 0.02;

    public Scaling {
        Require.positive("the training range", high - low);
    }

    /// From the training rows.
    static Scaling of(Series series, int column, Parts parts, Sarima base, double jump) {
        int end = parts.validation();
        var levels = known(series, column, 0, end).summaryStatistics();
        if (!(levels.getMax() - levels.getMin() > 1 / Series.LARGEST)) {
            throw new InputException("column \"" + series.names().get(column) + "\" is "
                    + (levels.getCount() == 0 ? "empty" : "constant, at " + levels.getMax() + ",")
                    + " over the training rows (the first " + end + "), so there is nothing to learn from it;"
                    + " choose another column");
        }
        if (base.factors().isEmpty()) {
            return new Scaling(base, levels.getMin(), levels.getMax(), jump, levels.getMin() >= 0);
        }
        var filter = new Filter(base);
        var errors = IntStream.range(0, end)
                .mapToDouble(k -> filter.step(base.transformed(series.values().get(k, column))))
                .filter(Double::isFinite)
                .summaryStatistics();
        // A gap feeds the error 0, which thus belongs to the range. Rounding is not to be blown up into a signal.
        double least = 1e-9 * (base.transformed(levels.getMax()) - base.transformed(levels.getMin()));
        // A trend may cross 0, unless the series has been there and has not.
        return new Scaling(
                base,
                Math.min(0, errors.getMin()),
                Math.max(least, errors.getMax()),
                jump,
                levels.getMin() == 0 || (levels.getMin() > 0 && (base.logarithms() || !trends(series, column, parts))));
    }

    static boolean trends(Series series, int column, Parts parts) {
        Scaling levels = of(series, column, parts, Sarima.NONE, Double.POSITIVE_INFINITY);
        return known(series, column, parts.validation(), parts.test())
                        .map(x -> x < levels.low || x > levels.high ? 1 : 0)
                        .average()
                        .orElse(0)
                > TRENDING;
    }

    private static DoubleStream known(Series series, int column, int from, int to) {
        return IntStream.range(from, to)
                .mapToDouble(k -> series.values().get(k, column))
                .filter(x -> !Double.isNaN(x));
    }

    /// Whether the values are fed as they are.
    public boolean levels() {
        return base.factors().isEmpty();
    }

    double span() {
        return high - low;
    }

    boolean holds(double fed) {
        return !(fed < low || fed > high);
    }

    /// Linear, and so outside [0, 1] for values far outside the training range.
    double scaled(double fed) {
        return Double.isNaN(fed) ? 0.5 : MARGIN + (1 - 2 * MARGIN) * (fed - low) / span();
    }

    /// The least that can be forecast, if the latest value is `level`.
    double floor(double level) {
        return nonNegative && level >= 0 ? 0 : Double.NEGATIVE_INFINITY;
    }

    /// The forecast that a readout's `answer` stands for, if the base expects `expected`.
    double forecast(double answer, double expected, double level) {
        return Math.max(floor(level), base.restored(anchor(expected) + span() * answer));
    }

    /// The answer that would have given `value`.
    double answer(double value, double expected) {
        return (base.transformed(value) - anchor(expected)) / span();
    }

    private double anchor(double expected) {
        return levels() ? (low + high) / 2 : expected;
    }

    /// Into [0, 1], for a model that takes no more. The training range stays as it is, and the rest is compressed
    /// smoothly: no two values become one, as they would by clipping.
    static double bounded(double scaled) {
        double inside = Math.clamp(scaled, MARGIN, 1 - MARGIN);
        double excess = scaled - inside;
        return Math.clamp(inside + excess / (1 + Math.abs(excess) / MARGIN), 0, 1);
    }
}
