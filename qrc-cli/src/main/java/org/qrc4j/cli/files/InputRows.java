package org.qrc4j.cli.files;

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
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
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
    private static final Pattern NOT_A_NAME =
            Pattern.compile("(?i)[+-]?(nan|inf(inity)?|#?n/?a|null|none|[.?*-]+|\\.?\\d\\S*)");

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
        boolean[] started = {false};
        scan(separator, Long.MAX_VALUE, (cells, line) -> {
            // Titles and the header come before the first number, and hold none.
            started[0] |= isData(cells);
            if (started[0]) {
                action.accept(parse(cells, file + ":" + line));
            }
        });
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

    private static boolean isData(List<String> cells) {
        return cells.stream().anyMatch(cell -> number(cell).isPresent())
                ? cells.stream()
                                .allMatch(cell -> cell.isEmpty()
                                        || NOT_A_NAME.matcher(cell).matches())
                        || number(cells.getFirst()).isPresent()
                : cells.stream().allMatch(cell -> NOT_A_NAME.matcher(cell).matches());
    }

    private double[] parse(List<String> cells, String place) {
        requireColumns(cells.size(), place);
        return cells.stream()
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
                scan(candidate, SAMPLE_ROWS, (cells, _) -> rows.add(cells));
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

    /// Gives the cells and line number of each of the first `limit` rows that are not empty.
    private void scan(char fieldSeparator, long limit, BiConsumer<List<String>, Long> action) {
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(fieldSeparator)
                .detectBomHeader(true)
                .commentStrategy(CommentStrategy.SKIP)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(file)) {
            Iterator<CsvRecord> records = reader.iterator();
            for (long seen = 0; seen < limit && records.hasNext(); seen++) {
                CsvRecord row = records.next();
                List<String> cells = new ArrayList<>(row.getFields());
                cells.replaceAll(String::strip);
                if (fieldSeparator == ' ') {
                    cells.removeIf(String::isEmpty);
                }
                while (!cells.isEmpty() && cells.getLast().isEmpty()) {
                    cells.removeLast();
                }
                if (!cells.isEmpty()) {
                    action.accept(cells, row.getStartingLineNumber());
                }
            }
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        } catch (CsvParseException e) {
            throw new InputException("this is not a table of numbers: " + e.getMessage()).at(file.toString());
        }
    }
}
