package org.qrc4j.io.series;

import java.util.regex.Pattern;

/// What a cell holds, as far as the cell alone can tell.
enum Cell {
    NUMBER,
    DATE,
    GAP,
    TEXT;

    private static final Pattern GAPS = Pattern.compile(
            Delimited.SPREADSHEET_ERROR + "|(?i)-?nan|<?n[/.]?a\\.?>?|nd|null|none|missing|[.?*\u2013\u2014-]*");

    static Cell of(String cell) {
        if (NumberColumn.isNumber(cell)) {
            return NUMBER;
        }
        return isGap(cell) ? GAP : Dates.isDate(cell) ? DATE : TEXT;
    }

    static boolean isGap(String cell) {
        return GAPS.matcher(cell).matches();
    }

    /// For a message.
    static String quoted(String cell) {
        String shown = cell.replaceAll("\\p{Cc}", "?");
        return "\"" + (shown.length() <= 60 ? shown : shown.substring(0, 57) + "...") + "\"";
    }

    /// For a command that the user may paste into a shell, where it stays text.
    static String argument(String text) {
        String shown = text.replaceAll("\\p{Cc}", "?");
        return shown.matches("[\\w.=-]+") ? shown : "'" + shown.replace("'", "'\\''") + "'";
    }
}
