package org.qrc4j.algebra;

import java.util.Arrays;
import org.qrc4j.Require;

/// Ridge regression by a QR factorisation that rows can be added to. Unlike the normal equations it
/// does not square the condition number, and it cannot break down for any ridge above 0.
public final class RidgeQr {
    private final int features;

    /// Column by column: the triangular factor of the features.
    private final double[] triangle;

    /// The targets, rotated alike. A row per feature lets a rotation run along all of them at once.
    private final double[][] rotated;

    public RidgeQr(int features, int targets, double ridge) {
        this.features = features;
        triangle = new double[Math.multiplyExact(features, features)];
        rotated = new double[features][targets];
        double root = Math.sqrt(Require.nonNegative("ridge", ridge));
        for (int i = 0; i < features; i++) {
            triangle[i * features + i] = root;
        }
    }

    public void add(Matrix x, Matrix y) {
        if (x.rows() == 1) {
            rotateIn(x.data, y.row(0));
        } else if (x.rows() > 1) {
            Matrix turned = Lapack.addRows(triangle, Matrix.ofRows(rotated), x, y);
            Arrays.setAll(rotated, turned::row);
        }
    }

    /// Givens rotations, since for one row a call into LAPACK costs more than the arithmetic.
    private void rotateIn(double[] x, double[] y) {
        double[] cos = new double[features];
        double[] sin = new double[features];
        for (int j = 0; j < features; j++) {
            double left = x[j];
            for (int i = 0; i < j; i++) {
                double above = triangle[j * features + i];
                triangle[j * features + i] = cos[i] * above + sin[i] * left;
                left = cos[i] * left - sin[i] * above;
            }
            double diagonal = triangle[j * features + j];
            double length = Math.sqrt(diagonal * diagonal + left * left);
            cos[j] = length == 0 ? 1 : diagonal / length;
            sin[j] = length == 0 ? 0 : left / length;
            triangle[j * features + j] = length;
        }
        for (int i = 0; i < features; i++) {
            double[] row = rotated[i];
            double c = cos[i];
            double s = sin[i];
            for (int t = 0; t < y.length; t++) {
                double above = row[t];
                row[t] = c * above + s * y[t];
                y[t] = c * y[t] - s * above;
            }
        }
    }

    /// The square R with RᵀR = XᵀX + ridge, which can stand for all rows so far in any least-squares problem.
    public Matrix factor() {
        return Matrix.of(features, features, (i, j) -> triangle[j * features + i]);
    }

    /// The chosen targets, rotated as the features were into [#factor].
    public Matrix rotated(int[] targets) {
        return Matrix.of(features, targets.length, (i, t) -> rotated[i][targets[t]]);
    }

    /// (XᵀX + ridge)⁻¹ b.
    public Matrix solve(Matrix b) {
        return Lapack.solve(triangle, b);
    }

    /// The weights that fit `target` on the rows added so far. The ridge must be above 0.
    public double[] weights(int target) {
        double[] w = new double[features];
        for (int i = 0; i < features; i++) {
            w[i] = rotated[i][target];
        }
        for (int j = features - 1; j >= 0; j--) {
            double solved = w[j] / triangle[j * features + j];
            w[j] = solved;
            for (int i = 0; i < j; i++) {
                w[i] -= solved * triangle[j * features + i];
            }
        }
        return w;
    }
}
