package org.qrc4j.engine.ket;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.qrc4j.engine.Backends;

/// The inner loop on kets. A ket lies outside the heap as all its real parts, and then all its imaginary ones.
final class KetKernel {
    private static final VectorSpecies<Double> DOUBLES = VectorSpecies.of(
            double.class, VectorShape.forBitSize(Backends.vectorBits(DoubleVector.SPECIES_PREFERRED.vectorBitSize())));
    private static final VectorSpecies<Integer> INTS = DOUBLES.withLanes(int.class);
    static final int LANES = DOUBLES.length();
    private static final long VECTOR = (long) LANES * Double.BYTES;
    /// The amplitudes that one turn of the loop takes. A smaller ket is filled up with zeros.
    static final int GROUP = 4 * LANES;

    /// An entry is two longs. The first is the address of its coefficients. The second has two masks on an amplitude's
    /// offset: in its low half the bits to flip for the source, and in its high half those that the coefficient
    /// depends on.
    static final int ENTRY_BYTES = 2 * Long.BYTES;
    /// In place of the masks: put the lanes of the running sums in the order that lies at the address.
    static final long PERMUTE = -1;

    @SuppressWarnings("restricted")
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /// Changes no real address, but proves to the compiler that it lies inside [#MEMORY].
    private static final long ADDRESS = (1L << 56) - 1;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private KetKernel() {}

    /// target ← keep · target + (re + i·im) · A · source, for the real matrix A of the entries from `first` up to
    /// `end`, and for the offsets from `start` up to `stop`.
    ///
    /// @param bytes those of all real parts
    static void multiply(
            long first,
            long end,
            long source,
            long target,
            long start,
            long stop,
            long bytes,
            double keep,
            double re,
            double im) {
        var kept = DoubleVector.broadcast(DOUBLES, keep);
        var real = DoubleVector.broadcast(DOUBLES, re);
        var imaginary = DoubleVector.broadcast(DOUBLES, im);
        var negated = imaginary.neg();
        long half = bytes & ADDRESS;
        long at = start;
        do {
            var r0 = DoubleVector.zero(DOUBLES);
            DoubleVector r1 = r0, r2 = r0, r3 = r0, i0 = r0, i1 = r0, i2 = r0, i3 = r0;
            long entry = first;
            while (entry < end) {
                entry &= ADDRESS;
                long table = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, entry) & ADDRESS;
                long masks = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, entry + Long.BYTES);
                entry += ENTRY_BYTES;
                if (masks == PERMUTE) {
                    var lanes = IntVector.fromMemorySegment(INTS, MEMORY, table, ORDER);
                    r0 = lanes.selectFrom(r0.reinterpretAsInts()).reinterpretAsDoubles();
                    r1 = lanes.selectFrom(r1.reinterpretAsInts()).reinterpretAsDoubles();
                    r2 = lanes.selectFrom(r2.reinterpretAsInts()).reinterpretAsDoubles();
                    r3 = lanes.selectFrom(r3.reinterpretAsInts()).reinterpretAsDoubles();
                    i0 = lanes.selectFrom(i0.reinterpretAsInts()).reinterpretAsDoubles();
                    i1 = lanes.selectFrom(i1.reinterpretAsInts()).reinterpretAsDoubles();
                    i2 = lanes.selectFrom(i2.reinterpretAsInts()).reinterpretAsDoubles();
                    i3 = lanes.selectFrom(i3.reinterpretAsInts()).reinterpretAsDoubles();

                } else {
                    long from = at ^ (int) masks;
                    long bits = masks >>> 32;
                    long row = table + (at & bits);
                    var c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row, ORDER);
                    long in = (source + from) & ADDRESS;
                    r0 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in, ORDER), r0);
                    i0 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in + half, ORDER), i0);
                    c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row + (bits & VECTOR), ORDER);
                    in = (source + (from ^ VECTOR)) & ADDRESS;
                    r1 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in, ORDER), r1);
                    i1 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in + half, ORDER), i1);
                    c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row + (bits & 2 * VECTOR), ORDER);
                    in = (source + (from ^ 2 * VECTOR)) & ADDRESS;
                    r2 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in, ORDER), r2);
                    i2 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in + half, ORDER), i2);
                    c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, row + (bits & 3 * VECTOR), ORDER);
                    in = (source + (from ^ 3 * VECTOR)) & ADDRESS;
                    r3 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in, ORDER), r3);
                    i3 = c.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, in + half, ORDER), i3);
                }
            }
            long out = (target + at) & ADDRESS;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out, ORDER), real.fma(r0, negated.mul(i0)))
                    .intoMemorySegment(MEMORY, out, ORDER);
            kept.fma(
                            DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + VECTOR, ORDER),
                            real.fma(r1, negated.mul(i1)))
                    .intoMemorySegment(MEMORY, out + VECTOR, ORDER);
            kept.fma(
                            DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + 2 * VECTOR, ORDER),
                            real.fma(r2, negated.mul(i2)))
                    .intoMemorySegment(MEMORY, out + 2 * VECTOR, ORDER);
            kept.fma(
                            DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + 3 * VECTOR, ORDER),
                            real.fma(r3, negated.mul(i3)))
                    .intoMemorySegment(MEMORY, out + 3 * VECTOR, ORDER);
            out += half;
            kept.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out, ORDER), real.fma(i0, imaginary.mul(r0)))
                    .intoMemorySegment(MEMORY, out, ORDER);
            kept.fma(
                            DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + VECTOR, ORDER),
                            real.fma(i1, imaginary.mul(r1)))
                    .intoMemorySegment(MEMORY, out + VECTOR, ORDER);
            kept.fma(
                            DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + 2 * VECTOR, ORDER),
                            real.fma(i2, imaginary.mul(r2)))
                    .intoMemorySegment(MEMORY, out + 2 * VECTOR, ORDER);
            kept.fma(
                            DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + 3 * VECTOR, ORDER),
                            real.fma(i3, imaginary.mul(r3)))
                    .intoMemorySegment(MEMORY, out + 3 * VECTOR, ORDER);

            at += 4 * VECTOR;
        } while (at < stop);
    }

    /// sum ← p · sum + q · x + r · y, for the offsets from `start` up to `stop`.
    static void combine(double p, long sum, double q, long x, double r, long y, long start, long stop) {
        var vp = DoubleVector.broadcast(DOUBLES, p);
        var vq = DoubleVector.broadcast(DOUBLES, q);
        var vr = DoubleVector.broadcast(DOUBLES, r);
        long out = sum & ADDRESS;
        long inX = x & ADDRESS;
        long inY = y & ADDRESS;
        long at = start;
        do {
            at &= ADDRESS;
            var value = vp.mul(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + at, ORDER));
            value = vq.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inX + at, ORDER), value);
            vr.fma(DoubleVector.fromMemorySegment(DOUBLES, MEMORY, inY + at, ORDER), value)
                    .intoMemorySegment(MEMORY, out + at, ORDER);
            at += VECTOR;
        } while (at < stop);
    }
}
