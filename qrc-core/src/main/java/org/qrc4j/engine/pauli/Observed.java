package org.qrc4j.engine.pauli;

import java.util.List;
import java.util.Map;
import org.qrc4j.algebra.Complex;
import org.qrc4j.operator.Observable;

/// The observables that a reading takes, each as a weighted sum of components.
final class Observed {
    /// Where the terms of each observable end.
    private final int[] ends;

    private final int[] offsets;
    private final double[] weights;

    Observed(List<Observable> observables, Layout layout) {
        var sums = observables.stream()
                .map(observable -> observable.operator().terms())
                .toList();
        ends = sums.stream().mapToInt(Map::size).toArray();
        for (int j = 1; j < ends.length; j++) {
            ends[j] += ends[j - 1];
        }
        offsets = sums.stream()
                .flatMap(sum -> sum.keySet().stream())
                .mapToInt(string -> layout.offset(string.index()))
                .toArray();
        weights = sums.stream()
                .flatMap(sum -> sum.values().stream())
                .mapToDouble(Complex::re)
                .toArray();
    }

    int count() {
        return ends.length;
    }

    /// Writes the observables of `vector` into `row` from `start` on.
    void read(long vector, double[] row, int start) {
        for (int j = 0, term = 0; j < ends.length; j++) {
            double sum = weights[term] * Kernel.get(vector + offsets[term]);
            while (++term < ends[j]) {
                sum += weights[term] * Kernel.get(vector + offsets[term]);
            }
            row[start + j] = sum;
        }
    }

    /// The transpose of [#read]: adds `factor` times `row` from `start` on to the observables of `vector`.
    void inject(long vector, double factor, double[] row, int start) {
        for (int j = 0, term = 0; j < ends.length; j++) {
            for (; term < ends[j]; term++) {
                Kernel.set(
                        vector + offsets[term],
                        Kernel.get(vector + offsets[term]) + factor * weights[term] * row[start + j]);
            }
        }
    }
}
