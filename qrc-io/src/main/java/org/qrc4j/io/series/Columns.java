package org.qrc4j.io.series;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;

/// Finds the columns that a user names.
final class Columns {
    private Columns() {}

    /// The target: the one that is named, or the only column of numbers that does not tell the time.
    static int target(Outline outline, @Nullable String name, Collection<Integer> others) {
        if (name != null) {
            return find(outline, name);
        }
        List<Integer> candidates = numeric(outline);
        List<Integer> left =
                candidates.stream().filter(c -> !others.contains(c)).toList();
        if (left.size() == 1 || candidates.size() == 1) {
            return (left.isEmpty() ? candidates : left).getFirst();
        }
        throw new InputException("several columns could be the series; choose one with --column, from "
                + list(outline, left.isEmpty() ? candidates : left));
    }

    static List<Integer> numeric(Outline outline) {
        return IntStream.range(0, outline.kinds.size())
                .filter(c -> outline.kinds.get(c) == Cell.NUMBER)
                .boxed()
                .toList();
    }

    /// By name, in any letter case, or by position from 1.
    static int find(Outline outline, String name) {
        List<Integer> all = IntStream.range(0, outline.kinds.size()).boxed().toList();
        List<Integer> exact =
                all.stream().filter(c -> outline.name(c).equals(name.strip())).toList();
        List<Integer> named = exact.isEmpty()
                ? all.stream().filter(c -> Outline.same(outline.name(c), name)).toList()
                : exact;
        List<Integer> found = all.stream()
                .filter(c -> named.contains(c) || name.strip().equals(Integer.toString(c + 1)))
                .toList();
        if (found.size() > 1) {
            throw new InputException(Cell.quoted(name) + " could mean " + list(outline, found)
                    + "; give a position that is no column's name, or rename one");
        }
        if (found.isEmpty()) {
            throw new InputException("there is no column " + Cell.quoted(name)
                    + (outline.header == null ? ", and the file has no header" : "") + "; choose from "
                    + list(outline, all));
        }
        return found.getFirst();
    }

    private static String list(Outline outline, List<Integer> columns) {
        return columns.stream()
                        .limit(30)
                        .map(c -> (c + 1) + (outline.header == null ? "" : " " + Cell.quoted(outline.name(c))))
                        .collect(Collectors.joining(", "))
                + (columns.size() > 30 ? ", ..." : "");
    }
}
