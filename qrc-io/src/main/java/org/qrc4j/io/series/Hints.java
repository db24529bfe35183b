package org.qrc4j.io.series;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the user has said about a file. Null leaves a matter to be found out.
///
/// @param column the target, by name or by position from 1
/// @param inputs further columns to feed
/// @param where conditions such as `store=2`, which pick one series out of several
/// @param gaps further codes for a missing value
/// @param blankLines what an empty line means in a file of one column
public record Hints(
        @Nullable String column,
        List<String> inputs,
        List<String> where,
        @Nullable Character separator,
        @Nullable Character decimal,
        List<String> gaps,
        @Nullable DateOrder dates,
        @Nullable BlankLines blankLines,
        @Nullable String sheet) {
    public static final Hints NONE = new Hints(null, List.of(), List.of(), null, null, List.of(), null, null, null);

    /// How to read a date such as 01/02/03.
    public enum DateOrder {
        MDY,
        DMY,
        YMD,
        /// Take the rows as they come.
        NONE
    }

    /// What an empty line is.
    public enum BlankLines {
        GAP,
        SKIP
    }

    Hints withGaps(List<String> value) {
        return new Hints(column, inputs, where, separator, decimal, value, dates, blankLines, sheet);
    }
}
