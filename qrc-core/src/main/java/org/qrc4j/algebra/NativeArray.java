package org.qrc4j.algebra;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Numbers outside the heap, which OpenBLAS multiplies where they lie. A [Matrix] is copied at each call, which costs
/// too much in a product that runs once per input. Matrices lie row by row.
public final class NativeArray {
    private static final int CACHE_LINE = 64;

    private final MemorySegment values;

    /// So many zeros, which live as long as the `arena`.
    public NativeArray(Arena arena, int length) {
        values = arena.allocate((long) length * Double.BYTES, CACHE_LINE);
    }

    /// Copies `source` in from `start` on.
    public void set(int start, double[] source) {
        MemorySegment.copy(source, 0, values, ValueLayout.JAVA_DOUBLE, (long) start * Double.BYTES, source.length);
    }

    /// The same for a matrix, row by row.
    public void set(int start, Matrix source) {
        set(start, source.data);
    }

    /// Fills `target` with the first numbers.
    public double[] get(double[] target) {
        MemorySegment.copy(values, ValueLayout.JAVA_DOUBLE, 0, target, 0, target.length);
        return target;
    }

    /// Becomes the product of `a`, of m × k, and `b`, of k × n.
    public void setProduct(int m, int n, int k, NativeArray a, NativeArray b) {
        Lapack.multiply(m, n, k, a.values, b.values, false, 0, values);
    }

    /// Becomes the product of `a`, of m × k, and the transpose of `b`, of n × k.
    public void setProductWithTranspose(int m, int n, int k, NativeArray a, NativeArray b) {
        Lapack.multiply(m, n, k, a.values, b.values, true, 0, values);
    }
}
