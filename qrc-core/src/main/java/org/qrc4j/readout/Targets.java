package org.qrc4j.readout;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;

/// What a readout should give: one column per target, each defined from its own first row on. Entries are worked out
/// when they are asked for, so many targets over many rows take no memory.
public final class Targets {
    private final int rows;
    private final List<Integer> firstRows;
    private final int[] first;
    private final Matrix.Entries entries;

    /// @param entries is asked only from a target's first row on
    public Targets(int rows, List<Integer> firstRows, Matrix.Entries entries) {
        this.rows = rows;
        this.firstRows = List.copyOf(firstRows);
        first = firstRows.stream().mapToInt(Integer::intValue).toArray();
        this.entries = entries;
    }

    public Targets(Matrix values, List<Integer> firstRows) {
        this(values.rows(), firstRows, values::get);
        Require.that(
                firstRows.size() == values.columns(), "the number of first rows", "one per target", firstRows.size());
    }

    /// Targets that every row has.
    public static Targets of(Matrix values) {
        return new Targets(values, Collections.nCopies(values.columns(), 0));
    }

    public int count() {
        return firstRows.size();
    }

    public List<Integer> firstRows() {
        return firstRows;
    }

    /// All rows, with 0 before a target's first.
    public Matrix values() {
        return rows(0, rows);
    }

    /// The rows from `from` up to, but without, `to`.
    public Matrix rows(int from, int to) {
        Objects.checkFromToIndex(from, to, rows);

        return Matrix.of(to - from, count(), (k, t) -> from + k < first[t] ? 0 : entries.at(from + k, t));
    }

    /// Without the first `skipped` rows.
    public Targets after(int skipped) {
        return skipped == 0
                ? this
                : new Targets(
                        rows - skipped,
                        firstRows.stream()
                                .map(row -> Math.max(0, row - skipped))
                                .toList(),
                        (k, t) -> entries.at(k + skipped, t));
    }

    /// The targets by their first row, latest first, once it is sure that each has a row before `end`.
    SortedMap<Integer, int[]> byFirstRow(int end) {
        int latest = Collections.max(firstRows);
        Require.that(latest < end, "train", "above " + latest + ", the first row that has every target", end);
        SortedMap<Integer, int[]> groups = new TreeMap<>(Comparator.reverseOrder());
        for (int t = 0; t < first.length; t++) {
            int[] earlier = groups.getOrDefault(first[t], new int[0]);
            int[] group = Arrays.copyOf(earlier, earlier.length + 1);
            group[earlier.length] = t;
            groups.put(first[t], group);
        }
        return groups;
    }
}
