package org.qrc4j.io.series;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;

/// Goes through the rows of a table: the lines in which the chosen columns hold values. What surrounds them, or stands
/// in other columns, does not matter.
///
/// @param values the chosen columns that hold numbers
/// @param time a column whose every row tells the time, or −1
record Rows(Path file, Source source, Outline outline, List<Integer> values, int time) {
    /// Gives each row to `action`, and returns how many lines among and below them were none.
    long forEach(Hints.@Nullable BlankLines blankLines, Consumer<Line> action) {
        var walk = new Object() {
            long previous = outline.first;
            long last;
            long rows;
            long others;
            long firstBlank;

            @Nullable
            Line doubtful;
        };
        source.scanner().scan(Long.MAX_VALUE, line -> {
            if (line.number() < outline.first) {
                return;
            }
            long blank = walk.previous + 1;
            walk.previous = line.number();
            if (line.comment() || (outline.header != null && line.cells().equals(outline.header.cells()))) {
                return;
            }
            if (!isRow(line)) {
                walk.others++;
                walk.doubtful = walk.doubtful == null && couldBeRow(line) ? line : walk.doubtful;
                return;
            }
            if (walk.doubtful != null) {
                throw new InputException(
                                Cell.quoted(String.join(" ", walk.doubtful.cells()))
                                        + " is text among the rows of numbers; correct it, remove it, or write NA for a missing value")
                        .at(file + ":" + walk.doubtful.number());
            }
            requireWholeNumbers(line);
            for (; outline.kinds.size() == 1 && blank < line.number(); blank++) {
                walk.firstBlank = walk.firstBlank == 0 ? blank : walk.firstBlank;
                if (blankLines == Hints.BlankLines.GAP) {
                    action.accept(new Line(List.of(), blank, false));
                }
            }
            walk.rows++;
            walk.last = line.number();
            action.accept(line);
        });
        // An empty line after every row is a way of saving, and no gap.
        if (blankLines == null && walk.firstBlank > 0 && walk.last - outline.first != 2 * (walk.rows - 1)) {
            throw new InputException("in a file of one column, an empty line could be a missing value or nothing;"
                            + " say --blank-lines gap or --blank-lines skip")
                    .at(file + ":" + walk.firstBlank);
        }
        return walk.others;
    }

    private boolean isRow(Line line) {
        if (time >= 0) {
            return Cell.of(line.cell(time)) == outline.kinds.get(time) && !outline.isSummary(line);
        }
        return (hasNumber(line) && !outline.isSummary(line)) || outline.isData(line);
    }

    private boolean hasNumber(Line line) {
        return values.stream().anyMatch(c -> NumberColumn.isNumber(line.cell(c)));
    }

    /// Leaving such a line out would lose a value or, without a column of times, shift all later ones.
    private boolean couldBeRow(Line line) {
        return !outline.isSummary(line)
                && (hasNumber(line)
                        || (time < 0
                                && (outline.kinds.size() == 1
                                        || line.cells().stream().anyMatch(NumberColumn::isNumber))));
    }

    /// A further number right after the last column may be the half of one that the separator has split.
    private void requireWholeNumbers(Line line) {
        int width = outline.kinds.size();
        if (source.splitsNumbers() && line.cells().size() > width && NumberColumn.isNumber(line.cell(width))) {
            throw new InputException("this row has " + line.cells().size() + " cells, and the table " + width
                            + "; remove the rest, or quote a cell that holds the separator")
                    .at(file + ":" + line.number());
        }
    }
}
