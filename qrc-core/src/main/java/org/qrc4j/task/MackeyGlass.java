package org.qrc4j.task;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;

/// Closed-loop forecasting of the Mackey–Glass series. The readout learns the next value, and is then fed
/// its own predictions, clipped to [0, 1], for `horizon` steps, which take the place of the test rows.
///
/// @param horizon the steps of the closed loop
public record MackeyGlass(int horizon) implements Task {
    /// The paper's, with 150 steps.
    public static final MackeyGlass MG150 = new MackeyGlass(150);

    private static final int DELAY = 17;
    private static final int TRANSIENT = 1517;
    private static final int STRIDE = 3;

    public MackeyGlass {
        Require.between("the horizon", horizon, 1, 100_000);
    }

    @Override
    public String name() {
        return "mg" + horizon;
    }

    @Override
    public String title() {
        return "Mackey–Glass error (MSE)";
    }

    @Override
    public Metric metric() {
        return Metric.MSE;
    }

    /// `count` samples. The map is chaotic, so every rounding here is part of the definition.
    public static double[] series(Rng g, int count) {
        double[] x = new double[TRANSIENT + STRIDE * count];
        for (int t = 0; t <= DELAY; t++) {
            x[t] = 1.2 + 0.01 * g.normal();
        }
        for (int t = DELAY; t + 1 < x.length; t++) {
            double a = x[t - DELAY];
            x[t + 1] = x[t] + ((0.2 * a) / (1 + tenthPower(a)) - 0.1 * x[t]);
        }
        return IntStream.range(0, count)
                .mapToDouble(k -> x[TRANSIENT + STRIDE * k])
                .toArray();
    }

    /// Correctly rounded, which `Math.pow` does not promise.
    static double tenthPower(double a) {
        int shift = 52 - Math.getExponent(a);
        return Math.scalb(
                BigInteger.valueOf((long) Math.scalb(a, shift)).pow(10).doubleValue(), -10 * shift);
    }

    @Override
    public void check(Protocol protocol) {
        protocol.requireRows(1);
    }

    @Override
    public Problem pose(Rng g, Protocol protocol) {
        int known = protocol.washout() + protocol.split().testStart();
        double[] m = series(g, known + horizon);
        var range = Arrays.stream(m, 0, known).summaryStatistics();
        Matrix z = Matrix.of(m.length, 1, (k, _) -> (m[k] - range.getMin()) / (range.getMax() - range.getMin()));
        return new Problem(
                z.rows(0, known), true, response -> score(z.rows(protocol.washout(), z.rows()), response, protocol));
    }

    private Map<String, Double> score(Matrix z, Response response, Protocol protocol) {
        var loop = ClosedLoop.of(z, response, protocol);
        Map<String, Double> scores = loop.scores(this, loop.evaluation().total(metric()), protocol);
        double[] constant = Vectors.filled(
                horizon, Vectors.mean(z.rows(1, response.features().rows()).column(0)));
        scores.put(
                name() + "-constant", Metric.MSE.of(loop.evaluation().targets().column(0), constant));
        return scores;
    }
}
