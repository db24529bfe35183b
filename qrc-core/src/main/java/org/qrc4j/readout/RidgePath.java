package org.qrc4j.readout;

import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.RidgeQr;
import org.qrc4j.algebra.Svd;

/// Ridge regression at many ridges from one singular value decomposition, which stays right down to ridge 0.
final class RidgePath {
    /// A smaller ridge no longer holds rounding noise down, so directions at that level are cut off.
    private static final double LEAST_SAFE_RIDGE = 1e-14;

    private RidgePath() {}

    /// One fit per ridge, on the rows before `end`.
    static List<Fit> fit(Regressors all, Targets targets, int end, List<Double> ridges) {
        Regressors x = all.narrowed(end);
        double[][][] weights = new double[ridges.size()][x.columns()][targets.count()];
        // Many rows shrink to a small triangle first, to which targets that start earlier only add rows.
        var qr = 2 * x.columns() <= end ? new RidgeQr(x.columns(), targets.count(), 0) : null;
        int added = end;
        for (var entry : targets.byFirstRow(end).entrySet()) {
            int first = entry.getKey();
            int[] group = entry.getValue();
            Matrix solved;
            if (qr == null) {
                solved = solve(
                        x.rows(first, end),
                        targets.rows(first, end).columns(group),
                        Math.max(end - first, x.width()),
                        ridges);
            } else {
                x.addTo(qr, targets, first, added);
                added = first;
                solved = solve(qr.factor(), qr.rotated(group), Math.max(end - first, x.width()), ridges);
            }
            for (int i = 0; i < solved.rows(); i++) {
                for (int j = 0; j < solved.columns(); j++) {
                    weights[j / group.length][i][group[j % group.length]] = solved.get(i, j);
                }
            }
        }
        return IntStream.range(0, ridges.size())
                .mapToObj(r -> x.fit(Matrix.ofRows(weights[r]), ridges.get(r)))
                .toList();
    }

    /// The weights V diag(f) Uᵀy, with the columns for all ridges side by side.
    ///
    /// @param size the larger of the problem's rows and columns
    private static Matrix solve(Matrix x, Matrix y, int size, List<Double> ridges) {
        Svd svd = Svd.of(x);
        Matrix projected = y.transpose().times(svd.u());
        double cutoff = 0x1p-52 * size * svd.sigma().getFirst();
        int count = y.columns();
        return Matrix.of(
                        ridges.size() * count,
                        svd.sigma().size(),
                        (j, k) -> projected.get(j % count, k) * filter(svd.sigma(), k, ridges.get(j / count), cutoff))
                .times(svd.vt())
                .transpose();
    }

    private static double filter(List<Double> sigmas, int k, double ridge, double cutoff) {
        double sigma = sigmas.get(k);
        if (ridge == Double.POSITIVE_INFINITY) {
            return sigma;
        }
        return ridge < LEAST_SAFE_RIDGE && sigma <= cutoff ? 0 : sigma / (sigma * sigma + ridge);
    }
}
