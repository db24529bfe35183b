package org.qrc4j.diagnostics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Eigenpair;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;

/// The slowest modes, from the Krylov space of the evolution over a long time T, in which they are the largest.
final class Arnoldi {
    static final int MOST_VECTORS = 120;
    private static final int VECTORS_PER_CHECK = 6;
    private static final double RESIDUAL = 1e-12;

    /// A mode that shrinks to this has left no eigenvector behind, only rounding.
    static final double VANISHED = 1e-6;

    private final Dynamics dynamics;
    private final List<double[]> basis = new ArrayList<>();
    private final double[][] hessenberg = new double[MOST_VECTORS + 1][MOST_VECTORS];

    private Arnoldi(Dynamics dynamics) {
        this.dynamics = dynamics;
    }

    /// Up to `count` eigenpairs that `start` has a share in, or nothing if T does not tell them apart.
    ///
    /// @param allowed the largest residual of an eigenpair
    static Optional<List<Eigenpair>> slowest(
            Dynamics dynamics, double[] start, int count, double allowed, long mostProducts) {
        var arnoldi = new Arnoldi(dynamics);
        arnoldi.append(start, Math.sqrt(Vectors.dot(start, start)));
        for (int m = 1; m <= MOST_VECTORS && dynamics.products() < mostProducts; m++) {
            double leak = arnoldi.extend();
            if (leak <= RESIDUAL * 0.01 || (m > count && m % VECTORS_PER_CHECK == 0)) {
                int last = m - 1;
                List<Eigenpair> ritz = Eigenpair.of(Matrix.of(m, m, (i, j) -> arnoldi.hessenberg[i][j])).stream()
                        .sorted(Comparator.comparingDouble(pair -> -pair.value().abs()))
                        .limit(count)
                        .toList();
                if (ritz.stream()
                        .allMatch(pair -> leak
                                        * Math.hypot(
                                                pair.vector().get(0, last),
                                                pair.vector().get(1, last))
                                <= RESIDUAL * Math.max(0.01, pair.value().abs()))) {

                    List<Optional<Eigenpair>> lifted = ritz.stream()
                            .filter(pair -> pair.value().abs() > VANISHED)
                            .map(pair -> arnoldi.lift(pair, allowed))
                            .toList();
                    return lifted.stream().allMatch(Optional::isPresent)
                            ? Optional.of(
                                    lifted.stream().flatMap(Optional::stream).toList())
                            : Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    private void append(double[] v, double length) {
        basis.add(Arrays.stream(v).map(value -> value / length).toArray());
    }

    /// Adds the next vector, orthogonalised twice, and returns how far it left the space so far.
    private double extend() {
        int m = basis.size();
        double[] next = dynamics.evolve(basis.getLast());
        for (int i = 0; i < 2 * m; i++) {
            double[] earlier = basis.get(i % m);
            double overlap = Vectors.dot(earlier, next);
            hessenberg[i % m][m - 1] += overlap;
            Vectors.addTo(next, -overlap, earlier);
        }
        double leak = Math.sqrt(Vectors.dot(next, next));
        hessenberg[m][m - 1] = leak;
        append(next, leak);
        return leak;
    }

    /// T gives a frequency only modulo 2π/T, so the eigenvalue is read from the map itself. Modes whose frequencies
    /// differ by just that come as one mixture, which its residual gives away.
    private Optional<Eigenpair> lift(Eigenpair ritz, double allowed) {
        double[] re = new double[dynamics.dimension()];
        double[] im = new double[dynamics.dimension()];
        for (int i = 0; i < ritz.vector().columns(); i++) {
            Vectors.addTo(re, ritz.vector().get(0, i), basis.get(i));
            Vectors.addTo(im, ritz.vector().get(1, i), basis.get(i));
        }
        double[] lre = dynamics.apply(re);
        double[] lim = dynamics.apply(im);
        var value =
                new Complex(Vectors.dot(re, lre) + Vectors.dot(im, lim), Vectors.dot(re, lim) - Vectors.dot(im, lre));
        Vectors.addTo(lre, -value.re(), re);
        Vectors.addTo(lre, value.im(), im);
        Vectors.addTo(lim, -value.re(), im);
        Vectors.addTo(lim, -value.im(), re);
        return Math.sqrt(Vectors.dot(lre, lre) + Vectors.dot(lim, lim)) <= allowed
                ? Optional.of(new Eigenpair(value, Matrix.ofRows(re, im)))
                : Optional.empty();
    }
}
