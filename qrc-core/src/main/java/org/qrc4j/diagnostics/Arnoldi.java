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
import org.qrc4j.engine.Liouvillian;

/// The slowest modes of a generator, from the Krylov space of exp(T𝓛), in which they are the largest.
final class Arnoldi {
    private static final int MOST_VECTORS = 120;
    private static final int VECTORS_PER_CHECK = 6;
    private static final double RESIDUAL = 1e-12;

    private final Liouvillian generator;
    private final List<double[]> basis = new ArrayList<>();
    private final double[][] hessenberg = new double[MOST_VECTORS + 1][MOST_VECTORS];

    private Arnoldi(Liouvillian generator) {
        this.generator = generator;
    }

    /// Up to `count` eigenpairs of 𝓛 that `start` has a share in, or nothing if they lie too close together.
    static Optional<List<Eigenpair>> slowest(Liouvillian generator, double[] start, int count, long mostProducts) {
        var arnoldi = new Arnoldi(generator);
        arnoldi.append(start, Math.sqrt(Vectors.dot(start, start)));
        for (int m = 1; m <= MOST_VECTORS && generator.products() < mostProducts; m++) {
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
                    // What has decayed to rounding within T has left no eigenvector behind.
                    return Optional.of(ritz.stream()
                            .filter(pair -> pair.value().abs() > 1e-6)
                            .map(arnoldi::lift)
                            .toList());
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
        double[] next = generator.evolve(basis.getLast());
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

    /// The propagator gives a frequency only modulo 2π/T, so the eigenvalue is read from 𝓛 itself.
    private Eigenpair lift(Eigenpair ritz) {
        double[] re = new double[generator.dimension()];
        double[] im = new double[generator.dimension()];
        for (int i = 0; i < ritz.vector().columns(); i++) {
            Vectors.addTo(re, ritz.vector().get(0, i), basis.get(i));
            Vectors.addTo(im, ritz.vector().get(1, i), basis.get(i));
        }
        double[] lre = generator.apply(re);
        double[] lim = generator.apply(im);
        var value =
                new Complex(Vectors.dot(re, lre) + Vectors.dot(im, lim), Vectors.dot(re, lim) - Vectors.dot(im, lre));
        return new Eigenpair(value, Matrix.ofRows(re, im));
    }
}
