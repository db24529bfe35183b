package org.qrc4j.engine.ket;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.qrc4j.engine.ThreadTeam;

/// The memory of one simulation on kets, and the threads that share a large one. A ket is an address.
final class KetMemory implements AutoCloseable {
    /// What one thread takes at once. A ket with fewer than four such pieces stays with one.
    private static final int CHUNK_BYTES = 1 << 14;

    /// Work on the offsets from `start` up to `stop`.
    interface Stretch {
        void work(long start, long stop);
    }

    final int qubits;
    /// Those of the real parts of a ket.
    final long bytes;

    final Arena arena = Arena.ofShared();
    private final ThreadTeam team;

    KetMemory(int qubits, int threads) {
        this.qubits = qubits;
        bytes = (long) Double.BYTES * Math.max(KetKernel.GROUP, 1 << qubits);
        team = new ThreadTeam(bytes >= 4 * CHUNK_BYTES ? threads : 1);
    }

    long newKet() {
        return arena.allocate(2 * bytes, 64).address();
    }

    /// Shares out the offsets up to `end`.
    void forEach(long end, Stretch stretch) {
        if (end <= CHUNK_BYTES) {
            stretch.work(0, end);
        } else {
            team.forEach(
                    (int) (end / CHUNK_BYTES),
                    chunk -> stretch.work((long) chunk * CHUNK_BYTES, (chunk + 1L) * CHUNK_BYTES));
        }
    }

    /// sum ← p · sum + q · x + r · y.
    void combine(double p, long sum, double q, long x, double r, long y) {
        forEach(2 * bytes, (start, stop) -> KetKernel.combine(p, sum, q, x, r, y, start, stop));
    }

    /// From the real parts, and then the imaginary ones.
    void set(long ket, double[] amplitudes) {
        for (int part = 0; part < 2; part++) {
            MemorySegment.copy(
                    amplitudes,
                    part << qubits,
                    KetKernel.MEMORY,
                    ValueLayout.JAVA_DOUBLE,
                    ket + part * bytes,
                    1 << qubits);
        }
    }

    /// The way back.
    void get(long ket, double[] amplitudes) {
        for (int part = 0; part < 2; part++) {
            MemorySegment.copy(
                    KetKernel.MEMORY,
                    ValueLayout.JAVA_DOUBLE,
                    ket + part * bytes,
                    amplitudes,
                    part << qubits,
                    1 << qubits);
        }
    }

    @Override
    public void close() {
        team.close();
        arena.close();
    }
}
