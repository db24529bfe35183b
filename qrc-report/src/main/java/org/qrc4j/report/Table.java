package org.qrc4j.report;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A table that prints both to a terminal and into a page. Columns with no entry are left out.
public record Table(String title, List<String> header, List<List<String>> rows) implements Report.Element {
    private static final int MOST_ROWS = 500;

    public Table {
        int[] used = IntStream.range(0, header.size()).filter(hasEntry(rows)).toArray();
        UnaryOperator<List<String>> pick =
                row -> Arrays.stream(used).mapToObj(row::get).toList();
        if (rows.size() > MOST_ROWS) {
            title += " (the first " + MOST_ROWS + " of " + rows.size() + " rows; summary.csv has all)";
        }
        header = pick.apply(header);
        rows = rows.stream().limit(MOST_ROWS).map(pick).toList();
    }

    private static IntPredicate hasEntry(List<List<String>> rows) {
        return column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty());
    }

    private boolean isNumeric(int column) {
        return rows.stream().allMatch(row -> row.get(column).matches("[-+.\\d/e%]*"));
    }

    public String text() {
        List<List<String>> lines =
                Stream.concat(Stream.of(header), rows.stream()).toList();
        List<StringBuilder> out = lines.stream().map(_ -> new StringBuilder()).toList();
        for (int c = 0; c < header.size(); c++) {
            int column = c;
            int width = lines.stream()
                    .mapToInt(line -> line.get(column).length())
                    .max()
                    .orElseThrow();
            String format = "  %" + (isNumeric(c) ? "" : "-") + width + "s";
            IntStream.range(0, lines.size())
                    .forEach(r ->
                            out.get(r).append(String.format(format, lines.get(r).get(column))));
        }
        return out.stream()
                .map(line -> line.toString().stripTrailing())
                .collect(Collectors.joining("\n", title + "\n", "\n"));
    }

    String html() {
        List<String> classes = IntStream.range(0, header.size())
                .mapToObj(c -> isNumeric(c) ? " class=\"number\"" : "")
                .toList();
        BiFunction<String, List<String>, String> line = (tag, cells) -> IntStream.range(0, cells.size())
                .mapToObj(c -> "<" + tag + classes.get(c) + ">" + Format.html(cells.get(c)) + "</" + tag + ">")
                .collect(Collectors.joining("", "<tr>", "</tr>\n"));
        return "<div class=\"table\"><table><caption>" + Format.html(title) + "</caption>\n" + line.apply("th", header)
                + rows.stream().map(row -> line.apply("td", row)).collect(Collectors.joining()) + "</table></div>\n";
    }
}
