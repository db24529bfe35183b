package org.qrc4j.engine.pauli;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/// The inner loops of [SiteLayer], [CliffordMap] and [DensityMatrix], written under the same rules as [Kernel].
final class InstantKernel {
    private static final VectorSpecies<Double> DOUBLES = Kernel.DOUBLES;
    private static final VectorSpecies<Integer> INTS = Kernel.INTS;
    private static final MemorySegment MEMORY = Kernel.MEMORY;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();
    private static final long ADDRESS = Kernel.ADDRESS;
    private static final long OFFSET = Kernel.OFFSET;
    private static final long VECTOR = Kernel.VECTOR_BYTES;

    private InstantKernel() {}

    /// At each of `count` offsets, multiplies four vectors that lie `stride` bytes apart by the 4 × 4 `matrix`.
    static void acrossVectors(long offsets, int count, long block, long stride, long matrix) {
        long m = matrix & ADDRESS;
        var m00 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m));
        var m01 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 8));
        var m02 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 16));
        var m03 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 24));
        var m10 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 32));
        var m11 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 40));
        var m12 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 48));
        var m13 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 56));
        var m20 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 64));
        var m21 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 72));
        var m22 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 80));
        var m23 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 88));
        var m30 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 96));
        var m31 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 104));
        var m32 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 112));
        var m33 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 120));

        long step = stride & OFFSET;
        long first = block & ADDRESS;
        long end = offsets + (long) Integer.BYTES * count;
        long next = offsets;
        do {
            next &= ADDRESS;
            long at0 = first + (MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next) & OFFSET);
            long at1 = at0 + step;
            long at2 = at1 + step;
            long at3 = at2 + step;
            var v0 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at0, ORDER);
            var v1 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at1, ORDER);
            var v2 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at2, ORDER);
            var v3 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at3, ORDER);
            v3.fma(m03, v2.fma(m02, v1.fma(m01, v0.mul(m00)))).intoMemorySegment(MEMORY, at0, ORDER);
            v3.fma(m13, v2.fma(m12, v1.fma(m11, v0.mul(m10)))).intoMemorySegment(MEMORY, at1, ORDER);
            v3.fma(m23, v2.fma(m22, v1.fma(m21, v0.mul(m20)))).intoMemorySegment(MEMORY, at2, ORDER);
            v3.fma(m33, v2.fma(m32, v1.fma(m31, v0.mul(m30)))).intoMemorySegment(MEMORY, at3, ORDER);

            next += Integer.BYTES;
        } while (next < end);
    }

    /// The same for a 2 × 2 `matrix`, on two vectors that lie `stride` bytes apart.
    static void acrossTwoVectors(long offsets, int count, long block, long stride, long matrix) {
        long m = matrix & ADDRESS;
        var m00 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m));
        var m01 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 8));
        var m10 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 16));
        var m11 = DoubleVector.broadcast(DOUBLES, MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, m + 24));
        long step = stride & OFFSET;
        long first = block & ADDRESS;
        long end = offsets + (long) Integer.BYTES * count;
        long next = offsets;
        do {
            next &= ADDRESS;
            long at = first + (MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next) & OFFSET);
            var v0 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at, ORDER);
            var v1 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at + step, ORDER);
            v1.fma(m01, v0.mul(m00)).intoMemorySegment(MEMORY, at, ORDER);
            v1.fma(m11, v0.mul(m10)).intoMemorySegment(MEMORY, at + step, ORDER);
            next += Integer.BYTES;
        } while (next < end);
    }

    /// The 4 × 4 map for a site whose digit picks a lane, on two vectors a and b at each offset.
    /// It takes the form v[i] ← Σ_m c_m[i] v[i xor m].
    ///
    /// @param partner how far the digit's upper bit moves a component: a vector, or 0 if it stays within its own
    /// @param table for each m the coefficients of a and of b, and then the orders of the lanes for m from 1 on
    static void withinLanes(long offsets, int count, long block, long partner, long table) {
        long t = table & ADDRESS;
        var a0 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t, ORDER);
        var b0 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t + VECTOR, ORDER);
        var a1 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t + 2 * VECTOR, ORDER);
        var b1 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t + 3 * VECTOR, ORDER);
        var a2 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t + 4 * VECTOR, ORDER);
        var b2 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t + 5 * VECTOR, ORDER);
        var a3 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t + 6 * VECTOR, ORDER);
        var b3 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, t + 7 * VECTOR, ORDER);
        var order1 = IntVector.fromMemorySegment(INTS, MEMORY, t + 8 * VECTOR, ORDER);
        var order2 = IntVector.fromMemorySegment(INTS, MEMORY, t + 9 * VECTOR, ORDER);
        var order3 = IntVector.fromMemorySegment(INTS, MEMORY, t + 10 * VECTOR, ORDER);

        long first = block & ADDRESS;
        long ofA = partner & VECTOR;
        long ofB = ofA ^ VECTOR;
        long end = offsets + (long) Integer.BYTES * count;
        long next = offsets;
        do {
            next &= ADDRESS;
            long at = first + (MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next) & OFFSET);
            var a = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at, ORDER).mul(a0);
            a = order1.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, at, ORDER))
                    .reinterpretAsDoubles()
                    .fma(a1, a);
            a = order2.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, at + ofA, ORDER))
                    .reinterpretAsDoubles()
                    .fma(a2, a);
            a = order3.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, at + ofA, ORDER))
                    .reinterpretAsDoubles()
                    .fma(a3, a);
            var b = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, at + VECTOR, ORDER)
                    .mul(b0);
            b = order1.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, at + VECTOR, ORDER))
                    .reinterpretAsDoubles()
                    .fma(b1, b);
            b = order2.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, at + (ofB & VECTOR), ORDER))
                    .reinterpretAsDoubles()
                    .fma(b2, b);
            b = order3.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, at + (ofB & VECTOR), ORDER))
                    .reinterpretAsDoubles()
                    .fma(b3, b);

            a.intoMemorySegment(MEMORY, at, ORDER);
            b.intoMemorySegment(MEMORY, at + VECTOR, ORDER);
            next += Integer.BYTES;
        } while (next < end);
    }

    /// Fills so many `lines` of `target` from `source`, by the table of a [CliffordMap].
    static void permute(long table, int lines, long source, long target) {
        long in = source & ADDRESS;
        long out = target & ADDRESS;
        long end = table + (long) Integer.BYTES * (CliffordMap.LINE + 1) * lines;
        long next = table;
        do {
            next &= ADDRESS;
            long line = out + (MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next) & OFFSET);
            long from0 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 4);
            long v0 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from0 & OFFSET)) ^ (from0 & Long.MIN_VALUE);
            long from1 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 8);
            long v1 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from1 & OFFSET)) ^ (from1 & Long.MIN_VALUE);
            long from2 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 12);
            long v2 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from2 & OFFSET)) ^ (from2 & Long.MIN_VALUE);
            long from3 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 16);
            long v3 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from3 & OFFSET)) ^ (from3 & Long.MIN_VALUE);
            long from4 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 20);
            long v4 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from4 & OFFSET)) ^ (from4 & Long.MIN_VALUE);
            long from5 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 24);
            long v5 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from5 & OFFSET)) ^ (from5 & Long.MIN_VALUE);
            long from6 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 28);
            long v6 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from6 & OFFSET)) ^ (from6 & Long.MIN_VALUE);
            long from7 = MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, next + 32);
            long v7 = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + (from7 & OFFSET)) ^ (from7 & Long.MIN_VALUE);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 0, v0);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 8, v1);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 16, v2);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 24, v3);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 32, v4);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 40, v5);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 48, v6);
            MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, line + 56, v7);

            next += Integer.BYTES * (CliffordMap.LINE + 1);
        } while (next < end);
    }

    /// (a, b) ← (a + b, a − b).
    static void sumAndDifference(double[] a, double[] b) {
        int i = 0;
        for (; i < DOUBLES.loopBound(a.length); i += Kernel.LANES) {
            var first = DoubleVector.fromArray(DOUBLES, a, i);
            var second = DoubleVector.fromArray(DOUBLES, b, i);
            first.add(second).intoArray(a, i);
            first.sub(second).intoArray(b, i);
        }
        for (; i < a.length; i++) {
            double first = a[i];
            a[i] = first + b[i];
            b[i] = first - b[i];
        }
    }
}
