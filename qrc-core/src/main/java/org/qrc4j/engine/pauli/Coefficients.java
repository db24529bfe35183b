package org.qrc4j.engine.pauli;

import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/// The distinct vectors of coefficients that the passes refer to. They are few, so they stay in cache,
/// and a new input changes only this table.
final class Coefficients {
    /// The table opens with one index vector per permutation of the lanes.
    private static final int PERMUTATIONS = Kernel.LANES * Kernel.VECTOR_BYTES;

    private final int parts;
    private final Map<Lanes, Integer> offsets = new LinkedHashMap<>();

    /// Part by part, a coefficient for each lane.
    private static final class Lanes {
        final double[] values;

        Lanes(double[] values) {
            this.values = values;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Lanes that && Arrays.equals(values, that.values);
        }

        @Override
        public int hashCode() {
            // Arrays.hashCode collides on vectors that differ only in signs, as most of these do.
            long hash = 0;
            for (double value : values) {
                hash = Long.rotateLeft(hash ^ Double.doubleToRawLongBits(value), 29) * 0x9E3779B97F4A7C15L;
            }
            return Long.hashCode(hash);
        }
    }

    Coefficients(int parts) {
        this.parts = parts;
        intern(new double[parts * Kernel.LANES], _ -> {});
    }

    /// The offset of the vector of zeros.
    static int zero() {
        return PERMUTATIONS;
    }

    /// The offset of the indices that send lane l to lane l xor `mask`.
    static int permutation(int mask) {
        return mask * Kernel.VECTOR_BYTES;
    }

    /// The offset of the vector with these values per part and lane. If it is new, `added` gets that too.
    int intern(double[] values, IntConsumer added) {
        Integer known = offsets.get(new Lanes(values));
        if (known != null) {
            return known;
        }
        int offset = PERMUTATIONS + offsets.size() * Kernel.VECTOR_BYTES;
        offsets.put(new Lanes(values.clone()), offset);
        added.accept(offset);
        return offset;
    }

    /// Puts the table in memory. Call once, after the last vector.
    CoefficientTable build(VectorMemory space) {
        long bytes = Math.ceilDiv(offsets.size(), 2) * 2L * Kernel.VECTOR_BYTES;
        long address = space.allocate(PERMUTATIONS + bytes);
        for (int i = 0; i < PERMUTATIONS / Integer.BYTES; i++) {
            int mask = i / (2 * Kernel.LANES);
            int half = i % (2 * Kernel.LANES);
            Kernel.MEMORY.set(ValueLayout.JAVA_INT, address + (long) i * Integer.BYTES, half ^ (2 * mask));
        }
        long byPart = space.allocate(parts * bytes);
        offsets.forEach((lanes, offset) -> {
            for (int i = 0; i < lanes.values.length; i++) {
                long lane = offset - PERMUTATIONS + (long) (i % Kernel.LANES) * Double.BYTES;
                Kernel.set(byPart + (i / Kernel.LANES) * bytes + lane, lanes.values[i]);
            }
        });
        return new CoefficientTable(address, byPart, bytes);
    }

    /// @param byPart the address of each part's own coefficients, `bytes` apiece
    record CoefficientTable(long address, long byPart, long bytes) {
        /// The address of the first coefficient.
        long values() {
            return address + PERMUTATIONS;
        }

        /// Sets the table to the weighted sum of the parts.
        void weigh(double[] weights, double[] scratch) {
            long sum = values();
            for (int part = 0; part < weights.length; part += 2) {
                int other = Math.min(part + 1, weights.length - 1);
                double second = other == part ? 0 : weights[other];
                long first = byPart + part * bytes;
                Kernel.combine(
                        sum,
                        part == 0 ? 0 : 1,
                        part == 0 ? first : sum,
                        weights[part],
                        first,
                        second,
                        byPart + other * bytes,
                        bytes,
                        scratch);
            }
        }
    }
}
