package org.qrc4j.io.disk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;

/// A .csv or .npy file that is to be written, row by row.
///
/// @param force whether it may replace a file
public record FeatureFile(Path file, boolean force) {
    private static final int NPY_HEADER_BYTES = 128;

    public FeatureFile {
        Require.that(file.toString().matches("(?is).*\\.(csv|npy)"), "--out", "a .csv or .npy file", file);
    }

    /// Refuses a file that may not be replaced. The run's own `inputs` never may.
    public FeatureFile check(List<Path> inputs) {
        if (Disk.isAmong(file, inputs)) {
            throw Disk.isInput(file);
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException("this is no ordinary file; choose another --out").at(file.toString());
        }
        if (Disk.exists(file) && !force) {
            throw new InputException("this file exists; choose another --out, or say --force to replace it")
                    .at(file.toString());
        }
        return this;
    }

    /// Writes the whole file or, if anything fails, none of it.
    ///
    /// @param source hands exactly `rows` rows to the consumer that it is given
    public void write(List<String> names, long rows, Consumer<Consumer<double[]>> source) {
        write(names, rows, 0, source);
    }

    /// The same where each row is a sample of so many `steps`, unless that is 0. A CSV file then numbers the samples in
    /// its first column.
    public void write(List<String> names, long rows, int steps, Consumer<Consumer<double[]>> source) {
        var sample = new AtomicLong();
        boolean binary = NpyReader.isNamed(file.toString());
        try (var draft = new Draft(file)) {
            draft.fillSlowly(out -> {
                out.write(
                        binary
                                ? npyHeader(rows + (steps == 0 ? "" : ", " + steps) + ", " + names.size())
                                : line(Stream.concat(
                                        Stream.of("sample").filter(_ -> steps > 0),
                                        names.stream().map(FeatureFile::heading))));
                source.accept(row -> {
                    try {
                        if (binary) {
                            out.write(bytes(row));
                            return;
                        }
                        String number = Long.toString(sample.getAndIncrement());
                        for (int start = 0; start < row.length; start += names.size()) {
                            out.write(line(Stream.concat(
                                    Stream.of(number).filter(_ -> steps > 0),
                                    Arrays.stream(row, start, start + names.size())
                                            .mapToObj(Double::toString))));
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
            });
            draft.publish(force);
        } catch (IOException e) {
            throw Disk.unwritable(file, e);
        }
    }

    /// A name is an expression, which has no quotes of its own. In brackets, no spreadsheet takes it for a formula.
    private static String heading(String name) {
        String text = name.matches("(?s)[+-].*") ? "(" + name + ")" : name;
        return text.contains(",") ? "\"" + text + "\"" : text;
    }

    private static byte[] line(Stream<String> cells) {
        return cells.collect(Collectors.joining(",", "", "\n")).getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] bytes(double[] row) {
        ByteBuffer buffer = ByteBuffer.allocate(row.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asDoubleBuffer().put(row);
        return buffer.array();
    }

    private static byte[] npyHeader(String shape) {
        int length = NPY_HEADER_BYTES - 10;
        String text = "{'descr': '<f8', 'fortran_order': False, 'shape': (" + shape + "), }";
        return ByteBuffer.allocate(NPY_HEADER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(NpyReader.MAGIC)
                .put(new byte[] {1, 0})
                .putShort((short) length)
                .put((text + " ".repeat(length - text.length() - 1) + "\n").getBytes(StandardCharsets.US_ASCII))
                .array();
    }
}
