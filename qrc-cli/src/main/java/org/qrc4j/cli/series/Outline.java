package org.qrc4j.cli.series;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.cli.files.Line;

/// Where the table lies in a file, and what its columns hold, as told by the first lines.
final class Outline {
    private static final Pattern SUMMARY = Pattern.compile("(?i)(grand )?(total|sum|mean|average|count|min|max)\\W*");
    /// A value with a word or a unit beside it, which a file of one column must not pass off as a title or a footer.
    private static final Pattern DAMAGED = Pattern.compile(
            "(?i)[+-]?inf(inity)?|(?!total|sum|mean|average|min|max)(\\p{L}+ (?=\\d++[.,])|\\W)?\\d++([.,]\\d++)? ?[\\p{L}%\u00b0]{0,3}");

    private static final Pattern UNIT = Pattern.compile("|[(\\[].*[)\\]]");

    /// Per column, what most of its cells hold.
    final List<Cell> kinds;
    /// The line of the first row of data.
    final long first;
    /// Null if there is none.
    final @Nullable Line header;
    /// The lines above the data, beside the header.
    final int skipped;

    /// @param wanted a name that helps to tell the header from a title or a row of units
    Outline(Path file, List<Line> sample, @Nullable String wanted) {
        List<Line> lines = sample.stream().filter(line -> !line.comment()).toList();
        List<Line> numeric = lines.stream()
                .filter(line -> line.cells().stream().anyMatch(NumberColumn::isNumber))
                .toList();
        if (numeric.isEmpty()) {
            throw new InputException(
                            lines.isEmpty()
                                    ? "there are no rows; give one value per row"
                                    : "there is no number in the first rows, which end with "
                                            + Cell.quoted(String.join(
                                                    " ", lines.getLast().cells()))
                                            + "; give one plain number per row, without units")
                    .at(file.toString());
        }
        // The greatest width that is no rarity.
        int width = numeric.stream()
                .map(line -> line.cells().size())
                .sorted()
                .toList()
                .get(numeric.size() * 9 / 10);
        List<Cell> found = new ArrayList<>(
                IntStream.range(0, width).mapToObj(c -> kind(numeric, c)).toList());
        kinds = found;
        Line solid = numeric.stream()
                .filter(line -> line.cells().size() >= Math.min(width, 2) && fits(line) && !isNumbering(line))
                .findFirst()
                .orElse(numeric.getLast());
        int start = lines.indexOf(solid);
        while (start > 0 && isData(lines.get(start - 1)) && !isNumbering(lines.get(start - 1))) {
            start--;
        }
        first = lines.get(start).number();
        List<Line> above = sample.stream().filter(line -> line.number() < first).toList();
        header = header(file, above, width, wanted);
        skipped = above.size() - (header == null ? 0 : 1);
        // A column may be empty for longer than the sample lasts.
        for (int c = width; header != null && c < header.cells().size(); c++) {
            found.add(kind(lines.subList(start, lines.size()), c));
        }
    }

    private static Cell kind(List<Line> lines, int column) {
        Map<Cell, Long> counts = lines.stream()
                .map(line -> Cell.of(line.cell(column)))
                .filter(kind -> kind != Cell.GAP)
                .collect(Collectors.groupingBy(kind -> kind, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Cell.GAP);
    }

    /// pandas heads unnamed columns with `,0,1`.
    private static boolean isNumbering(Line line) {
        return line.cells().size() > 1
                && line.cell(0).isEmpty()
                && IntStream.range(1, line.cells().size())
                        .allMatch(c -> line.cell(c).equals(Integer.toString(c - 1)));
    }

    private boolean fits(Line line) {
        return IntStream.range(0, kinds.size())
                .allMatch(c ->
                        kinds.get(c) == Cell.TEXT || kinds.get(c) == Cell.GAP || Cell.of(line.cell(c)) != Cell.TEXT);
    }

    /// Whether a line is meant as a row of the table, even if a cell of it is damaged.
    boolean isData(Line line) {
        Cell leading = Cell.of(line.cell(0));
        if (leading == kinds.getFirst() && leading != Cell.TEXT && leading != Cell.GAP) {
            return true;
        }
        if (kinds.size() == 1 && DAMAGED.matcher(line.cell(0)).matches()) {
            return true;
        }
        return fits(line)
                && !SUMMARY.matcher(line.cell(0)).matches()
                && (line.cells().size() >= kinds.size() || line.cells().stream().anyMatch(NumberColumn::isNumber));
    }

    private static @Nullable Line header(Path file, List<Line> above, int width, @Nullable String wanted) {
        List<Line> candidates = above.reversed().stream()
                .filter(line -> line.comment()
                        ? line.cells().size() == width
                                && line.equals(above.getLast())
                                && (width > 1 || !line.cell(0).contains(" "))
                        : line.cells().size() == width
                                || (line.cells().size() > width
                                        && line.cells().stream().noneMatch(NumberColumn::isNumber)))
                .sorted(Comparator.comparing((Line line) ->
                                wanted == null || line.cells().stream().noneMatch(name -> same(name, wanted)))
                        .thenComparing(Line::comment)
                        .thenComparing(line -> line.cells().stream().allMatch(UNIT.asMatchPredicate())))
                .toList();
        if (candidates.isEmpty()
                && !above.isEmpty()
                && !above.getLast().comment()
                && width > 2
                && above.getLast().cells().size() == width - 1) {
            throw new InputException("the header has " + (width - 1) + " names, but the rows have " + width + " cells;"
                            + " name every column, and quote numbers that hold the separator")
                    .at(file + ":" + above.getLast().number());
        }
        return candidates.isEmpty() ? null : candidates.getFirst();
    }

    /// Whether two names differ only in letter case or in what joins their words.
    static boolean same(String a, String b) {
        return plain(a).equals(plain(b));
    }

    static String plain(String name) {
        return Names.plain(Normalizer.normalize(name, Normalizer.Form.NFKC)).replaceAll("-+", "-");
    }

    /// The column's name in the header, or else its position, as in `column 4`.
    String name(int column) {
        return header == null || header.cell(column).isEmpty() ? "column " + (column + 1) : header.cell(column);
    }
}
