package org.qrc4j.readout;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;

/// What a readout should give: one column per target, each defined from its own first row on.
public record Targets(Matrix values, List<Integer> firstRows) {
    public Targets {
        firstRows = List.copyOf(firstRows);
        Require.that(
                firstRows.size() == values.columns(), "the number of first rows", "one per target", firstRows.size());
    }

    /// Targets that every row has.
    public static Targets of(Matrix values) {
        return new Targets(values, Collections.nCopies(values.columns(), 0));
    }

    public int count() {
        return values.columns();
    }

    /// Without the first `rows` rows.
    public Targets after(int rows) {
        return new Targets(
                values.rows(rows, values.rows()),
                firstRows.stream().map(first -> Math.max(0, first - rows)).toList());
    }

    /// The targets by their first row, latest first, once it is sure that each has a row before `end`.
    SortedMap<Integer, int[]> byFirstRow(int end) {
        int latest = Collections.max(firstRows);
        Require.that(latest < end, "train", "above " + latest + ", the first row that has every target", end);
        SortedMap<Integer, int[]> groups = new TreeMap<>(Comparator.reverseOrder());
        for (int first : firstRows) {
            groups.computeIfAbsent(
                    first,
                    _ -> IntStream.range(0, count())
                            .filter(t -> firstRows.get(t) == first)
                            .toArray());
        }
        return groups;
    }
}
