package org.qrc4j.io.series;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.disk.Numbers;

/// The rows of one series, with only the cells that are needed.
final class Body {
    /// The lines among and below the rows that are none.
    final long others;

    private final Rows rows;
    private final Map<Integer, List<String>> cells = new HashMap<>();
    private final List<Long> lines = new ArrayList<>();

    Body(Rows rows, Collection<Integer> columns, Hints hints) {
        this.rows = rows;
        columns.forEach(column -> cells.put(column, new ArrayList<>()));
        Predicate<Line> wanted = hints.where().stream().map(this::condition).reduce(_ -> true, Predicate::and);
        others = rows.forEach(hints.blankLines(), line -> {
            if (wanted.test(line)) {
                add(line);
            }
        });
        if (lines.isEmpty()) {
            throw new InputException(
                            hints.where().isEmpty()
                                    ? "no row of data is left; check the header and the quotes"
                                    : "no row has " + String.join(" and ", hints.where()) + "; check --where")
                    .at(rows.file() + ":" + rows.outline().first);
        }
    }

    private Predicate<Line> condition(String text) {
        String[] sides = text.split("=", 2);
        Require.that(sides.length == 2, "--where", "a column and a value, as in store=2", Cell.quoted(text));
        int column = Columns.find(rows.outline(), sides[0]);
        OptionalDouble number = Numbers.parse(sides[1]);
        return line -> line.cell(column).equalsIgnoreCase(sides[1].strip())
                || (number.isPresent() && number.equals(Numbers.parse(line.cell(column))));
    }

    private void add(Line line) {
        if (size() == Series.MAX_ROWS) {
            throw new InputException("a series may have at most " + Series.MAX_ROWS + " rows; keep the latest")
                    .at(rows.file().toString());
        }
        lines.add(line.number());
        cells.forEach((column, values) -> values.add(line.cell(column)));
    }

    int size() {
        return lines.size();
    }

    List<String> column(int column) {
        return Objects.requireNonNull(cells.get(column));
    }

    /// The option that would tell two rows apart, if a column that is not in use labels them differently.
    Optional<String> where(int row, int other) {
        Outline outline = rows.outline();
        List<Line> both = new ArrayList<>();
        rows.forEach(Hints.BlankLines.SKIP, line -> {
            if (line.number() == lines.get(row) || line.number() == lines.get(other)) {
                both.add(line);
            }
        });
        ToLongFunction<Integer> variety =
                c -> outline.rows.stream().map(line -> line.cell(c)).distinct().count();
        return IntStream.range(0, outline.kinds.size())
                .boxed()
                .filter(c -> !cells.containsKey(c)
                        && !both.getFirst().cell(c).equals(both.getLast().cell(c)))
                .filter(c -> outline.kinds.get(c) == Cell.TEXT || 4 * variety.applyAsLong(c) <= outline.rows.size())
                .min(Comparator.comparingLong(variety))
                .map(c -> "--where "
                        + Cell.argument((outline.header == null ? Integer.toString(c + 1) : outline.name(c)) + "="
                                + both.getFirst().cell(c)));
    }

    InputException mistake(int row, String cause) {
        return new InputException(cause).at(rows.file() + ":" + lines.get(row));
    }
}
