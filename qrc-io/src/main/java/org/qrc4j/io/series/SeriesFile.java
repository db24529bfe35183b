package org.qrc4j.io.series;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.forecast.Series;

/// A series as read from a file.
///
/// @param dates one per row, in ISO 8601; empty if the file has none
/// @param notes what was read, and what was made of it
public record SeriesFile(Series series, List<String> dates, SeriesEnd ending, List<String> notes) {
    public static SeriesFile read(Path file, Hints hints) {
        return read(file, hints, List.of(), null);
    }

    /// The rows that come after `earlier`, a series of these `columns`.
    public static SeriesFile readAfter(Path file, Hints hints, List<String> columns, SeriesEnd earlier) {
        return read(
                file,
                hints.withGaps(Stream.concat(earlier.gaps().stream(), hints.gaps().stream())
                        .distinct()
                        .toList()),
                columns,
                earlier);
    }

    private static SeriesFile read(Path file, Hints given, List<String> expected, @Nullable SeriesEnd earlier) {
        Source source = Source.of(file, given, 0);
        String wanted = given.column() == null && !expected.isEmpty() ? expected.getLast() : given.column();
        var outline = new Outline(file, source, wanted);
        return WideTable.joined(file, source, outline, wanted)
                .map(joined -> read(file, joined, new Outline(file, joined, wanted), given, expected, earlier))
                .orElseGet(() -> read(file, source, outline, given, expected, earlier));
    }

    private static SeriesFile read(
            Path file,
            Source source,
            Outline outline,
            Hints given,
            List<String> expected,
            @Nullable SeriesEnd earlier) {
        TimeColumns found = TimeColumns.of(outline);
        List<Integer> columns;
        try {
            columns = columns(outline, found, given, expected);
        } catch (InputException e) {
            throw e.at(file.toString());
        }
        boolean ignored = given.dates() == Hints.DateOrder.NONE
                || (found.columns().size() == 1 && found.columns().contains(columns.getLast()));
        TimeColumns time = ignored ? new TimeColumns(TimeColumns.TimeKind.NONE, List.of()) : found;
        // Dates mark the rows even where they are not to order them.
        var body = new Body(
                new Rows(file, source, outline, columns, found.marker(outline)),
                Stream.concat(columns.stream(), time.columns().stream()).toList(),
                given);
        List<NumberColumn> numbers = columns.stream()
                .map(c -> new NumberColumn(body, c, outline.name(c), given))
                .toList();
        if (earlier == null && Arrays.stream(numbers.getLast().values).allMatch(Double::isNaN)) {
            throw new InputException("column " + Cell.quoted(outline.name(columns.getLast()))
                            + " holds no value; choose another with --column")
                    .at(file.toString());
        }
        var timeline = new Timeline(body, numbers.getLast().values, time, given.dates(), earlier);

        var series = new Series(
                columns.stream().map(outline::name).toList(),
                Matrix.of(
                        timeline.rows.length,
                        columns.size(),
                        (k, c) -> timeline.rows[k] == Timeline.MISSING
                                ? Double.NaN
                                : numbers.get(c).values[timeline.rows[k]]));
        List<String> dates = Arrays.stream(timeline.times)
                .mapToObj(micros -> Dates.text(micros, timeline.zone))
                .toList();
        List<String> notes = new ArrayList<>(timeline.notes);
        if (earlier != null && (earlier.time() == null || timeline.order == Hints.DateOrder.NONE)) {
            int seen = repeats(series, earlier)
                    ? (int) earlier.rows()
                    : earlier.tail().seen(series, timeline.counts, earlier.rows());
            long missing = earlier.tail().missing(timeline.counts);
            if (seen > 0) {
                notes.add("Left out: the first " + seen + " rows, which the model has seen.");
                dates = dates.subList(Math.min(dates.size(), seen), dates.size());
                series = series.rows(seen, series.rows());
            } else if (missing > 0) {
                Require.that(
                        missing <= Series.MAX_ROWS,
                        "the number of steps since the model's last row",
                        "at most " + Series.MAX_ROWS,
                        missing);
                notes.add(
                        missing + " steps since the model's last row have no row in the file; they are kept as gaps.");
                series = new Series(
                        series.names(),
                        Matrix.of((int) missing, columns.size(), (_, _) -> Double.NaN)
                                .above(series.values()));
            }
        }
        notes.addAll(0, Reading.notes(file, source, outline, body, numbers, series, dates));
        return new SeriesFile(series, dates, ending(series, timeline, given, earlier), notes);
    }

    private static boolean repeats(Series series, SeriesEnd earlier) {
        return series.rows() >= earlier.rows()
                && SeriesEnd.fingerprint(0, series.rows(0, (int) earlier.rows())) == earlier.fingerprint();
    }

    private static SeriesEnd ending(Series series, Timeline timeline, Hints hints, @Nullable SeriesEnd earlier) {
        if (earlier != null && series.rows() == 0) {
            return earlier;
        }
        return new SeriesEnd(
                series.rows() + (earlier == null ? 0 : earlier.rows()),
                SeriesEnd.fingerprint(earlier == null ? 0 : earlier.fingerprint(), series),
                timeline.times.length == 0 ? null : timeline.times[timeline.times.length - 1],
                timeline.zone,
                timeline.clock,
                timeline.order,
                hints.gaps(),
                Tail.of(series, timeline.counts, timeline.countStep, earlier == null ? null : earlier.tail()));
    }

    /// The further inputs, then the target.
    private static List<Integer> columns(Outline outline, TimeColumns time, Hints hints, List<String> expected) {
        List<String> inputs = hints.inputs().isEmpty() && !expected.isEmpty()
                ? expected.subList(0, expected.size() - 1)
                : hints.inputs();
        List<Integer> columns = new ArrayList<>(
                inputs.stream().map(name -> Columns.find(outline, name)).toList());
        List<Integer> others = Stream.of(
                        columns,
                        time.columns(),
                        hints.where().stream()
                                .map(condition ->
                                        Columns.find(outline, condition.split("=", 2)[0]))
                                .toList())
                .flatMap(List::stream)
                .toList();
        String name = hints.column();
        // Where one of the two files has no header, a lone column needs no name.
        if (name == null && !expected.isEmpty()) {
            boolean unnamed = outline.header == null || expected.getLast().matches("column \\d+");
            boolean lone = Columns.numeric(outline).stream()
                            .filter(c -> !others.contains(c))
                            .count()
                    <= 1;
            name = unnamed && lone ? null : expected.getLast();
        }
        columns.add(Columns.target(outline, name, others));
        Require.distinct(
                "the target and the inputs",
                columns.stream().map(c -> "column " + (c + 1)).toList());
        Require.that(
                expected.isEmpty() || columns.size() == expected.size(),
                "the number of inputs",
                "the model's, " + (expected.size() - 1),
                columns.size() - 1);
        return columns;
    }
}
