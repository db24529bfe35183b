package org.qrc4j.io.series;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.io.disk.Numbers;

/// The inputs of a simulation: a row per step, a column per channel. The rows are checked once on opening, so that a
/// mistake at the end shows at the start, and are never all in memory.
public final class InputRows {
    private final Rows rows;
    private final long count;

    public InputRows(Path file, int channels) {
        Source source = Source.of(file, Hints.NONE, channels);
        rows = new Rows(
                file,
                source,
                new Outline(file, source, null),
                IntStream.range(0, channels).boxed().toList(),
                -1);
        var seen = new AtomicLong();
        forEach(_ -> seen.incrementAndGet());
        count = seen.get();
    }

    public long count() {
        return count;
    }

    /// An input cannot be missing, so an empty line is nothing.
    public void forEach(Consumer<double[]> action) {
        rows.forEach(Hints.BlankLines.SKIP, line -> action.accept(parse(line)));
    }

    private double[] parse(Line line) {
        int channels = rows.values().size();
        if (line.cells().size() != channels) {
            throw mistake(
                    line,
                    "there are " + line.cells().size() + " columns, but the model takes " + channels
                            + ", one per input channel; keep only the inputs, with no index or time column");
        }
        double[] input = new double[channels];
        for (int c = 0; c < channels; c++) {
            // No input reaches 1,000, so a comma can only be a decimal one.
            input[c] = Numbers.parse(line.cell(c).replace(',', '.')).orElse(Double.NaN);
            if (!(input[c] >= 0 && input[c] <= 1)) {
                throw mistake(line, "an input must be a number from 0 to 1, but is " + Cell.quoted(line.cell(c)));
            }
        }
        return input;
    }

    private InputException mistake(Line line, String cause) {
        return new InputException(cause).at(rows.file() + ":" + line.number());
    }
}
