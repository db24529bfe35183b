package org.qrc4j.cli.series;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.cli.files.Disk;
import org.qrc4j.cli.files.Line;

/// Reads a sheet of an .xlsx file.
final class Spreadsheet {
    /// Quoted or bracketed parts of a number format, which may hold any letter.
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|\\\\.");

    private Spreadsheet() {}

    /// The named sheet, or else the only one that holds a table.
    static Source source(Path file, @Nullable String name) {
        List<String> names =
                read(file, book -> book.getSheets().map(Sheet::getName).toList());
        Function<String, Source> open = sheet -> new Source(
                "sheet " + Cell.quoted(sheet), (limit, action) -> scan(file, names.indexOf(sheet), limit, action));
        if (name != null) {
            return open.apply(names.stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> Names.unknown("sheet", name, names).at(file.toString())));
        }
        List<String> tables = names.stream()
                .filter(sheet -> open.apply(sheet).sample().stream()
                                .filter(line -> line.cells().stream().anyMatch(NumberColumn::isNumber))
                                .count()
                        >= 20)
                .toList();
        if (tables.size() > 1 || names.isEmpty()) {
            throw new InputException(tables.size() + " sheets hold a table; choose one with --sheet, from "
                            + String.join(", ", tables))
                    .at(file.toString());
        }
        return open.apply(tables.isEmpty() ? names.getFirst() : tables.getFirst());
    }

    private interface Reading<T> {
        T from(ReadableWorkbook book) throws IOException;
    }

    private static <T> T read(Path file, Reading<T> reading) {
        try (var book = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true))) {
            return reading.from(book);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Disk.unreadable(
                    file,
                    Files.exists(file)
                            ? new IOException("it is no whole .xlsx workbook; save it again", e)
                            : new NoSuchFileException(""));
        }
    }

    private static void scan(Path file, int sheet, long limit, Consumer<Line> action) {
        var _ = read(file, book -> {
            try (Stream<Row> rows = book.getSheet(sheet).orElseThrow().openStream()) {
                rows.limit(limit).forEach(row -> {
                    List<String> cells = row.stream().map(Spreadsheet::text).toList();
                    Line line = Line.of(
                            cells,
                            row.getRowNum(),
                            !cells.isEmpty() && cells.getFirst().startsWith("# "));
                    if (!line.cells().isEmpty()) {
                        action.accept(line);
                    }
                });
            }
            return sheet;
        });
    }

    private static String text(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        if (!(cell.getValue() instanceof BigDecimal number)) {
            return Objects.requireNonNullElse(cell.getRawValue(), "");
        }
        // A date is a number of days that only its format tells apart. Formats 14 to 22 are dates in every locale.
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        String format = LITERALS.matcher(Objects.requireNonNullElse(cell.getDataFormatString(), ""))
                .replaceAll("");
        if (((id >= 14 && id <= 22) || format.matches("(?i).*(yy|dd|mmm|h:m).*"))
                && cell.getType() == CellType.NUMBER) {
            LocalDateTime time = cell.asDate().plusNanos(500_000_000).withNano(0);
            return (number.doubleValue() < 1 ? time.toLocalTime() : time).toString();
        }
        return NumberColumn.exact(number.doubleValue());
    }
}
