package org.qrc4j.cli.series;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.cli.files.Line;
import org.qrc4j.forecast.Series;

/// The rows of data, with only the cells that are needed.
final class Body {
    /// The lines after the table.
    final int footer;

    private final Path file;
    private final Map<Integer, List<String>> cells = new HashMap<>();
    private final List<Long> lines = new ArrayList<>();

    Body(
            Path file,
            Source source,
            Outline outline,
            Collection<Integer> columns,
            Hints.@Nullable BlankLines blankLines) {
        this.file = file;
        columns.forEach(column -> cells.put(column, new ArrayList<>()));
        List<Line> others = new ArrayList<>();
        List<Long> blanks = new ArrayList<>();
        long[] previous = {outline.first};
        source.scanner().scan(Long.MAX_VALUE, line -> {
            if (line.number() < outline.first) {
                return;
            }
            long blank = previous[0] + 1;
            previous[0] = line.number();
            if (line.comment() || (outline.header != null && line.cells().equals(outline.header.cells()))) {
                return;
            }
            if (!outline.isData(line)) {
                others.add(line);
                Require.between("the number of lines below the table", others.size(), 0, Source.SAMPLE);
                return;
            }
            requireRow(line, others, outline);
            for (; outline.kinds.size() == 1 && blank < line.number(); blank++) {
                blanks.add(blank);
                requireRoom(blanks.size());
                if (blankLines == Hints.BlankLines.GAP) {
                    add(new Line(List.of(), blank, false));
                }
            }
            add(line);
        });
        if (lines.isEmpty()) {
            throw new InputException("no row of data is left; check the header and the quotes")
                    .at(file + ":" + outline.first);
        }
        footer = others.size();
        // An empty line after every row is a way of saving, and no gap.
        if (blankLines == null && !blanks.isEmpty() && lines.getLast() - lines.getFirst() != 2L * (size() - 1)) {
            throw new InputException("in a file of one column, an empty line could be a missing value or nothing;"
                            + " say --blank-lines gap or --blank-lines skip")
                    .at(file + ":" + blanks.getFirst());
        }
    }

    private void requireRow(Line line, List<Line> before, Outline outline) {
        if (!before.isEmpty()) {
            throw new InputException(
                            Cell.quoted(String.join(" ", before.getFirst().cells()))
                                    + " is text among the rows of numbers; correct it, remove it, or write NA for a missing value")
                    .at(file + ":" + before.getFirst().number());
        }
        if (line.cells().size() > outline.kinds.size()) {
            throw new InputException("this row has " + line.cells().size() + " cells, and the table "
                            + outline.kinds.size() + "; remove the rest, or quote a cell that holds the separator")
                    .at(file + ":" + line.number());
        }
    }

    private void requireRoom(int rows) {
        if (rows > Series.MAX_ROWS) {
            throw new InputException("a series may have at most " + Series.MAX_ROWS + " rows; keep the latest")
                    .at(file.toString());
        }
    }

    private void add(Line line) {
        requireRoom(size() + 1);
        lines.add(line.number());
        cells.forEach((column, values) -> values.add(line.cell(column)));
    }

    int size() {
        return lines.size();
    }

    List<String> column(int column) {
        return Objects.requireNonNull(cells.get(column));
    }

    InputException mistake(int row, String cause) {
        return new InputException(cause).at(file + ":" + lines.get(row));
    }
}
