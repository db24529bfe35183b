package org.qrc4j.engine.pauli;

import java.util.stream.IntStream;
import org.qrc4j.operator.Pauli;

/// Where each Pauli component lies in memory. An offset is the sum of digit × stride over the sites. From
/// the fifth site on, strides are padded, since powers of two would crowd into a few cache sets.
final class Layout {
    static final int LANE_BITS = Integer.numberOfTrailingZeros(Kernel.LANES);
    /// The sites whose index bits, or some of them, pick a lane within a vector.
    static final int LANE_SITES = (1 << ((LANE_BITS + 1) / 2)) - 1;

    private static final int FIRST_PADDED = 4;
    private static final int PADDING = 128;

    private final int qubits;
    private final int[] strides;

    Layout(int qubits) {
        this.qubits = qubits;
        // The kernel needs a site for its rows and one for its tile, so a tiny system gets idle neighbours.
        strides = new int[Math.max(Integer.bitCount(LANE_SITES) + 2, qubits)];
        strides[0] = Double.BYTES;
        for (int site = 1; site < strides.length; site++) {
            strides[site] = 4 * strides[site - 1] + (site >= FIRST_PADDED ? PADDING : 0);
        }
    }

    /// Whether a state outgrows the second-level cache, and a loop over it is long enough to share among threads.
    boolean isLarge() {
        return qubits >= 8;
    }

    int sites() {
        return strides.length;
    }

    /// 4^N.
    int components() {
        return 1 << (2 * qubits);
    }

    int stride(int site) {
        return strides[site];
    }

    /// The length of a vector, padding included.
    long bytes() {
        return 4L * strides[strides.length - 1];
    }

    /// The offset for each value of the sites in this bit set, in rising order.
    int[] offsets(int sites) {
        int digits = Pauli.digits(sites & ((1 << strides.length) - 1));
        return IntStream.range(0, 1 << Integer.bitCount(digits))
                .map(k -> offset(Integer.expand(k, digits)))
                .toArray();
    }

    int offset(int index) {
        int offset = (index & ((1 << (2 * FIRST_PADDED)) - 1)) * Double.BYTES;
        for (int site = FIRST_PADDED; site < strides.length; site++) {
            offset += ((index >> (2 * site)) & 3) * strides[site];
        }
        return offset;
    }
}
