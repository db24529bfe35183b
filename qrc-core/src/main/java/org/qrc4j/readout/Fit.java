package org.qrc4j.readout;

import org.qrc4j.algebra.Matrix;

/// A trained readout.
///
/// @param weights one column per target; one row per feature and, last, the bias

public record Fit(Matrix weights, double ridge) {
    public Matrix predict(Matrix features) {
        return withBias(features).times(weights);
    }

    static Matrix withBias(Matrix features) {
        return features.beside(Matrix.of(features.rows(), 1, (_, _) -> 1));
    }
}
