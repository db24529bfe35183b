package org.qrc4j.engine.pauli;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.qrc4j.algebra.NativeArray;
import org.qrc4j.engine.ThreadTeam;

/// The memory of one simulation, and arithmetic on its vectors of Pauli components. A vector is an address.
final class VectorMemory implements AutoCloseable {
    /// Sums are formed chunk by chunk and then in order, so they do not depend on the number of threads.
    private static final long CHUNK = 1 << 15;

    /// Far below anything observable. Smaller values are on their way to slow subnormal arithmetic.
    private static final double NEGLIGIBLE = 1e-150;

    final Layout layout;
    final ThreadTeam team;

    private final Arena arena = Arena.ofShared();
    private final double[][] scratch;
    private final double[] sums;

    VectorMemory(int qubits, int threads) {
        layout = new Layout(qubits);
        sums = new double[(int) Math.ceilDiv(layout.bytes(), CHUNK)];
        scratch = new double[sums.length][Kernel.LANES];
        team = new ThreadTeam(layout.isLarge() ? threads : 1);
    }

    /// Zeroed memory, aligned to a cache line.
    long allocate(long bytes) {
        return arena.allocate(bytes, 64).address();
    }

    /// A copy of `table`.
    long allocate(int[] table) {
        return arena.allocateFrom(ValueLayout.JAVA_INT, table).address();
    }

    NativeArray newArray(int length) {
        return new NativeArray(arena, length);
    }

    long newVector() {
        return allocate(layout.bytes());
    }

    double get(long vector, int index) {
        return Kernel.get(vector + layout.offset(index));
    }

    void set(long vector, IntToDoubleFunction component) {
        for (int i = 0; i < layout.components(); i++) {
            Kernel.set(vector + layout.offset(i), component.applyAsDouble(i));
        }
    }

    /// The 4^N components of `vector`.
    double[] toArray(long vector) {
        double[] v = new double[layout.components()];
        Arrays.setAll(v, i -> get(vector, i));
        return v;
    }

    void copy(long target, long source) {
        MemorySegment.copy(Kernel.MEMORY, source, Kernel.MEMORY, target, layout.bytes());
    }

    /// Also wipes values that are not finite, which multiplying by 0 would not.
    void clear(long vector) {
        Kernel.MEMORY.asSlice(vector, layout.bytes()).fill((byte) 0);
    }

    /// target ← p·x + q·y + r·z. Returns the 8-norm of z: a bound on every component that is nearly as tight as their
    /// maximum, and cheaper to find.
    double combine(long target, double p, long x, double q, long y, double r, long z) {
        if (sums.length == 1) {
            return eighthRoot(Kernel.combine(target, p, x, q, y, r, z, layout.bytes(), scratch[0]));
        }
        team.forEach(sums.length, chunk -> {
            long at = chunk * CHUNK;
            long bytes = Math.min(CHUNK, layout.bytes() - at);
            sums[chunk] = Kernel.combine(target + at, p, x + at, q, y + at, r, z + at, bytes, scratch[chunk]);
        });
        double total = 0;
        for (double sum : sums) {
            total += sum;
        }
        return eighthRoot(total);
    }

    private static double eighthRoot(double x) {
        return Math.sqrt(Math.sqrt(Math.sqrt(x)));
    }

    /// target ← factor·x. Returns the 8-norm of x.
    double scale(long target, double factor, long x) {
        return combine(target, 0, x, 0, x, factor, x);
    }

    double dot(long x, long y) {
        return Kernel.dot(x, y, layout.bytes(), scratch[0]);
    }

    void dropNegligible(long vector) {
        for (long at = vector; at < vector + layout.bytes(); at += Double.BYTES) {
            if (Math.abs(Kernel.get(at)) < NEGLIGIBLE) {
                Kernel.set(at, 0);
            }
        }
    }

    @Override
    public void close() {
        team.close();
        arena.close();
    }
}
