package org.qrc4j.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;

/// Ridge regression of several targets, each on the rows where it is known, in memory that does not grow with the rows.
/// The bias is not penalised.
final class Regression {
    /// As shares of the features' summed squared deviations, which keeps even the least above the rounding of that sum.
    static final List<Double> RIDGES =
            IntStream.rangeClosed(-13, 0).mapToObj(power -> Math.pow(10, power)).toList();

    static final int CHUNK = 2048;
    /// Features that vary less than this are taken to be constant.
    private static final double LEAST_VARIANCE = 1e-12;

    private final int size;
    private final int targets;
    private final List<double[]> pendingX = new ArrayList<>();
    private final List<double[]> pendingY = new ArrayList<>();
    /// XᵀX over all rows, and per target over those where it is missing.
    private Matrix gram;

    private final Matrix[] missing;
    private Matrix moments;
    /// The means of the first rows. Taking them off keeps them from drowning faint features in rounding.
    private double @Nullable [] centre;

    Regression(int features, int targets) {
        size = features + 1;
        this.targets = targets;
        gram = Matrix.zero(size, size);
        missing = Collections.nCopies(targets, gram).toArray(Matrix[]::new);
        moments = Matrix.zero(size, targets);
    }

    /// Adds one row, with NaN for each target that it lacks.
    void add(double[] features, double[] y) {
        double[] x = Arrays.copyOf(features, size);
        x[size - 1] = 1;
        pendingX.add(x);
        pendingY.add(y);
        if (pendingX.size() == CHUNK) {
            flush();
        }
    }

    private void flush() {
        int rows = pendingX.size();
        if (rows == 0) {
            return;
        }
        if (centre == null) {
            double[] mean = new double[size];
            pendingX.forEach(row -> Vectors.addTo(mean, 1.0 / rows, row));
            mean[size - 1] = 0;
            centre = mean;
        }
        double[] shift = centre;
        Matrix x = Matrix.ofRows(rows, size, k -> Vectors.minus(pendingX.get(k), shift));
        Matrix transposed = x.transpose();
        gram = gram.plus(transposed.times(x));
        moments = moments.plus(transposed.times(Matrix.of(rows, targets, (k, t) -> {
            double y = pendingY.get(k)[t];
            return Double.isNaN(y) ? 0 : y;
        })));
        for (int t = 0; t < targets; t++) {
            int target = t;
            int[] lacking = IntStream.range(0, rows)
                    .filter(k -> Double.isNaN(pendingY.get(k)[target]))
                    .toArray();
            if (lacking.length > 0) {
                Matrix part = transposed.columns(lacking);
                missing[t] = missing[t].plus(part.times(part.transpose()));
            }
        }
        pendingX.clear();
        pendingY.clear();
    }

    /// The weights for one target, with the bias last.
    double[] weights(int target, double ridge) {
        flush();
        double rows = gram.get(size - 1, size - 1);
        double scale = rows * LEAST_VARIANCE
                + IntStream.range(0, size - 1).mapToDouble(i -> gram.get(i, i)).sum();
        double[] weights = Matrix.ofRows(size, size, i -> {
                    double[] row = gram.row(i);
                    Vectors.addTo(row, -1, missing[target].row(i));
                    // The least ridge on the bias too keeps the system positive.
                    row[i] += i < size - 1 ? scale * ridge : rows * RIDGES.getFirst();
                    return row;
                })
                .solvePositive(moments.columns(target))
                .column(0);
        weights[size - 1] -= Vectors.dot(weights, Objects.requireNonNull(centre));
        return weights;
    }
}
