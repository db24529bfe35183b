package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Require;

/// How one column is fed to a model: as it is or as its changes, with the training range put on [0.1, 0.9].
public record Scaling(boolean differenced, double low, double high) implements Serializable {
    private static final double MARGIN = 0.1;
    /// A column trends if more than this share of its validation rows lie outside the training range.
    private static final double TRENDING = 0.02;

    public Scaling {
        Require.positive("the training range", high - low);
    }

    /// From the rows before `end`. A gap repeats the value before it.
    static Scaling of(Series series, int column, int end, boolean differenced) {
        var levels = known(series, column, 0, end).summaryStatistics();
        if (!(levels.getMax() - levels.getMin() > 1 / Series.LARGEST)) {
            throw new InputException("column \"" + series.names().get(column) + "\" is "
                    + (levels.getCount() == 0 ? "empty" : "constant, at " + levels.getMax() + ",")
                    + " over the training rows (the first " + end + "), so there is nothing to learn from it;"
                    + " choose another column");
        }
        if (!differenced) {
            return new Scaling(false, levels.getMin(), levels.getMax());
        }
        double[] known = known(series, column, 0, end).toArray();
        var changes = IntStream.range(1, known.length)
                .mapToDouble(k -> known[k] - known[k - 1])
                .summaryStatistics();
        // A gap feeds the change 0, which thus belongs to the range.
        return new Scaling(true, Math.min(0, changes.getMin()), Math.max(0, changes.getMax()));
    }

    static boolean trends(Series series, int column, Parts parts) {
        Scaling levels = of(series, column, parts.validation(), false);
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

    double span() {
        return high - low;
    }

    /// What is fed for `value` after `before`, in the data's units; NaN if that is not known yet.
    double fed(double value, double before) {
        return differenced ? value - before : value;
    }

    boolean holds(double fed) {
        return !(fed < low || fed > high);
    }

    /// Linear, and so outside [0, 1] for values far outside the training range.
    double scaled(double fed) {
        return Double.isNaN(fed) ? 0.5 : MARGIN + (1 - 2 * MARGIN) * (fed - low) / span();
    }

    /// Whether the level has never been negative, as that of a count or an intensity cannot be.
    boolean keepsSign(double level) {
        return !differenced && low >= 0 && level >= 0;
    }

    /// The forecast that a readout's `answer` stands for, if the latest value is `level`.
    double forecast(double answer, double level) {
        double value = anchor(level) + span() * answer;
        return keepsSign(level) ? Math.max(0, value) : value;
    }

    /// What a readout's answer is added to, if the latest value is `level`.
    double anchor(double level) {
        return differenced ? level : (low + high) / 2;
    }

    /// Into [0, 1], for a model that takes no more. The training range stays as it is, and the rest is compressed
    /// smoothly: no two values become one, as they would by clipping.
    static double bounded(double scaled) {
        double inside = Math.clamp(scaled, MARGIN, 1 - MARGIN);
        double excess = scaled - inside;
        return Math.clamp(inside + excess / (1 + Math.abs(excess) / MARGIN), 0, 1);
    }
}
