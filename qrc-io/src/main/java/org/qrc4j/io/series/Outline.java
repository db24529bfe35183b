package org.qrc4j.io.series;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Names;

/// Where the table begins in a file, and what its columns hold, as told by the first lines.
///
/// The table is known by its *solid* columns, in which most rows have a number or a date. The others may hold anything.
final class Outline {
    private static final Pattern SUMMARY =
            Pattern.compile("(?i)(grand |sub)?(total|sum|mean|average|count|min|max)s?(\\W.*)?");

    /// A value with a word or a unit beside it, which a file of one column must not pass off as a title or a footer.
    private static final Pattern DAMAGED = Pattern.compile(
            "(?i)[+-]?inf(inity)?|(?!total|sum|mean|average|min|max)(\\p{L}+ (?=\\d++[.,])|\\W)?\\d++([.,]\\d++)? ?[\\p{L}%\\u00b0]{0,3}");

    private static final Pattern UNIT = Pattern.compile("|-|[(\\[].*[)\\]]");

    /// Per column, what most of its cells hold, if they hold anything.
    final List<Cell> kinds;

    /// The line of the first row of data.
    final long first;

    /// Null if there is none.
    final @Nullable Line header;

    /// The lines above the data, beside the header.
    final int skipped;

    /// The rows of data among the first lines.
    final List<Line> rows;

    private final int[] solid;

    /// @param wanted a name that helps to tell the header from a title or a row of units
    Outline(Path file, Source source, @Nullable String wanted) {
        List<Line> sample = source.sample();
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
        List<Cell> usual = IntStream.range(0, width)
                .mapToObj(c -> commonest(numeric.stream().map(line -> Cell.of(line.cell(c)))))
                .toList();
        solid = IntStream.range(0, width).filter(c -> isValue(usual.get(c))).toArray();
        int filled = solid.length == 0 ? 1 : solid[solid.length - 1] + 1;
        // From the first row that is like most, go up as far as the solid columns go.
        int start = lines.indexOf(numeric.stream()
                .filter(line -> !isNumbering(line)
                        && IntStream.range(0, width).allMatch(c -> Cell.of(line.cell(c)) == usual.get(c)))
                .findFirst()
                .orElse(numeric.getLast()));
        while (start > 0 && extendsUpwards(lines.get(start - 1), filled, source)) {
            start--;
        }
        first = lines.get(start).number();
        rows = lines.subList(start, lines.size()).stream().filter(this::isData).toList();
        List<Line> above = sample.stream().filter(line -> line.number() < first).toList();
        int widest = rows.stream().mapToInt(line -> line.cells().size()).max().orElse(width);
        header = header(
                file,
                above,
                found.lastIndexOf(Cell.NUMBER) + 1,
                width,
                source.spaced() ? widest : Integer.MAX_VALUE,
                wanted);
        skipped = above.size() - (header == null ? 0 : 1);
        // A column may be empty for longer than the sample lasts.
        for (int c = width; header != null && c < header.cells().size(); c++) {
            found.add(kind(rows, c));
        }
    }

    private static boolean isValue(Cell kind) {
        return kind == Cell.NUMBER || kind == Cell.DATE;
    }

    private static Cell kind(List<Line> lines, int column) {
        return commonest(lines.stream().map(line -> Cell.of(line.cell(column))).filter(kind -> kind != Cell.GAP));
    }

    private static Cell commonest(Stream<Cell> kinds) {
        return kinds
                .collect(Collectors.groupingBy(kind -> kind, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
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

    /// Whether the line above the rows so far is one too. One that is narrower and has text describes the table, as
    /// does a much narrower one where no cell can be empty.
    private boolean extendsUpwards(Line line, int filled, Source source) {
        int size = line.cells().size();
        boolean describes = size < filled && (!fits(line) || (source.spaced() && 2 * size <= filled));
        boolean units = kinds.size() > 1 && line.cells().stream().allMatch(UNIT.asMatchPredicate());
        return isData(line) && !isNumbering(line) && !describes && !units;
    }

    private boolean fits(Line line) {
        return Arrays.stream(solid).allMatch(c -> Cell.of(line.cell(c)) != Cell.TEXT);
    }

    /// Whether a line is meant as a row of the table, even if a cell of it is damaged.
    boolean isData(Line line) {
        if (solid.length > 0
                && Cell.of(line.cell(solid[0])) == kinds.get(solid[0])
                && !isSummary(line)
                && (solid[0] == 0 || fits(line))) {
            return true;
        }
        if (kinds.size() == 1) {
            return Cell.of(line.cell(0)) != Cell.TEXT
                    || DAMAGED.matcher(line.cell(0)).matches();
        }
        return fits(line)
                && !isSummary(line)
                && (line.cells().size() >= kinds.size() || line.cells().stream().anyMatch(NumberColumn::isNumber));
    }

    /// A total or the like, under or among the rows. In a column of settings beside the table, such words mean nothing.
    boolean isSummary(Line line) {
        boolean beside = kinds.getFirst() == Cell.TEXT
                && solid.length > 1
                && Arrays.stream(solid).allMatch(c -> isValue(Cell.of(line.cell(c))));
        return !beside && SUMMARY.matcher(line.cell(0)).matches();
    }

    /// @param needed the columns up to the last that holds numbers, which must all have a name
    /// @param most with more names than this, they cannot be matched to their columns
    private static @Nullable Line header(
            Path file, List<Line> above, int needed, int width, int most, @Nullable String wanted) {
        List<Line> candidates = above.reversed().stream()
                .map(line -> most == Integer.MAX_VALUE ? line : withUnitsJoined(line))
                .filter(line -> line.cells().size() <= most)
                .filter(line -> line.comment()
                        ? line.cells().size() == width
                                && line.number() == above.getLast().number()
                                && (width > 1 || !line.cell(0).contains(" "))
                        : line.cells().size() == width
                                || (line.cells().size() >= needed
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
                && above.getLast().cells().size() == width - 1
                && above.getLast().cells().stream().noneMatch(NumberColumn::isNumber)) {
            throw new InputException("the header has " + (width - 1) + " names, but the rows have " + width + " cells;"
                            + " name every column, and quote numbers that hold the separator")
                    .at(file + ":" + above.getLast().number());
        }
        return candidates.isEmpty() ? null : candidates.getFirst();
    }

    /// Where spaces separate the cells, `time (s)` is one name. A row of units alone stays as it is.
    private static Line withUnitsJoined(Line line) {
        if (UNIT.matcher(line.cell(0)).matches()) {
            return line;
        }
        List<String> names = new ArrayList<>();
        line.cells().forEach(cell -> names.add(UNIT.matcher(cell).matches() ? names.removeLast() + " " + cell : cell));
        return new Line(names, line.number(), line.comment());
    }

    /// Whether two names differ only in letter case or in what joins their words.
    static boolean same(String a, String b) {
        return plain(a).equals(plain(b));
    }

    static String plain(String name) {
        return Names.plain(Normalizer.normalize(name, Normalizer.Form.NFKC).replaceFirst("^[#%]", ""))
                .replaceAll("-+", "-");
    }

    /// The column's name in the header, or else its position, as in `column 4`.
    String name(int column) {
        return header == null || header.cell(column).isEmpty() ? "column " + (column + 1) : header.cell(column);
    }
}
