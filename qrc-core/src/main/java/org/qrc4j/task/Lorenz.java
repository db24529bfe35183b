package org.qrc4j.task;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Targets;

/// Forecasting the Lorenz system (σ = 10, ρ = 28, β = 8/3), sampled every 0.1 time units. Channels 0, 1 and 2
/// receive x, y and z, as far as the reservoir has them; the targets are all three, `horizon` samples ahead.
public record Lorenz(int horizon) implements Task {
    public static final Lorenz STANDARD = new Lorenz(1);

    static final double STEP = 0.01;
    private static final int STEPS_PER_SAMPLE = 10;
    private static final int TRANSIENT = 200;
    /// A box around the attractor. Scaling by it uses no knowledge of the test rows.
    private static final double[] LOW = {-25, -30, 0};

    private static final double[] HIGH = {25, 30, 55};

    public Lorenz {
        Require.between("horizon", horizon, 1, 1000);
    }

    @Override
    public String name() {
        return "lorenz";
    }

    @Override
    public String title() {
        return "Lorenz error (NMSE)";
    }

    @Override
    public Metric metric() {
        return Metric.NMSE;
    }

    @Override
    public int targetCount() {
        return 3;
    }

    @Override
    public Problem pose(Rng g, Protocol protocol) {
        Matrix scaled = scaled(orbit(g, protocol.length() + horizon));
        var targets = Targets.of(scaled.rows(protocol.washout() + horizon, scaled.rows()));
        return new Problem(scaled.rows(0, protocol.length()), false, response -> {
            var evaluation = Evaluation.of(response.features(), targets, protocol, metric());
            Map<String, Double> scores = evaluation.scores(this, protocol);
            double[] errors = evaluation.each(metric());
            IntStream.range(0, 3).forEach(c -> scores.put(name() + "-" + "xyz".charAt(c), errors[c]));
            return scores;
        });
    }

    /// `count` rows of x, y and z on the attractor.
    public static Matrix orbit(Rng g, int count) {
        return orbit(g, count, STEPS_PER_SAMPLE);
    }

    /// The same with so many steps of 0.01 between rows.
    static Matrix orbit(Rng g, int count, int steps) {
        double[] point = {1 + g.normal(), 1 + g.normal(), 20 + g.normal()};
        advance(point, TRANSIENT * STEPS_PER_SAMPLE);
        return Matrix.ofRows(count, 3, _ -> advance(point, steps));
    }

    static Matrix scaled(Matrix orbit) {
        return Matrix.of(orbit.rows(), 3, (k, c) -> (orbit.get(k, c) - LOW[c]) / (HIGH[c] - LOW[c]));
    }

    /// Moves `p` on by so many classical Runge–Kutta steps, and returns it.
    static double[] advance(double[] p, int steps) {
        for (int step = 0; step < steps; step++) {
            double[] k1 = slope(p, p, 0);
            double[] k2 = slope(p, k1, STEP / 2);
            double[] k3 = slope(p, k2, STEP / 2);
            double[] k4 = slope(p, k3, STEP);
            Arrays.setAll(p, c -> p[c] + STEP / 6 * (k1[c] + 2 * k2[c] + 2 * k3[c] + k4[c]));
        }
        return p;
    }

    private static double[] slope(double[] p, double[] direction, double time) {
        double x = p[0] + time * direction[0];
        double y = p[1] + time * direction[1];
        double z = p[2] + time * direction[2];
        return new double[] {10 * (y - x), x * (28 - z) - y, x * y - 8.0 / 3 * z};
    }
}
