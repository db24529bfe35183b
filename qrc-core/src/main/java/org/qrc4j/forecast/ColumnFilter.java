package org.qrc4j.forecast;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.qrc4j.seasonal.Filter;

/// One column on its way into a machine. A gap is filled by the base's forecast, or among levels by the value before
/// it.
final class ColumnFilter {
    /// The share of a leap that is remembered after a row.
    private static final double FADING = 0.99;

    final Scaling scaling;
    final Filter filter;

    /// The latest known value; NaN before the first.
    double latest = Double.NaN;

    /// Whether the latest row was set aside as an outlier.
    boolean setAside;

    private double recentLeap;

    ColumnFilter(Scaling scaling) {
        this.scaling = scaling;
        filter = new Filter(scaling.base());
    }

    /// What is fed for `value`, before scaling; NaN if that is not known yet.
    double step(double value) {
        // Only the first of several leaps is set aside, so a new level or a wilder regime is followed from its second
        // row.
        double leap = Math.abs(value - latest);
        setAside = leap > Math.max(scaling.jump(), Outliers.FAR * recentLeap);
        recentLeap = leap > FADING * recentLeap ? leap : FADING * recentLeap;
        if (Double.isNaN(value) || setAside) {
            var _ = filter.step(Double.NaN);
            return scaling.levels() || Double.isNaN(latest) ? latest : 0;
        }
        latest = value;
        return filter.step(scaling.base().transformed(value));
    }

    static int stateSize(Scaling scaling) {
        return 1 + scaling.base().stateSize();
    }

    DoubleStream state() {
        return DoubleStream.concat(DoubleStream.of(recentLeap), Arrays.stream(filter.state()));
    }

    void restore(double value, DoubleBuffer state) {
        latest = value;
        recentLeap = state.get();
        double[] own = new double[scaling.base().stateSize()];
        state.get(own);
        filter.restore(own);
    }
}
