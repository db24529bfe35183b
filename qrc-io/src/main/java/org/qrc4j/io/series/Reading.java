package org.qrc4j.io.series;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.forecast.Series;

/// Says what was read.
final class Reading {
    private Reading() {}

    static List<String> notes(
            Path file,
            Source source,
            Outline outline,
            Body body,
            List<NumberColumn> numbers,
            Series series,
            List<String> dates) {
        List<String> notes = new ArrayList<>();
        var range = IntStream.range(0, series.rows())
                .mapToDouble(series::target)
                .filter(Double::isFinite)
                .summaryStatistics();
        notes.add(
                "Read " + series.rows() + " rows of " + Cell.quoted(series.targetName()) + " from " + file.getFileName()
                        + (dates.isEmpty() ? "" : ", " + dates.getFirst() + " to " + dates.getLast())
                        + (range.getCount() == 0
                                ? ""
                                : ", with values from " + plain(range.getMin()) + " to " + plain(range.getMax()))
                        + " and " + series.gaps() + (series.gaps() == 1 ? " gap." : " gaps."));
        var format = new StringJoiner(", ", "The file: ", ".");
        format.add(
                outline.kinds.size() == 1 && source.format().endsWith("between columns")
                        ? "one column"
                        : source.format());
        if (numbers.stream().anyMatch(column -> column.decimalComma)) {
            format.add("decimal commas");
        }
        format.add(outline.header == null ? "no header" : "header on line " + outline.header.number());
        if (outline.skipped + body.others > 0) {
            format.add("other lines left out: " + outline.skipped + " above the table and " + body.others
                    + " in or below it");
        }
        notes.add(format.toString());
        if (numbers.size() > 1) {
            notes.add("Further inputs: "
                    + series.names().stream()
                            .limit(numbers.size() - 1L)
                            .map(Cell::quoted)
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        for (int c = 0; c < numbers.size(); c++) {
            if (!numbers.get(c).gaps.isEmpty()) {
                notes.add(numbers.get(c).gaps.entrySet().stream()
                        .limit(10)
                        .map(code -> (code.getKey().isEmpty() ? "an empty cell" : Cell.quoted(code.getKey())) + " ("
                                + code.getValue() + ")")
                        .collect(Collectors.joining(
                                ", ",
                                "Read as gaps in " + Cell.quoted(series.names().get(c)) + ": ",
                                ".")));
            }
        }
        return notes;
    }

    private static String plain(double value) {
        return Double.toString(new BigDecimal(value, new MathContext(6)).doubleValue())
                .replaceFirst("\\.0$", "");
    }
}
