package org.qrc4j.algebra;

import java.util.List;

/// An eigenvalue of a real matrix, with its right eigenvector of unit length as the two rows re and im.
public record Eigenpair(Complex value, Matrix vector) {
    /// All of them, in no particular order.
    public static List<Eigenpair> of(Matrix square) {
        return Lapack.eigenpairs(square);
    }
}
