package org.qrc4j.io.series;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.io.disk.Numbers;

/// The columns that tell when each row is: a date, perhaps with a time of day; year, month and so on; or a count.
record TimeColumns(TimeKind kind, List<Integer> columns) {
    private static final Pattern DATE_NAME = Pattern.compile("(.*-)?(date|datum|fecha|datetime|timestamp|ds)(-.*)?");
    private static final Pattern COUNT_NAME = Pattern.compile(
            "(time|t|step|index|idx|row|sample|year|jahr|period|epoch|unnamed:-0|column-1)(-?[(\\[].*)?|" + DATE_NAME);
    private static final Pattern MIDNIGHT = Pattern.compile("[T ]0?0:00(:00(\\.0+)?)?$");
    private static final List<String> PARTS =
            List.of("year|yr|yyyy|jahr", "month|mon|mo|mm|monat", "day|dy|dd|tag", "hour|hr|hh", "minute");

    enum TimeKind {
        NONE,
        DATE,
        PARTS,
        COUNT,
        /// A count that several rows may share.
        YEAR
    }

    /// Whether a column has the name of a time or a count, and rises from row to row.
    static boolean counts(Outline outline, int column) {
        double[] values = outline.rows.stream()
                .mapToDouble(line ->
                        Numbers.parse(line.cell(column).replace(',', '.')).orElse(Double.NaN))
                .toArray();
        return COUNT_NAME.matcher(Outline.plain(outline.name(column))).matches()
                && IntStream.range(1, values.length).allMatch(k -> values[k] > values[k - 1]);
    }

    static TimeColumns of(Outline outline) {
        List<Line> rows = outline.rows;
        BiPredicate<Integer, Predicate<String>> mostly = (column, test) ->
                10 * rows.stream().filter(line -> test.test(line.cell(column))).count() >= 9L * rows.size();
        Function<String, Optional<Integer>> named = pattern -> IntStream.range(0, outline.kinds.size())
                .filter(c -> Outline.plain(outline.name(c)).matches(pattern))
                .boxed()
                .findFirst();

        Optional<Integer> date = IntStream.range(0, outline.kinds.size())
                .filter(c -> (outline.kinds.get(c) == Cell.DATE)
                        || (DATE_NAME.matcher(Outline.plain(outline.name(c))).matches()
                                && outline.kinds.get(c) == Cell.TEXT)
                        || (c == 0
                                && outline.kinds.size() > 1
                                && mostly.test(c, cell -> cell.matches("\\d{6}|\\d{8}") && Dates.isDate(cell))))
                .boxed()
                .findFirst();
        if (date.isPresent()) {
            int c = date.get();
            // A time of day in a column of its own completes a date that has none.
            Stream<Integer> clocks = IntStream.range(0, outline.kinds.size())
                    .filter(other -> other != c && mostly.test(other, Dates.TIME_OF_DAY.asMatchPredicate()))
                    .boxed();
            boolean bare = rows.stream()
                    .allMatch(line -> !line.cell(c).contains(":")
                            || MIDNIGHT.matcher(line.cell(c)).find());
            return new TimeColumns(
                    TimeKind.DATE,
                    Stream.concat(
                                    Stream.of(c),
                                    Stream.concat(clocks, named.apply(PARTS.get(3)).stream())
                                            .limit(bare ? 1 : 0))
                            .toList());
        }
        List<Integer> parts = PARTS.stream()
                .map(named)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        if (outline.header == null && outline.kinds.size() > 2) {
            // A day or an hour counts only where the parts before it leave rows with the same time.
            List<String> forms = List.of("[12]\\d{3}", "0?[1-9]|1[0-2]", "[0-2]?\\d|3[01]", "[01]?\\d|2[0-3]");
            parts = IntStream.range(0, Math.min(forms.size(), outline.kinds.size() - 1))
                    .takeWhile(c -> mostly.test(c, cell -> cell.matches(forms.get(c)))
                            && (c < 2
                                    || rows.stream()
                                                    .map(line -> line.cells().stream()
                                                            .limit(c)
                                                            .toList())
                                                    .distinct()
                                                    .count()
                                            < rows.size()))
                    .boxed()
                    .toList();
            // They are only a guess, which stands if no two neighbours get the same time.
            int count = parts.size();
            if (IntStream.range(1, rows.size())
                    .anyMatch(k -> IntStream.range(0, count)
                            .allMatch(c ->
                                    rows.get(k).cell(c).equals(rows.get(k - 1).cell(c))))) {
                parts = List.of();
            }
        }
        if (parts.size() > 1) {
            return new TimeColumns(TimeKind.PARTS, parts);
        }
        return named.apply(COUNT_NAME.pattern())
                .or(() -> named.apply("day|week|month"))
                .filter(c -> outline.kinds.size() > 1 && outline.kinds.get(c) == Cell.NUMBER)
                .filter(c -> outline.header != null || isEven(rows, c))
                .map(c -> new TimeColumns(
                        Outline.plain(outline.name(c)).matches("day|week|month|year|jahr|period")
                                ? TimeKind.YEAR
                                : TimeKind.COUNT,
                        List.of(c)))
                .orElse(new TimeColumns(TimeKind.NONE, List.of()));
    }

    /// Without a name, only even steps tell a count from data that happen to rise or fall.
    private static boolean isEven(List<Line> rows, int column) {
        double[] values = rows.stream()
                .mapToDouble(line ->
                        Numbers.parse(line.cell(column).replace(',', '.')).orElse(Double.NaN))
                .toArray();
        return values.length > 2
                && 10
                                * IntStream.range(2, values.length)
                                        .filter(k -> Math.abs(values[k] - 2 * values[k - 1] + values[k - 2])
                                                < 1e-3 * Math.abs(values[k] - values[k - 1]))
                                        .count()
                        >= 8L * (values.length - 2);
    }

    /// The column in which every row has a date or a number, or −1.
    int marker(Outline outline) {
        return columns.isEmpty() || outline.kinds.get(columns.getFirst()) == Cell.TEXT ? -1 : columns.getFirst();
    }

    /// Each row's date as one text.
    List<String> texts(Body body) {
        return IntStream.range(0, body.size())
                .mapToObj(row -> {
                    List<String> cells =
                            columns.stream().map(c -> body.column(c).get(row)).toList();
                    if (kind != TimeKind.PARTS) {
                        return cells.size() == 1
                                ? cells.getFirst()
                                : MIDNIGHT.matcher(cells.getFirst()).replaceFirst("") + " " + cells.getLast()
                                        + (cells.getLast().matches("\\d{1,2}") ? ":00" : "");
                    }
                    List<String> whole = cells.stream()
                            .map(cell -> cell.replaceFirst("[.,]0+$", ""))
                            .toList();
                    String date = String.join("-", whole.subList(0, Math.min(3, whole.size())));
                    return whole.size() <= 3
                            ? date
                            : date + " " + whole.get(3) + ":"
                                    + (whole.size() == 4 ? "00" : ("0" + whole.get(4)).replaceFirst("^0(?=..)", ""));
                })
                .toList();
    }
}
