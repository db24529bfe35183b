package org.qrc4j.io.series;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.io.disk.Numbers;

/// Finds what separates the columns of a text file.
final class Separator {
    private Separator() {}

    static String name(char separator) {
        return switch (separator) {
                    case ',' -> "commas";
                    case ';' -> "semicolons";
                    case '\t' -> "tabs";
                    case ' ' -> "spaces";
                    default -> Cell.quoted(Character.toString(separator));
                }
                + " between columns";
    }

    /// The one under which the first rows look most like values.
    ///
    /// @param width the number of columns, if only one can be right; else 0
    static char of(Path file, Hints hints, int width) {
        char best = ',';
        long most = 0;
        for (char candidate : Delimited.SEPARATORS) {
            // Only rows of one width count, so that a title with a number in it decides nothing.
            long merit = new Delimited(file, candidate)
                    .sample(Source.SAMPLE).stream()
                            .filter(line -> !line.comment())
                            .collect(Collectors.groupingBy(
                                    line -> line.cells().size(), Collectors.summingLong(Separator::merit)))
                            .values()
                            .stream()
                            .reduce(0L, Math::max);
            if (merit > most) {
                best = candidate;
                most = merit;
            }
        }
        return best != ',' && commaSeparates(file, new Delimited(file, best).sample(Source.SAMPLE), hints, width)
                ? ','
                : best;
    }

    private static int merit(Line line) {
        List<Cell> kinds = line.cells().stream().map(Cell::of).toList();
        return !kinds.contains(Cell.NUMBER) ? 0 : kinds.contains(Cell.TEXT) ? 1 : 2;
    }

    /// Lines such as `12,5` are one column of decimals or two of whole numbers.
    private static boolean commaSeparates(Path file, List<Line> lines, Hints hints, int width) {
        List<Line> numeric = lines.stream()
                .filter(line -> !line.comment() && merit(line) > 0)
                .toList();
        if (numeric.isEmpty()
                || !numeric.stream()
                        .allMatch(
                                line -> line.cells().size() == 1 && line.cell(0).contains(","))) {
            return false;
        }
        // Where the width is known, it decides; but 0,1 and 1,0 are two bits far more often than they are 0.1 and 1.0.
        if (width > 0) {
            return width > 1 || numeric.stream().allMatch(line -> line.cell(0).matches("[01],[01]"));
        }
        List<Line> split = new Delimited(file, ',').sample(Source.SAMPLE);
        long first = numeric.getFirst().number();
        Set<Long> numbers = numeric.stream().map(Line::number).collect(Collectors.toSet());
        List<Line> rows =
                split.stream().filter(line -> numbers.contains(line.number())).toList();
        if (hints.decimal() != null
                || rows.stream().anyMatch(line -> line.cell(1).matches("0\\d.*"))) {
            return Objects.equals(hints.decimal(), '.');
        }
        Optional<Line> header = split.stream()
                .filter(line -> line.number() < first && !line.comment())
                .reduce((_, later) -> later);
        if (header.isPresent()) {
            return header.get().cells().size() > 1;
        }
        boolean counts = IntStream.range(1, rows.size())
                .allMatch(k -> Numbers.parse(rows.get(k).cell(0)).orElse(0)
                        == Numbers.parse(rows.get(k - 1).cell(0)).orElse(0) + 1);
        if ((counts && rows.size() > 2)
                || rows.getFirst().cells().size() > 2
                || numeric.getFirst().cell(0).contains(".")) {
            return true;
        }
        throw new InputException(Cell.quoted(numeric.getFirst().cell(0)) + " could be one number or two; say"
                        + " --decimal , or --separator ,")
                .at(file + ":" + first);
    }
}
