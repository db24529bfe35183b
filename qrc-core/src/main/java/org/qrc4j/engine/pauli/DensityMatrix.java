package org.qrc4j.engine.pauli;

import org.qrc4j.algebra.NativeArray;
import org.qrc4j.operator.PauliBasis;

/// Changes between Pauli components and the real matrix S = Re ρ + Im ρ, which holds all of a Hermitian ρ. The entries
/// S[i xor x, i] are the Walsh–Hadamard transform of the components whose strings flip x.
final class DensityMatrix {
    private final int d;
    /// By signs z and flips x, the offset of that component, with its sign in S as the top bit.
    private final int[][] offsets;
    private final double[][] rows;
    private final double[] entries;

    DensityMatrix(int qubits, Layout layout) {
        d = 1 << qubits;
        offsets = new int[d][d];
        rows = new double[d][d];
        entries = new double[d * d];
        for (int z = 0; z < d; z++) {
            for (int x = 0; x < d; x++) {
                offsets[z][x] = layout.offset(PauliBasis.index(qubits, x, z)) | (Integer.bitCount(x & z) >> 1 << 31);
            }
        }
    }

    /// Sᵀ, row by row, in an array that the next call overwrites.
    double[] of(long vector) {
        double scale = 1.0 / d;
        for (int z = 0; z < d; z++) {
            double[] row = rows[z];
            int[] from = offsets[z];
            for (int x = 0; x < d; x++) {
                row[x] = scale * (from[x] >> 31 | 1) * Kernel.get(vector + (from[x] & Integer.MAX_VALUE));
            }
        }
        transform();
        for (int i = 0; i < d; i++) {
            double[] row = rows[i];
            for (int j = 0; j < d; j++) {
                entries[i * d + j] = row[i ^ j];
            }
        }
        return entries;
    }

    /// The way back, from Sᵀ. It leaves the trace as it is.
    void into(long vector, NativeArray matrix) {
        matrix.get(entries);
        for (int i = 0; i < d; i++) {
            double[] row = rows[i];
            for (int j = 0; j < d; j++) {
                row[i ^ j] = entries[i * d + j];
            }
        }
        transform();
        rows[0][0] = Kernel.get(vector);
        for (int z = 0; z < d; z++) {
            double[] row = rows[z];
            int[] to = offsets[z];
            for (int x = 0; x < d; x++) {
                Kernel.set(vector + (to[x] & Integer.MAX_VALUE), (to[x] >> 31 | 1) * row[x]);
            }
        }
    }

    /// Over whole rows, so that its loop runs on vectors.
    private void transform() {
        for (int half = 1; half < d; half *= 2) {
            for (int i = 0; i < d; i = (i + half + 1) & ~half) {
                InstantKernel.sumAndDifference(rows[i], rows[i + half]);
            }
        }
    }
}
