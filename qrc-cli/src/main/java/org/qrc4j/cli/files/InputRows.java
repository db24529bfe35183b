package org.qrc4j.cli.files;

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
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Complex;

/// The inputs of a simulation, from delimited text or .npy: a row per step, a column per channel. The rows
/// are checked once on opening, so that a mistake at the end shows at the start, and are never all in memory.
public final class InputRows {
    /// In order of preference. A comma comes late, since it may be a decimal comma.
    private static final List<Character> SEPARATORS = List.of(';', '\t', '|', ',', ' ');

    private static final int SAMPLE_ROWS = 1000;
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#N/A|#[A-Z/0]+[!?]");
    private static final Pattern NOT_A_NAME =
            Pattern.compile(SPREADSHEET_ERROR + "|(?i)[+-]?(nan|inf(inity)?|n/?a|null|none|[.?*-]*|\\.?\\d\\S*)");
    private static final Pattern DAMAGED = Pattern.compile("[01]?|.*\\d[.,]\\d+");

    private record Line(List<String> cells, long number) {}

    private final Path file;
    private final int channels;
    private final char separator;
    private final long count;

    public InputRows(Path file, int channels) {
        this.file = file;
        this.channels = channels;
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException("the inputs must be in an ordinary file, not a folder or a pipe")
                    .at(file.toString());
        }
        separator = Inputs.isMatrix(file.toString()) ? ',' : separator();
        var rows = new AtomicLong();
        forEach(_ -> rows.incrementAndGet());
        count = rows.get();
        if (count == 0) {
            throw new InputException("there are no inputs; give one row of numbers per step").at(file.toString());
        }
    }

    public long count() {
        return count;
    }

    public void forEach(Consumer<double[]> action) {
        if (Inputs.isMatrix(file.toString())) {
            forEachBinary(action);
            return;
        }
        var started = new AtomicBoolean();
        Line[] header = {new Line(List.of(), 0)};
        scan(separator, Long.MAX_VALUE, line -> {
            if (!started.get() && !isData(line.cells)) {
                header[0] = line;
                return;
            }

            if (!started.getAndSet(true)) {
                requireNames(header[0]);
            }
            action.accept(parse(line));
        });
        requireNames(header[0]);
    }

    /// What passed for the header may be a row of inputs that is damaged, or has a column of text.
    private void requireNames(Line header) {
        if (header.cells.stream().anyMatch(cell -> DAMAGED.matcher(cell).matches())) {
            parse(header);
        }
    }

    private void forEachBinary(Consumer<double[]> action) {
        try {
            var npy = NpyReader.open(file);
            requireColumns(npy.columns(), file.toString());
            for (long k = 0; k < npy.rows(); k++) {
                double[] row = new double[channels];
                for (int c = 0; c < channels; c++) {
                    Complex s = npy.get(k, c);
                    row[c] = checked(s.im() == 0 ? s.re() : Double.NaN, s, file + ", row " + k);
                }
                action.accept(row);
            }
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
    }

    /// Titles and the header come before the first line that is.
    private static boolean isData(List<String> cells) {
        return !cells.equals(List.of(""))
                && cells.stream()
                        .allMatch(cell -> number(cell).isPresent()
                                || NOT_A_NAME.matcher(cell).matches());
    }

    private double[] parse(Line line) {
        String place = file + ":" + line.number;
        requireColumns(line.cells.size(), place);
        return line.cells.stream()
                .mapToDouble(cell -> checked(number(cell).orElse(Double.NaN), "\"" + cell + "\"", place))
                .toArray();
    }

    private void requireColumns(int found, String place) {
        if (found != channels) {
            throw new InputException("there are " + found + " columns, but the model takes " + channels
                            + ", one per drive; keep only the inputs, with no index or time column")
                    .at(place);
        }
    }

    private static double checked(double s, Object written, String place) {
        if (!(s >= 0 && s <= 1)) {
            throw new InputException("an input must be a number from 0 to 1, but is " + written).at(place);
        }
        return s;
    }

    /// No input reaches 1,000, so a comma can only be a decimal one.
    private static OptionalDouble number(String cell) {
        return Numbers.parse(cell.replace(',', '.'));
    }

    /// The separator under which most of the first rows are numbers.
    private char separator() {
        char best = ',';
        long most = 0;
        for (char candidate : SEPARATORS) {
            List<List<String>> rows = new ArrayList<>();
            try {
                scan(candidate, SAMPLE_ROWS, line -> rows.add(line.cells));
            } catch (InputException _) {
                // Quotes that do not fit this separator. If none fits, reading the file will say so.
                rows.clear();
            }
            List<List<String>> numeric = rows.stream()
                    .filter(cells ->
                            cells.stream().allMatch(cell -> number(cell).isPresent()))
                    .toList();
            // 0,1 and 1,0 are two columns of bits far more often than they are 0.1 and 1.0.
            boolean bits = numeric.stream()
                    .allMatch(cells -> cells.size() == 1 && cells.getFirst().matches("[01],[01]"));
            long merit = bits
                    ? 0
                    : numeric.stream()
                            .mapToLong(cells -> cells.size() == channels ? 2 : 1)
                            .sum();
            if (merit > most) {
                best = candidate;
                most = merit;
            }
        }
        return best;
    }

    /// Gives those of the first `limit` lines that are neither empty nor comments.
    private void scan(char fieldSeparator, long limit, Consumer<Line> action) {
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(fieldSeparator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(file)) {
            Iterator<CsvRecord> records = reader.iterator();
            for (long seen = 0; seen < limit && records.hasNext(); seen++) {
                CsvRecord row = records.next();
                List<String> cells = cells(row.getFields(), fieldSeparator);
                if (!cells.isEmpty()
                        && (!cells.getFirst().startsWith("#")
                                || SPREADSHEET_ERROR.matcher(cells.getFirst()).lookingAt())) {
                    action.accept(new Line(cells, row.getStartingLineNumber()));
                }
            }
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        } catch (CsvParseException e) {
            throw new InputException("this is not a table of numbers: " + e.getMessage()).at(file.toString());
        }
    }

    private static List<String> cells(List<String> fields, char fieldSeparator) {
        // A lone "" is how pandas writes a missing value, which an empty row must not hide.
        if (fields.equals(List.of(""))) {
            return fields;
        }
        List<String> cells = fields.stream()
                .map(String::strip)
                .filter(cell -> fieldSeparator != ' ' || !cell.isEmpty())
                .toList();
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).isEmpty()) {
            end--;
        }
        return cells.subList(0, end);
    }
}
