package org.qrc4j.seasonal;

import java.io.Serializable;
import java.util.List;
import org.qrc4j.Require;

/// What is known of a series' seasons before it is looked at.
///
/// @param periods in rows, the shortest first
/// @param fixed whether exactly these are to be used. Otherwise they are only tried, beside those that the rows show
public record Seasons(List<Integer> periods, boolean fixed) implements Serializable {
    /// The longest season, in rows.
    public static final int LONGEST = 20_000;

    /// Leaves it to the rows.
    public static final Seasons UNKNOWN = new Seasons(List.of(), false);

    public Seasons {
        periods = periods.stream().distinct().sorted().toList();
        periods.forEach(period -> Require.between("a season", period, 2, LONGEST));
        Require.that(!fixed || periods.size() <= 2, "the number of seasons", "at most 2", periods.size());
    }

    /// Exactly these, or none.
    public static Seasons of(Integer... periods) {
        return new Seasons(List.of(periods), true);
    }
}
