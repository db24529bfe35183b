package org.qrc4j.io.series;

import java.util.List;

/// One row of a table, with its cells stripped and without the empty ones at its end.
///
/// @param number its line in the file, counted from 1
/// @param comment whether it began with `#` or `%`, which is no part of its cells
record Line(List<String> cells, long number, boolean comment) {
    /// The cell in this column; empty if the row ends before it.
    public String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /// A row of these fields.
    public static Line of(List<String> fields, long number, boolean comment) {
        List<String> cells = fields.stream()
                .map(field -> field.replace('\u00a0', ' ').strip())
                .toList();
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).isEmpty()) {
            end--;
        }
        return new Line(cells.subList(0, end), number, comment);
    }
}
