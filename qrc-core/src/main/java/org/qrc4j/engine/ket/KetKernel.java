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
    private static final int VECTOR_BYTES = LANES * Double.BYTES;

    /// An entry has the address of its coefficients, that of its order of lanes, and two masks on an amplitude's
    /// offset: the bits to flip for the source, and those on which the coefficient depends.
    static final int ENTRY_BYTES = 4 * Long.BYTES;

    @SuppressWarnings("restricted")
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /// Changes no real address, but proves to the compiler that it lies inside [#MEMORY].
    private static final long ADDRESS = (1L << 56) - 1;

    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private KetKernel() {}

    /// target ← keep · target + (re + i·im) · A · source, for the real matrix A of the entries from `first` up to
    /// `end`. Then sum ← sum + weight · target.
    ///
    /// @param factors keep, re, im and weight
    /// @param bytes those of the real parts, a multiple of two vectors
    static void multiply(long first, long end, long source, long target, long sum, long bytes, double[] factors) {
        var keep = DoubleVector.broadcast(DOUBLES, factors[0]);
        var re = DoubleVector.broadcast(DOUBLES, factors[1]);
        var im = DoubleVector.broadcast(DOUBLES, factors[2]);
        var weight = DoubleVector.broadcast(DOUBLES, factors[3]);
        long half = bytes & ADDRESS;
        for (long at = 0; at < bytes; at += 2L * VECTOR_BYTES) {
            var r0 = DoubleVector.zero(DOUBLES);
            DoubleVector i0 = r0, r1 = r0, i1 = r0;
            long entry = first;
            while (entry < end) {
                entry &= ADDRESS;
                long table = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, entry);
                var lanes = IntVector.fromMemorySegment(
                        INTS, MEMORY, MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, entry + 8) & ADDRESS, ORDER);
                long from = at ^ MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, entry + 16);
                long bits = MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, entry + 24);
                entry += ENTRY_BYTES;

                var c = DoubleVector.fromMemorySegment(DOUBLES, MEMORY, (table + (at & bits)) & ADDRESS, ORDER);
                long in = (source + from) & ADDRESS;
                r0 = c.fma(
                        lanes.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, in, ORDER))
                                .reinterpretAsDoubles(),
                        r0);
                i0 = c.fma(
                        lanes.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, in + half, ORDER))
                                .reinterpretAsDoubles(),
                        i0);
                c = DoubleVector.fromMemorySegment(
                        DOUBLES, MEMORY, (table + ((at + VECTOR_BYTES) & bits)) & ADDRESS, ORDER);
                in = (source + (from ^ VECTOR_BYTES)) & ADDRESS;
                r1 = c.fma(
                        lanes.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, in, ORDER))
                                .reinterpretAsDoubles(),
                        r1);
                i1 = c.fma(
                        lanes.selectFrom(IntVector.fromMemorySegment(INTS, MEMORY, in + half, ORDER))
                                .reinterpretAsDoubles(),
                        i1);
            }
            long out = (target + at) & ADDRESS;
            long total = (sum + at) & ADDRESS;
            var value = keep.fma(
                    DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out, ORDER),
                    re.mul(r0).sub(im.mul(i0)));
            value.intoMemorySegment(MEMORY, out, ORDER);
            weight.fma(value, DoubleVector.fromMemorySegment(DOUBLES, MEMORY, total, ORDER))
                    .intoMemorySegment(MEMORY, total, ORDER);
            value = keep.fma(
                    DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + half, ORDER), re.fma(i0, im.mul(r0)));
            value.intoMemorySegment(MEMORY, out + half, ORDER);
            weight.fma(value, DoubleVector.fromMemorySegment(DOUBLES, MEMORY, total + half, ORDER))
                    .intoMemorySegment(MEMORY, total + half, ORDER);
            value = keep.fma(
                    DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + VECTOR_BYTES, ORDER),
                    re.mul(r1).sub(im.mul(i1)));
            value.intoMemorySegment(MEMORY, out + VECTOR_BYTES, ORDER);
            weight.fma(value, DoubleVector.fromMemorySegment(DOUBLES, MEMORY, total + VECTOR_BYTES, ORDER))
                    .intoMemorySegment(MEMORY, total + VECTOR_BYTES, ORDER);
            value = keep.fma(
                    DoubleVector.fromMemorySegment(DOUBLES, MEMORY, out + half + VECTOR_BYTES, ORDER),
                    re.fma(i1, im.mul(r1)));
            value.intoMemorySegment(MEMORY, out + half + VECTOR_BYTES, ORDER);
            weight.fma(value, DoubleVector.fromMemorySegment(DOUBLES, MEMORY, total + half + VECTOR_BYTES, ORDER))
                    .intoMemorySegment(MEMORY, total + half + VECTOR_BYTES, ORDER);
        }
    }
}
