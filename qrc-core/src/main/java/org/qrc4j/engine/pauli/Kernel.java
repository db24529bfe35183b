package org.qrc4j.engine.pauli;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.qrc4j.engine.Backends;

/// The inner loops of a product, and of sums of vectors.
///
/// Data lie off the heap, because Java arrays cannot be aligned to cache lines. They are reached through one constant
/// segment, which lets the compiler drop every bounds check; callers own the addresses. The loops call the Vector API
/// directly: a helper that is not inlined would box its vectors.
final class Kernel {
    static final VectorSpecies<Double> DOUBLES = VectorSpecies.of(
            double.class, VectorShape.forBitSize(Backends.vectorBits(DoubleVector.SPECIES_PREFERRED.vectorBitSize())));
    static final VectorSpecies<Integer> INTS = DOUBLES.withLanes(int.class);

    static final int LANES = DOUBLES.length();
    static final int VECTOR_BYTES = LANES * Double.BYTES;

    /// In the low half of an instruction: permute the lanes of the running sums.
    static final int PERMUTE = -1;
    /// In the low half of an instruction, beside an offset: store the running sums there.
    static final int STORE = 0x80000000;

    /// In the second half of the instruction that stores: there are no more rows.
    static final long LAST = Long.MIN_VALUE;

    @SuppressWarnings("restricted")
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /// Changes no real address, but proves to the compiler that it lies inside [#MEMORY].
    static final long ADDRESS = (1L << 56) - 1;

    static final long OFFSET = 0x3FFFFFFFL;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    /// Two instructions a turn share the loop's safepoint poll, which gains 6%. With three, Java's first compiler
    /// runs out of registers and the method never reaches the optimising one, so narrow vectors, as on Arm, keep to
    /// one.
    private static final boolean UNROLLED = LANES > 2;

    /// Keeps the compiler from dropping the reads of [#fetch].
    static long fetched;

    private Kernel() {}

    static double get(long address) {
        return MEMORY.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, address);
    }

    static void set(long address, double value) {
        MEMORY.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, address, value);
    }

    /// target ← keep · target + A · source, for the sparse matrix A that the instructions from `first` on spell
    /// (see [Pass]). Two rows run side by side, each on four vectors `stride` bytes apart: eight independent
    /// sums hide the latency of a multiply-add, and each coefficient is used four times. The loop is bound by
    /// its loads and uses every register, so one more live variable slows it by a fifth.
    static void multiply(long first, long table, long source, long target, long stride, double keep) {
        long constants = table & ADDRESS;
        long step = stride & ADDRESS;
        long out = target & ADDRESS;
        long in0 = source & ADDRESS;
        long in1 = in0 + step;
        long in2 = in1 + step;
        long in3 = in2 + step;
        var kept = DoubleVector.broadcast(DOUBLES, keep);
        long next = first;
        long b;
        do {
            var a0 = DoubleVector.zero(DOUBLES);
            DoubleVector a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
            long a;
            while (true) {

                next &= ADDRESS;
                a = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, next);
                b = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, next + Long.BYTES);
                next += 2 * Long.BYTES;
                if (UNROLLED && (int) a >= 0) {
                    var c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, constants + (a >>> 32), ORDER);
                    long at = a & 0xFFFFFFFFL;
                    a0 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in0 + at, ORDER), a0);
                    a1 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in1 + at, ORDER), a1);
                    a2 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in2 + at, ORDER), a2);
                    a3 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in3 + at, ORDER), a3);
                    c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, constants + (b >>> 32), ORDER);
                    at = b & 0xFFFFFFFFL;
                    b0 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in0 + at, ORDER), b0);
                    b1 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in1 + at, ORDER), b1);
                    b2 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in2 + at, ORDER), b2);
                    b3 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in3 + at, ORDER), b3);

                    a = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, next);
                    b = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, next + Long.BYTES);
                    next += 2 * Long.BYTES;
                }
                if ((int) a >= 0) {
                    var c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, constants + (a >>> 32), ORDER);
                    long at = a & 0xFFFFFFFFL;
                    a0 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in0 + at, ORDER), a0);
                    a1 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in1 + at, ORDER), a1);
                    a2 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in2 + at, ORDER), a2);
                    a3 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in3 + at, ORDER), a3);
                    c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, constants + (b >>> 32), ORDER);
                    at = b & 0xFFFFFFFFL;
                    b0 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in0 + at, ORDER), b0);
                    b1 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in1 + at, ORDER), b1);
                    b2 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in2 + at, ORDER), b2);
                    b3 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in3 + at, ORDER), b3);
                } else if ((int) a == PERMUTE) {
                    // As pairs of ints, since AVX2 cannot permute doubles by a vector of indices.
                    var lanes = IntVector.fromMemorySegment(INTS, MEMORY, constants + (a >>> 32), ORDER);
                    a0 = lanes.selectFrom(a0.reinterpretAsInts()).reinterpretAsDoubles();
                    a1 = lanes.selectFrom(a1.reinterpretAsInts()).reinterpretAsDoubles();
                    a2 = lanes.selectFrom(a2.reinterpretAsInts()).reinterpretAsDoubles();
                    a3 = lanes.selectFrom(a3.reinterpretAsInts()).reinterpretAsDoubles();
                    b0 = lanes.selectFrom(b0.reinterpretAsInts()).reinterpretAsDoubles();
                    b1 = lanes.selectFrom(b1.reinterpretAsInts()).reinterpretAsDoubles();
                    b2 = lanes.selectFrom(b2.reinterpretAsInts()).reinterpretAsDoubles();
                    b3 = lanes.selectFrom(b3.reinterpretAsInts()).reinterpretAsDoubles();
                } else {
                    break;
                }
            }
            long row = out + (a & OFFSET);
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), a0)
                    .intoMemorySegment(MEMORY, row, ORDER);
            row += step;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), a1)
                    .intoMemorySegment(MEMORY, row, ORDER);
            row += step;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), a2)
                    .intoMemorySegment(MEMORY, row, ORDER);
            row += step;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), a3)
                    .intoMemorySegment(MEMORY, row, ORDER);
            row = out + (b & OFFSET);
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), b0)
                    .intoMemorySegment(MEMORY, row, ORDER);
            row += step;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), b1)
                    .intoMemorySegment(MEMORY, row, ORDER);
            row += step;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), b2)
                    .intoMemorySegment(MEMORY, row, ORDER);
            row += step;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER), b3)
                    .intoMemorySegment(MEMORY, row, ORDER);
        } while (b >= 0);
    }

    /// The derivative of [#multiply] by its coefficients. It runs the same instructions backwards: loading where
    /// that stores, and adding Σ adjoint · source to `table` where that reads a coefficient.
    static void correlate(long first, long last, long table, long source, long adjoint, long stride) {
        long sums = table & ADDRESS;
        long step = stride & ADDRESS;
        long out = adjoint & ADDRESS;
        long in0 = source & ADDRESS;
        long in1 = in0 + step;
        long in2 = in1 + step;
        long in3 = in2 + step;
        var a0 = DoubleVector.zero(DOUBLES);
        DoubleVector a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
        long next = last;
        do {
            next &= ADDRESS;
            long a = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, next);
            long b = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, next + Long.BYTES);
            next -= 2 * Long.BYTES;
            if ((int) a >= 0) {
                long aAt = a & 0xFFFFFFFFL;
                long aSum = sums + (a >>> 32);
                var aDot = a0.mul(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in0 + aAt, ORDER));
                aDot = a1.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in1 + aAt, ORDER), aDot);
                aDot = a2.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in2 + aAt, ORDER), aDot);
                aDot = a3.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in3 + aAt, ORDER), aDot);
                aDot.add(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, aSum, ORDER))
                        .intoMemorySegment(MEMORY, aSum, ORDER);
                long bAt = b & 0xFFFFFFFFL;
                long bSum = sums + (b >>> 32);
                var bDot = b0.mul(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in0 + bAt, ORDER));
                bDot = b1.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in1 + bAt, ORDER), bDot);
                bDot = b2.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in2 + bAt, ORDER), bDot);
                bDot = b3.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in3 + bAt, ORDER), bDot);
                bDot.add(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, bSum, ORDER))
                        .intoMemorySegment(MEMORY, bSum, ORDER);
            } else if ((int) a == PERMUTE) {
                var lanes = IntVector.fromMemorySegment(INTS, MEMORY, sums + (a >>> 32), ORDER);
                a0 = lanes.selectFrom(a0.reinterpretAsInts()).reinterpretAsDoubles();
                a1 = lanes.selectFrom(a1.reinterpretAsInts()).reinterpretAsDoubles();
                a2 = lanes.selectFrom(a2.reinterpretAsInts()).reinterpretAsDoubles();
                a3 = lanes.selectFrom(a3.reinterpretAsInts()).reinterpretAsDoubles();
                b0 = lanes.selectFrom(b0.reinterpretAsInts()).reinterpretAsDoubles();
                b1 = lanes.selectFrom(b1.reinterpretAsInts()).reinterpretAsDoubles();
                b2 = lanes.selectFrom(b2.reinterpretAsInts()).reinterpretAsDoubles();
                b3 = lanes.selectFrom(b3.reinterpretAsInts()).reinterpretAsDoubles();
            } else {
                long row = out + (a & OFFSET);
                a0 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                row += step;
                a1 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                row += step;
                a2 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                row += step;
                a3 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                row = out + (b & OFFSET);
                b0 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                row += step;
                b1 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                row += step;
                b2 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                row += step;
                b3 = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
            }
        } while (next >= first);
    }

    /// target ← p · x + q · y + r · z over `bytes`, a multiple of two vectors. Returns Σ z⁸, which passes through
    /// `scratch` so that its lanes are added in one fixed order.
    static double combine(
            long target, double p, long x, double q, long y, double r, long z, long bytes, double[] scratch) {
        var vp = DoubleVector.broadcast(DOUBLES, p);
        var vq = DoubleVector.broadcast(DOUBLES, q);
        var vr = DoubleVector.broadcast(DOUBLES, r);
        var even = DoubleVector.zero(DOUBLES);
        var odd = even;
        long out = target & ADDRESS;
        long inX = x & ADDRESS;
        long inY = y & ADDRESS;
        long inZ = z & ADDRESS;
        long at = 0;
        do {
            at &= OFFSET;
            var last = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inZ + at, ORDER);
            var sum = vp.mul(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inX + at, ORDER));
            sum = vq.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inY + at, ORDER), sum);
            vr.fma(last, sum).intoMemorySegment(MEMORY, out + at, ORDER);
            last = last.mul(last);
            last = last.mul(last);
            even = last.fma(last, even);
            at += VECTOR_BYTES;
            last = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inZ + at, ORDER);
            sum = vp.mul(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inX + at, ORDER));
            sum = vq.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inY + at, ORDER), sum);
            vr.fma(last, sum).intoMemorySegment(MEMORY, out + at, ORDER);
            last = last.mul(last);
            last = last.mul(last);
            odd = last.fma(last, odd);
            at += VECTOR_BYTES;
        } while (at < bytes);
        even.add(odd).intoArray(scratch, 0);
        double total = 0;
        for (int lane = 0; lane < LANES; lane++) {
            total += scratch[lane];
        }
        return total;
    }

    /// Brings so many `bytes` at two addresses into the cache. Java has no prefetch, so it reads from each line.
    static void fetch(long source, long target, long bytes) {
        long in = source & ADDRESS;
        long out = target & ADDRESS;
        long seen = 0;
        long at = 0;
        do {
            at &= OFFSET;
            seen ^= MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, in + at)
                    ^ MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, out + at);
            at += 64;
        } while (at < bytes);
        fetched = seen;
    }

    /// Σ x · y over `bytes`, whose lanes pass through `scratch`.
    static double dot(long x, long y, long bytes, double[] scratch) {
        var sum = DoubleVector.zero(DOUBLES);
        long inX = x & ADDRESS;
        long inY = y & ADDRESS;
        long at = 0;
        do {
            at &= OFFSET;
            sum = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inX + at, ORDER)
                    .fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inY + at, ORDER), sum);
            at += VECTOR_BYTES;
        } while (at < bytes);
        sum.intoArray(scratch, 0);
        double total = 0;
        for (int lane = 0; lane < LANES; lane++) {
            total += scratch[lane];
        }
        return total;
    }
}
