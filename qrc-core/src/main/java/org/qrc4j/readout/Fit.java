package org.qrc4j.readout;

import org.qrc4j.algebra.Matrix;

/// A trained readout.
///
/// @param weights one column per target; one row per feature and, last, the bias
public record Fit(Matrix weights, double ridge) {
    public Matrix predict(Matrix features) {
        return withBias(features).times(weights);
    }

    /// Fits other targets at the same ridge, to the rows before `end`.
    public Fit again(Matrix features, Targets targets, int end) {
        // These two stand for 0, where rounding is cut off, and for infinity.
        return Regressors.fit(features, targets, end, Math.clamp(ridge, 1e-22, 1e12));
    }

    static Matrix withBias(Matrix features) {
        return features.beside(Matrix.of(features.rows(), 1, (_, _) -> 1));
    }
}
