package org.qrc4j.algebra;

import java.util.List;

/// The thin singular value decomposition X = U diag(σ) Vᵀ, with σ falling.
public record Svd(Matrix u, List<Double> sigma, Matrix vt) {
    public static Svd of(Matrix x) {
        return Lapack.svd(x);
    }

    /// The singular values alone, falling.
    public static double[] values(Matrix x) {
        return Lapack.singularValues(x);
    }
}
