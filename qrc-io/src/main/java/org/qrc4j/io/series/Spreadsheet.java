package org.qrc4j.io.series;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.io.disk.Disk;

/// Reads a sheet of an .xlsx file.
final class Spreadsheet {
    /// Quoted or bracketed parts of a number format, which may hold any letter.
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|\\\\.");

    private static final int MAX_BYTES = 500 << 20;

    private Spreadsheet() {}

    /// The named sheet, or else the only one that holds a table.
    static Source source(Path file, @Nullable String name) {
        byte[] bytes = repacked(file);
        List<String> names =
                read(file, bytes, book -> book.getSheets().map(Sheet::getName).toList());
        Function<String, Source> open = sheet -> new Source(
                "sheet " + Cell.quoted(sheet),
                (limit, action) -> scan(file, bytes, names.indexOf(sheet), limit, action));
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

    private interface SheetPass<T> {
        T from(ReadableWorkbook book) throws IOException;
    }

    /// The reader does not know the cells that hold a date in ISO 8601, so they are marked as the text that they are.
    private static byte[] repacked(Path file) {
        var bytes = new ByteArrayOutputStream();
        try (var in = new ZipFile(file.toFile());
                var out = new ZipOutputStream(bytes)) {
            out.setLevel(Deflater.BEST_SPEED);
            int left = MAX_BYTES;
            for (ZipEntry entry : Collections.list(in.entries())) {
                byte[] part = in.getInputStream(entry).readNBytes(left);
                left -= part.length;
                if (left == 0) {
                    throw new InputException("a workbook may hold at most 500 MB, unpacked; save the sheet as .csv")
                            .at(file.toString());
                }
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(
                        entry.getName().contains("worksheets/")
                                ? new String(part, StandardCharsets.ISO_8859_1)
                                        .replace(" t=\"d\"", " t=\"str\"")
                                        .getBytes(StandardCharsets.ISO_8859_1)
                                : part);
            }
        } catch (ZipException e) {
            throw damaged(file, e);
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
        return bytes.toByteArray();
    }

    private static InputException damaged(Path file, Exception cause) {
        return Disk.unreadable(file, new IOException("it is no whole .xlsx workbook; save it again", cause));
    }

    private static <T> T read(Path file, byte[] bytes, SheetPass<T> reading) {
        try (var book = new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, true))) {
            return reading.from(book);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged(file, e);
        }
    }

    private static void scan(Path file, byte[] bytes, int sheet, long limit, Consumer<Line> action) {
        var _ = read(file, bytes, book -> {
            try (Stream<Row> rows = book.getSheet(sheet).orElseThrow().openStream()) {
                rows.limit(limit).forEach(row -> {
                    List<String> cells = row.stream()
                            .map(cell -> text(cell, book.isDate1904()))
                            .toList();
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

    private static String text(org.dhatim.fastexcel.reader.@Nullable Cell cell, boolean from1904) {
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
        if ((id >= 14 && id <= 22) || format.matches("(?i).*(yy|dd|mmm|h:m).*")) {
            // A day as a double is exact to a microsecond or so, and sheets show at most milliseconds.
            LocalDateTime time = (from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30))
                    .atStartOfDay()
                    .plus(Math.round(number.doubleValue() * 86_400_000), ChronoUnit.MILLIS);
            return (number.doubleValue() < 1
                            ? time.toLocalTime()
                            : time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time)
                    .toString();
        }
        return NumberColumn.exact(number.doubleValue());
    }
}
