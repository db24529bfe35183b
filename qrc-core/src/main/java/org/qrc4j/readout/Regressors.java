package org.qrc4j.readout;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.RidgeQr;

/// Some columns of the features, and the bias. Rows are handed out in chunks, so a fit never copies all of them.
final class Regressors {
    static final int CHUNK_ENTRIES = 1 << 20;

    private final Matrix features;
    private final int[] kept;

    Regressors(Matrix features, int[] kept) {
        this.features = features;
        this.kept = kept;
    }

    static Regressors all(Matrix features) {
        return new Regressors(features, IntStream.range(0, features.columns()).toArray());
    }

    int columns() {
        return kept.length + 1;
    }

    /// The number of weights in a [Fit].
    int weights() {
        return features.columns() + 1;
    }

    /// The place of a column's weight in a [Fit].
    int place(int column) {
        return column < kept.length ? kept[column] : features.columns();
    }

    Matrix rows(int from, int to) {
        Matrix some = features.rows(from, to);
        return Fit.withBias(kept.length == features.columns() ? some : some.columns(kept));
    }

    void addTo(RidgeQr qr, Targets targets, int from, int to) {
        int chunk = Math.max(columns(), CHUNK_ENTRIES / (columns() + targets.count()));
        for (int start = from; start < to; start += chunk) {
            int end = Math.min(to, start + chunk);
            qr.add(rows(start, end), targets.rows(start, end));
        }
    }

    /// The fit of all features to the rows before `end`, by a QR factorisation, which needs a ridge above 0.
    static Fit fit(Matrix features, Targets targets, int end, double ridge) {
        Regressors x = all(features);
        var qr = new RidgeQr(x.columns(), targets.count(), ridge);
        double[][] weights = new double[targets.count()][];
        int added = end;
        // Targets that start earlier only add rows to the factorisation of those that start later.
        for (var group : targets.byFirstRow(end).entrySet()) {
            x.addTo(qr, targets, group.getKey(), added);
            added = group.getKey();
            Arrays.stream(group.getValue()).forEach(target -> weights[target] = qr.weights(target));
        }
        return new Fit(Matrix.ofRows(weights).transpose(), ridge);
    }
}
