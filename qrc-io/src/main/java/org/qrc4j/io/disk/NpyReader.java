package org.qrc4j.io.disk;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;

/// Reads NumPy's .npy format: up to three dimensions of real, complex, integer or boolean numbers.
public final class NpyReader {
    static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};

    private static final Pattern TYPE =
            Pattern.compile("'descr': *'([<>|=])(f2|f4|f8|c8|c16|i1|i2|i4|i8|u1|u2|u4|u8|b1)'");
    private static final Pattern SHAPE =
            Pattern.compile("'shape': *\\((\\d{1,12})(?:, *(\\d{1,12}))?(?:, *(\\d{1,6}))?,? *\\)");

    private final MemorySegment data;
    private final ByteOrder order;
    private final String type;
    private final int size;
    private final long rows;
    private final int columns;
    private final boolean byColumn;

    /// The length of the last of three dimensions, or 0 if there are fewer.
    private final int depth;

    /// @param width the columns that are expected, or 0
    private NpyReader(MemorySegment file, int width) throws IOException {
        if (file.byteSize() < 12 || file.asSlice(0, MAGIC.length).mismatch(MemorySegment.ofArray(MAGIC)) >= 0) {
            throw new IOException("it is not in NumPy's .npy format; write it with numpy.save");
        }
        boolean longHeader = file.get(ValueLayout.JAVA_BYTE, 6) > 1;
        int start = longHeader ? 12 : 10;
        int length = file.get(ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN), 8) & 0xFFFF;
        MemorySegment text = file.asSlice(start, Math.min(length, file.byteSize() - start));
        String header = new String(text.toArray(ValueLayout.JAVA_BYTE), StandardCharsets.ISO_8859_1);
        Matcher described = TYPE.matcher(header);
        Matcher shape = SHAPE.matcher(header);
        if (!described.find() || !shape.find()) {
            throw new IOException("it must hold a vector or matrix of numbers; from QuTiP, save operator.full()");
        }
        order = described.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        type = described.group(2);
        size = Integer.parseInt(type.substring(1));
        long first = Long.parseLong(shape.group(1));
        long second = shape.group(2) == null ? 1 : Long.parseLong(shape.group(2));
        // A single row can only be meant as a column, unless it is one row of the expected width.
        boolean turned = first == 1 && width <= 1 && shape.group(3) == null;
        rows = turned ? second : first;
        depth = shape.group(3) == null ? 0 : Integer.parseInt(shape.group(3));
        long across = turned ? 1 : shape.group(3) == null ? second : second * depth;
        if (across > 1_000_000) {
            throw new IOException("it has " + across + " columns; save its transpose, with a row per step");
        }
        columns = (int) across;
        byColumn = header.contains("'fortran_order': True");
        data = file.asSlice(start + text.byteSize());
        if (data.byteSize() / size < rows * columns) {
            throw new IOException("it is cut short; save it again");
        }
    }

    /// Whether `text` is the name of such a file.
    public static boolean isNamed(String text) {
        return text.strip().toLowerCase(Locale.ROOT).endsWith(".npy");
    }

    public static NpyReader open(Path file) throws IOException {
        return open(file, 0);
    }

    /// The same for rows of `width` numbers.
    public static NpyReader open(Path file, int width) throws IOException {
        NpyReader npy = openArray(file, width);
        if (npy.depth > 0) {
            throw new IOException("it must hold a vector or matrix of numbers, but has three dimensions");
        }
        return npy;
    }

    /// The same for an array that may have three dimensions. A row is then a whole matrix, row by row.
    public static NpyReader openArray(Path file, int width) throws IOException {
        try (var channel = FileChannel.open(file)) {
            return new NpyReader(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()), width);
        }
    }

    public long rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /// The length of the last of three dimensions, or 0 if there are fewer.
    public int depth() {
        return depth;
    }

    /// An entry that must be a finite, real number.
    public double real(long row, int column) {
        Complex z = get(row, column);
        if (z.im() != 0 || !Double.isFinite(z.re())) {
            throw new InputException(
                    "row " + (row + 1) + " has " + z + ", but every entry must be a finite, real number");
        }
        return z.re();
    }

    public Complex get(long row, int column) {
        long plane = depth == 0 ? column : column / depth + (long) (column % depth) * (columns / depth);
        long at = size * (byColumn ? plane * rows + row : row * columns + column);
        ByteBuffer bytes = data.asSlice(at, size).asByteBuffer().order(order);
        return switch (type) {
            case "c16" -> new Complex(bytes.getDouble(), bytes.getDouble());
            case "c8" -> new Complex(bytes.getFloat(), bytes.getFloat());
            case "f8" -> Complex.of(bytes.getDouble());
            case "f4" -> Complex.of(bytes.getFloat());
            case "f2" -> Complex.of(Float.float16ToFloat(bytes.getShort()));
            case "u8" -> Complex.of(Double.parseDouble(Long.toUnsignedString(bytes.getLong())));
            case "i8" -> Complex.of((double) bytes.getLong());
            case "i4" -> Complex.of(bytes.getInt());
            case "i2" -> Complex.of(bytes.getShort());
            case "u4" -> Complex.of((double) Integer.toUnsignedLong(bytes.getInt()));
            case "u2" -> Complex.of(Short.toUnsignedInt(bytes.getShort()));
            case "u1" -> Complex.of(Byte.toUnsignedInt(bytes.get()));
            default -> Complex.of(bytes.get());
        };
    }

    /// By what share of a matrix's size the rounding of whatever computed it may have moved an entry. Doubles are given
    /// the benefit of single precision, from which they may have been converted.
    public double precision() {
        return type.equals("f2") ? 4e-3 : 1e-6;
    }

    public ComplexMatrix matrix() {
        return ComplexMatrix.of(Math.toIntExact(rows), columns, this::get);
    }
}
