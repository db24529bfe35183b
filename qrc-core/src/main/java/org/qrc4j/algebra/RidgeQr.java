package org.qrc4j.algebra;

import java.util.Arrays;
import org.qrc4j.Require;

/// Ridge regression by a QR factorisation that rows can be added to. Unlike the normal equations it
/// does not square the condition number, and it cannot break down for any ridge above 0.

public final class RidgeQr {
    private final int features;
    private final int order;
    /// Column by column: the triangular factor of the features, with the targets as further columns.
    private final double[] triangle;

    public RidgeQr(int features, int targets, double ridge) {
        this.features = features;
        order = features + targets;
        triangle = new double[Math.multiplyExact(order, order)];
        double root = Math.sqrt(Require.nonNegative("ridge", ridge));
        for (int i = 0; i < features; i++) {
            triangle[i * order + i] = root;
        }
    }

    public void add(Matrix x, Matrix y) {
        Lapack.addRows(triangle, x.beside(y));
    }

    /// The square R with RᵀR = XᵀX + ridge, which can stand for all rows so far in any least-squares problem.
    public Matrix factor() {
        return Matrix.of(features, features, (i, j) -> triangle[j * order + i]);
    }

    /// The chosen targets, rotated as the features were into [#factor].
    public Matrix rotated(int[] targets) {
        return Matrix.of(features, targets.length, (i, t) -> triangle[(features + targets[t]) * order + i]);
    }

    /// (XᵀX + ridge)⁻¹ b.
    public Matrix solve(Matrix b) {
        return Lapack.solve(triangle, order, b);
    }

    /// The weights that fit `target` on the rows added so far. The ridge must be above 0.
    public double[] weights(int target) {
        int start = (features + target) * order;
        double[] w = Arrays.copyOfRange(triangle, start, start + features);
        for (int j = features - 1; j >= 0; j--) {
            double solved = w[j] / triangle[j * order + j];
            w[j] = solved;
            for (int i = 0; i < j; i++) {
                w[i] -= solved * triangle[j * order + i];
            }
        }
        return w;
    }
}
