package org.qrc4j.task;

import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Targets;

/// NARMA of order n. With v = scale · u and y_0 … y_{n−1} = 0:
///
/// ```text
/// y_k = 0.3 y_{k−1} + 0.05 y_{k−1} (y_{k−n} + … + y_{k−1}) + 1.5 v_{k−n} v_{k−1} + 0.1
/// ```
///
/// Order 2 is a system of its own:
///
/// ```text
/// y_k = 0.4 y_{k−1} + 0.4 y_{k−1} y_{k−2} + 0.6 v_k³ + 0.1
/// ```
///
/// The reservoir receives u, not v. The target starts with the washout, so that it has settled by the first row. Only
/// order 10 can start after the washout, as the paper has it.
public record Narma(int order, double scale) implements RandomInputTask {
    public static final double STANDARD_SCALE = 0.2;
    public static final Narma NARMA10 = new Narma(10, STANDARD_SCALE);

    /// Once here, the product term alone makes y grow without bound.
    private static final double DIVERGED = 20;

    public Narma {
        // 0.05 n y² − 0.7 y + 0.1 = 0 has no real root from n = 25 on.
        Require.that(
                order >= 2 && order <= 24,
                "the order of NARMA",
                "between 2 and 24 (higher ones diverge at any input scale)",
                order);
        Require.nonNegative("scale", scale);
    }

    @Override
    public String name() {
        return "narma" + order;
    }

    @Override
    public String title() {
        return "NARMA-" + order + " error (NMSE)";
    }

    @Override
    public Metric metric() {
        return Metric.NMSE;
    }

    /// The rise from 0 takes about ten times the order.
    @Override
    public int reach() {
        return order == 10 ? order : Math.min(10 * order, Protocol.STANDARD.washout());
    }

    @Override
    public boolean usesWashout(Protocol protocol) {
        return order != 10 || protocol.fullTargets();
    }

    /// If the largest inputs leave the recursion a fixed point, no others can make it diverge.
    @Override
    public void checkDraws(Stream<Rng> streams, Protocol protocol) {
        boolean bounded = order == 2
                ? 0.36 >= 1.6 * (0.1 + 0.6 * Math.pow(scale, 3))
                : 0.49 >= 0.2 * order * (0.1 + 1.5 * scale * scale);
        if (!bounded) {
            streams.forEach(g -> targets(inputs(g, protocol.length()), protocol));
        }
    }

    @Override
    public Targets targets(double[] u) {
        double[] y = new double[u.length];
        for (int k = order; k < u.length; k++) {
            y[k] = next(y, u, k);
            if (!(y[k] < DIVERGED)) {
                throw new InputException("the " + name() + " target diverges at input scale " + scale
                        + "; give the task a smaller scale");
            }
        }
        return new Targets(Matrix.ofColumn(y), List.of(reach()));
    }

    private double next(double[] y, double[] u, int k) {
        if (order == 2) {
            return 0.4 * y[k - 1] + 0.4 * y[k - 1] * y[k - 2] + 0.6 * Math.pow(scale * u[k], 3) + 0.1;
        }
        double recent = 0;
        for (int j = k - order; j < k; j++) {
            recent += y[j];
        }
        return 0.3 * y[k - 1] + 0.05 * y[k - 1] * recent + 1.5 * (scale * u[k - order]) * (scale * u[k - 1]) + 0.1;
    }
}
