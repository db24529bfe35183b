package org.qrc4j.cli.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.qrc4j.Require;

/// Writes feature rows as they come, to .csv or .npy.
public final class FeatureFile {
    private static final int NPY_HEADER_BYTES = 128;

    private FeatureFile() {}

    public static void requireFormat(Path file) {
        Require.that(file.toString().matches("(?is).*\\.(csv|npy)"), "--out", "a .csv or .npy file", file);
    }

    /// Writes the whole file or, if anything fails, none of it.
    ///
    /// @param source hands exactly `rows` rows to the consumer that it is given
    public static void write(Path file, List<String> names, long rows, Consumer<Consumer<double[]>> source) {
        requireFormat(file);
        boolean binary = Inputs.isMatrix(file.toString());
        Disk.write(file, out -> {
            out.write(binary ? npyHeader(rows, names.size()) : line(names.stream()));
            source.accept(row -> {
                try {
                    out.write(binary ? bytes(row) : line(Arrays.stream(row).mapToObj(Double::toString)));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        });
    }

    /// Neither numbers nor the names of Pauli strings ever need quotes.
    private static byte[] line(Stream<String> cells) {
        return cells.collect(Collectors.joining(",", "", "\n")).getBytes(StandardCharsets.US_ASCII);
    }

    private static byte[] bytes(double[] row) {
        ByteBuffer buffer = ByteBuffer.allocate(row.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asDoubleBuffer().put(row);
        return buffer.array();
    }

    private static byte[] npyHeader(long rows, int columns) {
        int length = NPY_HEADER_BYTES - 10;
        String text = "{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
        return ByteBuffer.allocate(NPY_HEADER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(NpyReader.MAGIC)
                .put(new byte[] {1, 0})
                .putShort((short) length)
                .put((text + " ".repeat(length - text.length() - 1) + "\n").getBytes(StandardCharsets.US_ASCII))
                .array();
    }
}
