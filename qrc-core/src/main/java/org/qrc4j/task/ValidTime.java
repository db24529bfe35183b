package org.qrc4j.task;

import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;

/// For how long a closed loop follows the [Lorenz] system, in Lyapunov times. It ends when the root mean square of the
/// errors of x, y and z, each over its standard deviation in the known rows, first exceeds `threshold`.
///
/// @param interval the time between two rows, a multiple of 0.01
/// @param horizon the steps of the closed loop, which take the place of the test rows
public record ValidTime(double threshold, double interval, int horizon) implements Task {
    public static final ValidTime STANDARD = new ValidTime(0.5, 0.05, 400);

    /// The largest Lyapunov exponent of the Lorenz system.
    private static final double EXPONENT = 0.9056;

    public ValidTime {
        Require.positive("threshold", threshold);
        double steps = interval / Lorenz.STEP;
        Require.that(
                steps > 0.5 && steps < 100.5 && Math.abs(steps - Math.rint(steps)) < 1e-9,
                "interval",
                "a multiple of 0.01, up to 1",
                interval);
        Require.between("horizon", horizon, 1, 100_000);
    }

    @Override
    public String name() {
        return "vpt";
    }

    @Override
    public String title() {
        return "Valid time (Lyapunov times)";
    }

    @Override
    public Metric metric() {
        return Metric.DURATION;
    }

    @Override
    public double highest() {
        return horizon * interval * EXPONENT;
    }

    @Override
    public int targetCount() {
        return 3;
    }

    @Override
    public void check(Protocol protocol) {
        protocol.requireRows(1);
    }

    @Override
    public Problem pose(Rng g, Protocol protocol) {
        int known = protocol.washout() + protocol.split().testStart();
        Matrix orbit = Lorenz.scaled(Lorenz.orbit(g, known + horizon, (int) Math.rint(interval / Lorenz.STEP)));
        double[] variances = IntStream.range(0, 3)
                .mapToDouble(c -> Vectors.variance(orbit.rows(0, known).column(c)))
                .toArray();
        return new Problem(orbit.rows(0, known), true, response -> {
            var loop = ClosedLoop.of(orbit.rows(protocol.washout(), orbit.rows()), response, protocol);
            Evaluation test = loop.evaluation();
            response.shown().accept(test.targets(), test.predictions());
            Matrix errors = test.predictions().minus(test.targets());
            long valid = IntStream.range(0, horizon)
                    .takeWhile(k -> IntStream.range(0, 3)
                                            .mapToDouble(c -> Math.pow(errors.get(k, c), 2) / variances[c])
                                            .sum()
                                    / 3
                            <= threshold * threshold)
                    .count();
            return loop.scores(this, (double) valid * interval * EXPONENT, protocol);
        });
    }
}
