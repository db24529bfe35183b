package org.qrc4j.cli.files;

import java.io.IOException;
import java.nio.file.Path;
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
    private static final int SAMPLE_ROWS = 1000;

    private static final Pattern NOT_A_NAME = Pattern.compile(
            Delimited.SPREADSHEET_ERROR + "|(?i)[+-]?(nan|inf(inity)?|n/?a|null|none|[.?*-]*|\\.?\\d\\S*)");
    private static final Pattern DAMAGED = Pattern.compile("[01]?|.*\\d[.,]\\d+");

    private final Path file;
    private final int channels;
    private final char separator;
    private final long count;

    public InputRows(Path file, int channels) {
        this.file = file;
        this.channels = channels;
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
        Line[] header = {new Line(List.of(), 0, false)};
        new Delimited(file, separator).scan(Long.MAX_VALUE, line -> {
            if (line.comment()) {
                return;
            }
            if (!started.get() && !isData(line.cells())) {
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
        if (header.cells().stream().anyMatch(cell -> DAMAGED.matcher(cell).matches())) {
            parse(header);
        }
    }

    private void forEachBinary(Consumer<double[]> action) {
        try {
            var npy = NpyReader.open(file, channels);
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
        String place = file + ":" + line.number();
        requireColumns(line.cells().size(), place);
        return line.cells().stream()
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
        for (char candidate : Delimited.SEPARATORS) {
            List<List<String>> numeric = new Delimited(file, candidate)
                    .sample(SAMPLE_ROWS).stream()
                            .filter(line -> !line.comment())
                            .map(Line::cells)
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
}
