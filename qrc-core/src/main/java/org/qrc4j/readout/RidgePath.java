package org.qrc4j.readout;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.RidgeQr;
import org.qrc4j.algebra.Svd;
import org.qrc4j.algebra.Vectors;

/// Ridge regression at many ridges from one singular value decomposition, which stays right down to ridge 0.
///
/// Targets may lack their first rows. Leaving a row out gives the same fit as giving it the value that is fitted to it,
/// so those values are solved for, and one decomposition serves all targets.
final class RidgePath {
    /// A smaller ridge no longer holds rounding noise down, so directions at that level are cut off.
    private static final double LEAST_SAFE_RIDGE = 1e-14;
    /// If the other rows fix a missing value less firmly than this, its target gets a decomposition of its own.
    private static final double LEAST_PIVOT = 1e-5;

    private final Matrix x;
    private final Matrix y;
    /// Per target, how many rows it lacks.
    private final int[] missing;
    private final Svd svd;
    private final double[] sigma;
    private final int size;
    private final double cutoff;

    /// @param size the larger of the whole problem's rows and columns
    private RidgePath(Matrix x, Matrix y, int[] missing, int size) {
        this.x = x;
        this.y = y;
        this.missing = missing;
        this.size = size;
        svd = Svd.of(x);
        sigma = svd.sigma().stream().mapToDouble(Double::doubleValue).toArray();
        cutoff = 0x1p-52 * size * sigma[0];
    }

    /// One fit per ridge, on the rows before `end`.
    static List<Fit> fit(Regressors all, Targets targets, int end, List<Double> ridges) {
        Regressors x = all.narrowed(end);
        SortedMap<Integer, int[]> groups = targets.byFirstRow(end);
        int first = groups.lastKey();
        int common = 2 * x.columns() <= end - groups.firstKey() ? groups.firstKey() : end;
        Matrix left = x.rows(first, common);
        Matrix right = targets.rows(first, common);
        if (common < end) {
            // The many rows that every target has shrink to a small triangle.
            var qr = new RidgeQr(x.columns(), targets.count(), 0);
            x.addTo(qr, targets, common, end);
            left = left.above(qr.factor());
            right = right.above(qr.rotated(IntStream.range(0, targets.count()).toArray()));
        }
        int[] missing =
                targets.firstRows().stream().mapToInt(row -> row - first).toArray();
        List<Matrix> weights = new RidgePath(left, right, missing, Math.max(end - first, x.width())).weights(ridges);
        return IntStream.range(0, ridges.size())
                .mapToObj(r -> x.fit(weights.get(r), ridges.get(r)))
                .toList();
    }

    /// Per ridge, V diag(f) Uᵀy.
    private List<Matrix> weights(List<Double> ridges) {
        int most = Arrays.stream(missing).max().orElseThrow();
        // A unit vector for each row that may be missing, and then the targets.
        Matrix both = Matrix.of(y.rows(), most, (i, k) -> i == k ? 1 : 0).beside(y);
        Matrix projected = both.transpose().times(svd.u()).transpose();
        Matrix outside = most == 0 || y.rows() == sigma.length
                ? Matrix.zero(0, both.columns())
                : both.minus(svd.u().times(projected));
        Map<Double, Matrix> weights = new HashMap<>();
        for (double ridge : ridges) {
            filled(projected, outside, most, ridge)
                    .ifPresent(whole -> weights.put(
                            ridge,
                            Matrix.of(y.columns(), sigma.length, (t, k) -> whole.get(k, t) * filter(k, ridge))
                                    .times(svd.vt())
                                    .transpose()));
        }
        List<Double> open =
                ridges.stream().filter(ridge -> !weights.containsKey(ridge)).toList();
        if (!open.isEmpty()) {
            List<Matrix> apart = apart(open);
            IntStream.range(0, open.size()).forEach(r -> weights.put(open.get(r), apart.get(r)));
        }
        return ridges.stream()
                .map(ridge -> Objects.requireNonNull(weights.get(ridge)))
                .toList();
    }

    /// Uᵀy with the missing values that make the penalised error least; nothing if they are barely determined.
    private Optional<Matrix> filled(Matrix projected, Matrix outside, int most, double ridge) {
        int[] units = IntStream.range(0, most).toArray();
        int[] targets = IntStream.range(most, projected.columns()).toArray();
        if (most == 0 || ridge == Double.POSITIVE_INFINITY) {
            return Optional.of(projected.columns(targets));
        }
        // Where the fit can meet every row, its errors vanish with the ridge, and only their ratios count.
        boolean interpolates = outside.rows() == 0 && !isCut(sigma.length - 1, ridge);
        double top = interpolates ? Math.pow(sigma[sigma.length - 1], 2) + ridge : ridge;
        double[] share = IntStream.range(0, sigma.length)
                .mapToDouble(k -> isCut(k, ridge) ? 1 : Math.sqrt(top / (sigma[k] * sigma[k] + ridge)))
                .toArray();
        Matrix errors =
                outside.above(Matrix.of(sigma.length, projected.columns(), (k, j) -> share[k] * projected.get(k, j)));
        var qr = new RidgeQr(most, targets.length, 0);
        qr.add(errors.columns(units), errors.columns(targets));
        Matrix triangle = qr.factor();
        if (Arrays.stream(units).anyMatch(k -> Math.abs(triangle.get(k, k)) < LEAST_PIVOT)) {
            return Optional.empty();
        }
        Matrix rotated = qr.rotated(IntStream.range(0, targets.length).toArray());
        Matrix values = Matrix.ofRows(targets.length, most, t -> {
            double[] own = new double[most];
            for (int k = missing[t] - 1; k >= 0; k--) {
                own[k] = -(rotated.get(k, t) + Vectors.dot(triangle.row(k), own)) / triangle.get(k, k);
            }
            return own;
        });
        return Optional.of(projected.columns(units).timesPlus(values.transpose(), projected.columns(targets)));
    }

    /// With a decomposition for each number of missing rows.
    private List<Matrix> apart(List<Double> ridges) {
        double[][][] byTarget = new double[ridges.size()][y.columns()][];
        for (int lacking : Arrays.stream(missing).distinct().toArray()) {
            int[] group = IntStream.range(0, missing.length)
                    .filter(t -> missing[t] == lacking)
                    .toArray();
            List<Matrix> weights = new RidgePath(
                            x.rows(lacking, x.rows()),
                            y.rows(lacking, y.rows()).columns(group),
                            new int[group.length],
                            Math.max(size - lacking, x.columns()))
                    .weights(ridges);
            for (int r = 0; r < ridges.size(); r++) {
                for (int j = 0; j < group.length; j++) {
                    byTarget[r][group[j]] = weights.get(r).column(j);
                }
            }
        }
        return Arrays.stream(byTarget)
                .map(rows -> Matrix.ofRows(rows).transpose())
                .toList();
    }

    private boolean isCut(int k, double ridge) {
        return ridge < LEAST_SAFE_RIDGE && sigma[k] <= cutoff;
    }

    private double filter(int k, double ridge) {
        if (ridge == Double.POSITIVE_INFINITY) {
            return sigma[k];
        }
        return isCut(k, ridge) ? 0 : sigma[k] / (sigma[k] * sigma[k] + ridge);
    }
}
