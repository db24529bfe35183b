package org.qrc4j.io.series;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.qrc4j.InputException;
import org.qrc4j.io.disk.Disk;

/// Text with a separator between its columns. A space stands for any run of spaces.
record Delimited(Path file, char separator) {
    /// In order of preference. A comma comes late, since it may be a decimal comma.
    public static final List<Character> SEPARATORS = List.of(';', '\t', '|', ',', ' ');

    /// What a spreadsheet writes for a value that it lacks, as in `#N/A`. It is no comment.
    public static final Pattern SPREADSHEET_ERROR = Pattern.compile("#N/A|#[A-Z/0]+[!?]");

    public Delimited {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException("this must be an ordinary file, not a folder or a pipe").at(file.toString());
        }
    }

    /// Gives those of the first `limit` lines that are not empty.
    public void scan(long limit, Consumer<Line> action) {
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .commentStrategy(CommentStrategy.READ)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(file)) {
            Iterator<CsvRecord> records = reader.iterator();
            for (long seen = 0; seen < limit && records.hasNext(); seen++) {
                Line line = line(records.next());
                if (!line.cells().isEmpty() || line.comment()) {
                    action.accept(line);
                }
            }
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        } catch (CsvParseException e) {
            throw new InputException("this is not a table of numbers: " + e.getMessage()).at(file.toString());
        }
    }

    private Line line(CsvRecord row) {
        List<String> fields = row.isComment()
                ? List.of(("#" + row.getField(0)).split(Pattern.quote(Character.toString(separator)), -1))
                : row.getFields();
        // A lone "" is how pandas writes a missing value, which an empty row must not hide.
        if (fields.equals(List.of(""))) {
            return new Line(fields, row.getStartingLineNumber(), false);
        }
        List<String> cells = new ArrayList<>(fields);
        cells.removeIf(cell -> separator == ' ' && cell.isBlank());
        String first = cells.isEmpty() ? "" : cells.getFirst().strip();
        boolean comment = first.startsWith("%")
                || (first.startsWith("#") && !SPREADSHEET_ERROR.matcher(first).lookingAt());
        if (comment) {
            cells.set(0, first.substring(1));
            cells.removeIf(cell -> separator == ' ' && cell.isBlank());
        }
        return Line.of(cells, row.getStartingLineNumber(), comment);
    }

    /// The first lines, or none if their quotes do not fit this separator.
    public List<Line> sample(int limit) {
        List<Line> lines = new ArrayList<>();
        try {
            scan(limit, lines::add);
        } catch (InputException _) {
            // If no separator fits, reading the file will say why.
            lines.clear();
        }
        return lines;
    }
}
