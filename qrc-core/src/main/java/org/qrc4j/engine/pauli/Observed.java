package org.qrc4j.engine.pauli;

import java.util.List;
import org.qrc4j.operator.Pauli;

/// The components that a reading takes.
final class Observed {
    private final int[] offsets;

    Observed(List<Pauli> observables, Layout layout) {
        offsets = observables.stream()
                .mapToInt(string -> layout.offset(string.index()))
                .toArray();
    }

    int count() {
        return offsets.length;
    }

    /// Writes the observables of `vector` into `row` from `start` on.
    void read(long vector, double[] row, int start) {
        for (int j = 0; j < offsets.length; j++) {
            row[start + j] = Kernel.get(vector + offsets[j]);
        }
    }

    /// The transpose of [#read]: adds `factor` times `row` from `start` on to the observables of `vector`.
    void inject(long vector, double factor, double[] row, int start) {
        for (int j = 0; j < offsets.length; j++) {
            Kernel.set(vector + offsets[j], Kernel.get(vector + offsets[j]) + factor * row[start + j]);
        }
    }
}
