package org.qrc4j.io.series;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.disk.NpyReader;

/// A table of the inputs or the targets of a user's task. It is found as a series is, but its rows stay as they come.
public final class DataTable {
    private static final Hints HINTS = Hints.NONE.withGaps(List.of("none"));

    private final Path file;
    private final Source source;
    private final Outline outline;

    public DataTable(Path file) {
        this.file = file;
        source = Source.of(file, Hints.NONE, 0);
        outline = new Outline(file, source, null);
    }

    /// The file as an array, if it is named as one.
    public static Optional<NpyReader> array(Path file) {
        try {
            return NpyReader.isNamed(file.toString()) ? Optional.of(NpyReader.openArray(file, 0)) : Optional.empty();
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
    }

    /// The columns with these names or positions from 1.
    public List<Integer> find(List<String> names) {
        return names.stream().map(name -> Columns.find(outline, name)).toList();
    }

    /// The columns that are not `taken`, and that neither tell the time nor number the rows.
    ///
    /// @param words whether they may hold text
    public List<Integer> others(List<Integer> taken, boolean words) {
        return IntStream.range(0, outline.kinds.size())
                .filter(c -> outline.kinds.get(c) == Cell.NUMBER || (words && outline.kinds.get(c) == Cell.TEXT))
                .filter(c -> !taken.contains(c) && !tellsTime(c))
                .boxed()
                .toList();
    }

    private boolean tellsTime(int column) {
        if (outline.header == null || outline.kinds.size() == 1) {
            return false;
        }
        TimeColumns time = TimeColumns.of(outline);
        return TimeColumns.counts(outline, column)
                || (time.columns().contains(column)
                        && (time.kind() == TimeColumns.TimeKind.DATE || time.kind() == TimeColumns.TimeKind.PARTS));
    }

    private Body body(List<Integer> columns) {
        List<Integer> numeric = Columns.numeric(outline);
        return new Body(
                new Rows(file, source, outline, numeric.containsAll(columns) ? columns : numeric, -1), columns, HINTS);
    }

    /// Rows × `columns`, with no gap.
    public Matrix numbers(List<Integer> columns) {
        Body body = body(columns);
        // Here, since a series' own message would name options that only a forecast has.
        for (int column : columns) {
            IntStream.range(0, body.size())
                    .filter(k -> Cell.of(body.column(column).get(k)) == Cell.TEXT)
                    .findFirst()
                    .ifPresent(k -> {
                        throw body.mistake(
                                k,
                                Cell.quoted(body.column(column).get(k)) + " in column "
                                        + Cell.quoted(outline.name(column)) + " is not a number; correct it");
                    });
        }
        List<NumberColumn> read = columns.stream()
                .map(c -> new NumberColumn(body, c, outline.name(c), HINTS))
                .toList();
        return Matrix.of(body.size(), columns.size(), (k, j) -> {
            if (Double.isNaN(read.get(j).values[k])) {
                throw missing(body, k, columns.get(j));
            }
            return read.get(j).values[k];
        });
    }

    /// A class per row. Numbers have one spelling each.
    public List<String> labels(int column) {
        if (outline.kinds.get(column) == Cell.NUMBER) {
            return labels(numbers(List.of(column)).column(0));
        }
        Body body = body(List.of(column));
        int gap = body.column(column).indexOf("");
        if (gap >= 0) {
            throw missing(body, gap, column);
        }
        return body.column(column);
    }

    public static List<String> labels(double[] numbers) {
        return Arrays.stream(numbers)
                .mapToObj(x -> BigDecimal.valueOf(x).stripTrailingZeros().toPlainString())
                .toList();
    }

    /// The classes of a file that has only a word on each line, and so no table of numbers; else nothing. A first line
    /// that no other repeats is its heading.
    public static Optional<List<String>> words(Path file) {
        Source source = Source.of(file, Hints.NONE, 1);
        if (source.sample().stream().flatMap(line -> line.cells().stream()).anyMatch(NumberColumn::isNumber)) {
            return Optional.empty();
        }
        List<String> words = new ArrayList<>();
        source.scanner().scan(Series.MAX_ROWS, line -> {
            if (!line.comment()) {
                words.add(String.join(" ", line.cells()));
            }
        });
        return Optional.of(
                !words.isEmpty() && words.lastIndexOf(words.getFirst()) == 0 ? words.subList(1, words.size()) : words);
    }

    private InputException missing(Body body, int row, int column) {
        return body.mistake(
                row,
                Cell.quoted(outline.name(column))
                        + " has no value here, and a task can have no gap; fill it in, or remove the row");
    }
}
