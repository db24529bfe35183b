package org.qrc4j.io.series;

import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.qrc4j.forecast.Series;

/// Where a series ended, so that a later file can be joined to it.
///
/// @param rows how many it had
/// @param fingerprint a hash of its target, by which a file without dates is seen to repeat it
/// @param time that of its last row, in microseconds from 1970; null without dates
/// @param zone the zone in which that is shown, if it counts in UTC; null if it is a clock's own reading
/// @param clock null unless its dates were regular
/// @param gaps the further codes for a missing value that the user named
/// @param tail by which a file without dates is seen to overlap it
public record SeriesEnd(
        long rows,
        long fingerprint,
        @Nullable Long time,
        @Nullable ZoneId zone,
        @Nullable Clock clock,
        Hints.DateOrder order,
        List<String> gaps,
        Tail tail) {
    static long fingerprint(long before, Series series) {
        long hash = before;
        for (int k = 0; k < series.rows(); k++) {
            hash = Long.rotateLeft(hash ^ Double.doubleToLongBits(series.target(k)), 29) * 0x9E3779B97F4A7C15L + 1;
        }
        return hash;
    }

    /// The date of the row `step` after the last, in ISO 8601; empty if it cannot be told.
    public String dateAfter(int step) {
        return time == null || clock == null ? "" : Dates.text(clock.after(time, step), zone);
    }
}
