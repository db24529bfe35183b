package org.qrc4j.engine.pauli;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;

/// A block's matrix, compiled into instructions for [Kernel#multiply].
///
/// An instruction is two longs, one for each of two rows. The low half of a long is the offset of a source
/// vector and the high half that of its coefficients, unless the low half says to permute or to store.
/// Entries whose mask moves lanes are summed group by group, with one permutation of the sums between
/// groups in place of one per entry.
final class Pass {
    /// Gives a vector of coefficients its offset in the table.
    interface Offsets {
        int offset(int mask, int start, double[] lanes);
    }

    /// The addresses of the first and the last of a list of instructions.
    private record Code(long first, long last) {}

    private final Code[] programs;

    private final long stride;
    /// The offsets of the copies of the block, one for each value of the remaining sites of its region.
    private final int[] copies;
    /// The same for the sites outside the region.
    private final int[] pieces;

    private final long multiplyAdds;

    /// A vector of results. `groups[g]` has the entries whose mask permutes lanes by g.
    private static final class VectorRow {
        final int offset;
        final long[][] groups;
        final int[] shape;

        VectorRow(int offset, long[][] groups) {
            this.offset = offset;
            this.groups = groups;
            shape = new int[groups.length];
            Arrays.setAll(shape, g -> groups[groups.length - 1 - g].length);
        }
    }

    /// @param everyRow whether it also writes the rows that have no entry, as a pass that replaces its target must
    Pass(Block block, BlockMatrix matrix, VectorMemory space, boolean everyRow, Offsets table) {
        Layout layout = space.layout;
        List<VectorRow> rows = rows(matrix, block.share(), layout, everyRow, table);
        // Threads own the halves of a large state, so a block that spans both gets a program for each.
        long half = layout.isLarge() ? layout.bytes() / 2 : layout.bytes();
        programs = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.offset / half, TreeMap::new, Collectors.toCollection(ArrayList::new)))
                .values()
                .stream()
                .map(group -> compile(group, space))
                .toArray(Code[]::new);
        stride = block.tile() < 0 ? 0 : layout.stride(block.tile());
        int taken = block.sites() | (block.tile() < 0 ? 0 : 1 << block.tile());
        copies = layout.offsets(block.region() & ~taken);
        pieces = layout.offsets(~block.region());
        multiplyAdds = matrix.nonZeros() * layout.components() / matrix.size();
    }

    private static Code compile(List<VectorRow> rows, VectorMemory space) {
        if (rows.size() % 2 == 1) {
            // Only passes that keep their target have rows missing, so a row that adds nothing is harmless.
            rows.add(new VectorRow(rows.getFirst().offset, new long[Kernel.LANES][0]));
        }
        // Rows of one shape pair up without padding, and their branches are easy to predict.
        rows.sort((a, b) -> Arrays.compare(a.shape, b.shape));
        var code = LongStream.builder();
        for (int i = 0; i < rows.size(); i += 2) {
            emit(rows.get(i), rows.get(i + 1), code);
        }
        long[] words = code.build().toArray();
        words[words.length - 1] |= Kernel.LAST;
        long address = space.allocate((long) words.length * Long.BYTES);
        MemorySegment.copy(words, 0, Kernel.MEMORY, ValueLayout.JAVA_LONG, address, words.length);
        return new Code(address, address + (words.length - 2L) * Long.BYTES);
    }

    static InputException tooDense() {
        return new InputException("the model's operators are too dense to simulate; beyond 6 qubits, build them"
                + " from terms that each act on a few qubits");
    }

    private static List<VectorRow> rows(
            BlockMatrix matrix, double scale, Layout layout, boolean everyRow, Offsets table) {
        int[] masks =
                matrix.masks().keySet().stream().mapToInt(Integer::intValue).toArray();
        List<double[] @Nullable []> columns = List.copyOf(matrix.masks().values());
        int[] offsets = new int[matrix.size() / Kernel.LANES];
        Arrays.setAll(offsets, vector -> layout.offset(matrix.global(vector * Kernel.LANES)));
        double[] lanes = new double[matrix.parts() * Kernel.LANES];
        long[][] found = new long[Kernel.LANES][masks.length];
        List<VectorRow> rows = new ArrayList<>();
        for (int vector = 0; vector < offsets.length; vector++) {
            int[] counts = new int[Kernel.LANES];
            for (int m = 0; m < masks.length; m++) {
                int group = masks[m] % Kernel.LANES;
                if (gather(columns.get(m), vector * Kernel.LANES, group, scale, lanes)) {
                    int source = offsets[vector ^ (masks[m] / Kernel.LANES)];
                    found[group][counts[group]++] = word(source, table.offset(masks[m], vector * Kernel.LANES, lanes));
                }
            }
            if (everyRow || Arrays.stream(counts).sum() > 0) {
                long[][] groups = new long[Kernel.LANES][];
                Arrays.setAll(groups, g -> Arrays.copyOf(found[g], counts[g]));
                rows.add(new VectorRow(offsets[vector], groups));
            }
        }
        return rows;
    }

    /// Collects one vector's coefficients in the lane order of its source; false if all are zero.
    private static boolean gather(double[] @Nullable [] byPart, int start, int group, double scale, double[] lanes) {
        boolean any = false;
        for (int part = 0; part < byPart.length; part++) {
            double[] column = byPart[part];
            for (int lane = 0; lane < Kernel.LANES; lane++) {
                double value = column == null ? 0 : scale * column[start + (lane ^ group)];
                lanes[part * Kernel.LANES + lane] = value;
                any |= value != 0;
            }
        }
        return any;
    }

    /// Writes the instructions of two rows.
    private static void emit(VectorRow a, VectorRow b, LongStream.Builder code) {
        int multiplies = 0;
        int order = 0;
        for (int group = Kernel.LANES - 1; group >= 0; group--) {
            int count = Math.max(a.groups[group].length, b.groups[group].length);
            if (multiplies > 0 && (count > 0 || group == 0)) {
                code.add(word(Kernel.PERMUTE, Coefficients.permutation(order ^ group)))
                        .add(0);
            }
            for (int k = 0; k < count; k++) {
                code.add(entry(a, group, k)).add(entry(b, group, k));
                order = group;
            }
            multiplies += count;
        }
        code.add(word(Kernel.STORE | a.offset, 0)).add(b.offset);
    }

    private static long entry(VectorRow row, int group, int k) {
        return k < row.groups[group].length ? row.groups[group][k] : word(row.offset, Coefficients.zero());
    }

    private static long word(int low, int high) {
        return ((long) high << 32) | Integer.toUnsignedLong(low);
    }

    /// How many pieces of work this falls into. They write to different places, in rising order of address.
    int units() {
        return programs.length * copies.length;
    }

    /// The multiply-adds of one application that are not by zero.
    long multiplyAdds() {
        return multiplyAdds;
    }

    /// target ← keep · target + A · source, on one unit.
    void apply(int unit, long table, long source, long target, double keep) {
        int offset = copies[unit & (copies.length - 1)];
        Code program = programs[unit >> Integer.numberOfTrailingZeros(copies.length)];
        Kernel.multiply(program.first, table, source + offset, target + offset, stride, keep);
    }

    /// Adds to each coefficient in `table` the derivative of ⟨adjoint, A · source⟩ by it.
    void correlate(long table, long source, long adjoint) {
        for (int piece : pieces) {
            for (Code program : programs) {
                for (int offset : copies) {
                    Kernel.correlate(
                            program.first,
                            program.last,
                            table,
                            source + piece + offset,
                            adjoint + piece + offset,
                            stride);
                }
            }
        }
    }
}
