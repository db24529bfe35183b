package org.qrc4j.readout;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.RidgeQr;
import org.qrc4j.algebra.Svd;

/// Some columns of the features, and the bias. Rows are handed out in chunks, so a fit never copies all of them.
final class Regressors {
    static final int CHUNK_ENTRIES = 1 << 20;

    private final Matrix features;
    private final int[] kept;

    /// Of the first rows, if the columns have been rotated into their span.
    private final @Nullable Svd span;

    Regressors(Matrix features, int[] kept) {
        this(features, kept, null);
    }

    private Regressors(Matrix features, int[] kept, @Nullable Svd span) {
        this.features = features;
        this.kept = kept;
        this.span = span;
    }

    static Regressors all(Matrix features) {
        return new Regressors(features, IntStream.range(0, features.columns()).toArray());
    }

    static boolean isWide(double columns, int rows) {
        return columns > 1.5 * rows;
    }

    /// The same problem on the rows before `end`, with no more columns than those rows if there are many more. Ridge
    /// weights lie in the
    /// span of the rows, and a rotation into it changes no length.
    Regressors narrowed(int end) {
        return isWide(columns(), end) ? new Regressors(features, kept, Svd.of(rows(0, end))) : this;
    }

    int columns() {
        return span == null ? width() : span.sigma().size();
    }

    /// The columns before any rotation.
    int width() {
        return kept.length + 1;
    }

    /// From a row of `weights` per column, and a column per target.
    Fit fit(Matrix weights, double ridge) {
        Matrix plain =
                span == null ? weights : weights.transpose().times(span.vt()).transpose();
        double[][] placed = new double[features.columns() + 1][weights.columns()];
        for (int column = 0; column < width(); column++) {
            placed[column < kept.length ? kept[column] : features.columns()] = plain.row(column);
        }
        return new Fit(Matrix.ofRows(placed), ridge);
    }

    Matrix rows(int from, int to) {
        Svd svd = span;
        if (svd != null) {
            return Matrix.of(
                    to - from,
                    columns(),
                    (k, j) -> svd.u().get(from + k, j) * svd.sigma().get(j));
        }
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
        Regressors x = all(features).narrowed(end);
        var qr = new RidgeQr(x.columns(), targets.count(), ridge);
        double[][] weights = new double[targets.count()][];
        int added = end;
        // Targets that start earlier only add rows to the factorisation of those that start later.
        for (var group : targets.byFirstRow(end).entrySet()) {
            x.addTo(qr, targets, group.getKey(), added);
            added = group.getKey();
            Arrays.stream(group.getValue()).forEach(target -> weights[target] = qr.weights(target));
        }
        return x.fit(Matrix.ofRows(weights).transpose(), ridge);
    }
}
