package org.qrc4j.io.series;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.io.disk.Numbers;
import org.qrc4j.machine.Episode;
import org.qrc4j.operator.InputRange;

/// The inputs of a simulation: a row per step and a column per channel, or an array of samples × steps × channels. They
/// are checked once on opening, so that a mistake at the end shows at the start, and are never all in memory.
public final class InputRows {
    private final Path file;
    private final int channels;
    private final InputRange range;
    private final Consumer<Consumer<double[]>> scanner;
    private final @Nullable Episode episode;
    private final long count;

    public InputRows(Path file, int channels, InputRange range) {
        this.file = file;
        this.channels = channels;
        this.range = range;
        NpyReader array = DataTable.array(file).filter(npy -> npy.depth() > 0).orElse(null);
        if (array == null) {
            Source source = Source.of(file, Hints.NONE, channels);
            var rows = new Rows(
                    file,
                    source,
                    new Outline(file, source, null),
                    IntStream.range(0, channels).boxed().toList(),
                    -1);
            episode = null;
            // An input cannot be missing, so an empty line is nothing.
            scanner = action -> rows.forEach(Hints.BlankLines.SKIP, line -> action.accept(parse(line)));
        } else {
            if (array.depth() != channels || array.columns() == 0) {
                throw new InputException("its shape must be samples x steps x " + channels
                                + ", the model's input channels, but ends in " + array.columns() / array.depth() + " x "
                                + array.depth())
                        .at(file.toString());
            }
            episode = new Episode(array.columns() / channels, channels, 0, false);
            scanner = action -> LongStream.range(0, array.rows()).forEach(k -> action.accept(sample(array, k)));
        }
        var seen = new AtomicLong();
        forEach(_ -> seen.incrementAndGet());
        count = seen.get();
    }

    /// How many steps or samples there are.
    public long count() {
        return count;
    }

    /// The shape of a sample, or null for one stream.
    public @Nullable Episode episode() {
        return episode;
    }

    /// Gives each step or sample, with the range put on [0, 1].
    public void forEach(Consumer<double[]> action) {
        scanner.accept(action);
    }

    private double[] sample(NpyReader array, long k) {
        return IntStream.range(0, array.columns())
                .mapToObj(j -> array.get(k, j))
                .mapToDouble(
                        z -> unit(z.im() == 0 ? z.re() : Double.NaN, z::toString, () -> file + ", sample " + (k + 1)))
                .toArray();
    }

    private double[] parse(Line line) {
        Supplier<String> place = () -> file + ":" + line.number();
        if (line.cells().size() != channels) {
            throw new InputException("there are " + line.cells().size() + " columns, but the model takes " + channels
                            + ", one per input channel; keep only the inputs, with no index or time column")
                    .at(place.get());
        }
        double[] input = new double[channels];
        for (int c = 0; c < channels; c++) {
            String cell = line.cell(c);
            // Where no input reaches 1,000, a comma can only be a decimal one.
            boolean decimalComma = Math.max(-range.low(), range.high()) < 1000;
            input[c] = unit(
                    Numbers.parse(decimalComma ? cell.replace(',', '.') : cell).orElse(Double.NaN), () -> cell, place);
        }
        return input;
    }

    private double unit(double s, Supplier<String> written, Supplier<String> place) {
        try {
            return range.toUnit(s, () -> Cell.quoted(written.get()));
        } catch (InputException e) {
            throw e.at(place.get());
        }
    }
}
