package org.qrc4j.task;

import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;

/// Channel equalisation: recover the symbols m from {−3, −1, 1, 3} that were sent `delay` steps ago, from
///
/// ```text
/// x_k = Σ_j h_j m_{k−j},   u_k = x_k + 0.06 x_k² − 0.01 x_k³ + noise
/// ```
///
/// The readout is fitted to the symbol's value, and the nearest symbol is its answer.
///
/// @param snr the mean square of the signal over the variance of the normal noise, in decibels
public record Equalisation(double snr, int delay) implements Trainable {
    public static final Equalisation STANDARD = new Equalisation(20, 0);

    private static final double[] FILTER = {1, 0.18, -0.10, 0.091, -0.05, 0.04, 0.03, 0.01};

    /// The signal lies between these. With four standard deviations of noise on each side, they are put on [0, 1].
    private static final double LOW = -2.41;

    private static final double HIGH = 4.81;

    public Equalisation {
        Require.that(snr >= -100, "snr", "at least -100 decibels", snr);
        Require.between("delay", delay, 0, DelayTask.MAX_DELAYS);
    }

    @Override
    public String name() {
        return "equalisation";
    }

    @Override
    public String title() {
        return "Symbol error rate";
    }

    @Override
    public Metric metric() {
        return Metric.ERROR_RATE;
    }

    @Override
    public Metric smoothMetric() {
        return Metric.NMSE;
    }

    @Override
    public int reach() {
        return 0;
    }

    /// @param levels the symbols as 0 to 3, the latest first
    private static double signal(IntToDoubleFunction levels) {
        double x = 0;
        for (int j = 0; j < FILTER.length; j++) {
            x += FILTER[j] * (2 * levels.applyAsDouble(j) - 3);
        }
        return x + 0.06 * x * x - 0.01 * x * x * x;
    }

    /// Worked out once, over all 4^8 runs of symbols.
    private static final class SignalPower {
        static final double VALUE = IntStream.range(0, 1 << (2 * FILTER.length))
                .mapToDouble(run -> Math.pow(signal(j -> run >> (2 * j) & 3), 2))
                .average()
                .orElseThrow();
    }

    /// The targets are the symbols as 0 to 3.
    @Override
    public Lesson lesson(Rng g, int count) {
        int before = Math.max(FILTER.length - 1, delay);
        double[] levels = DoubleStream.generate(() -> (double) g.integer(4))
                .limit((long) before + count)
                .toArray();
        double deviation = Math.sqrt(SignalPower.VALUE / Math.pow(10, snr / 10));
        return new Lesson(
                Matrix.of(
                        count,
                        1,
                        (k, _) -> Math.clamp(
                                (signal(j -> levels[before + k - j]) + deviation * (g.normal() + 4) - LOW)
                                        / (HIGH - LOW + 8 * deviation),
                                0,
                                1)),
                Matrix.of(count, 1, (k, _) -> levels[before + k - delay]));
    }

    /// The ridge is chosen by the squared error, since rare mistakes would tell too few ridges apart.
    @Override
    public Problem pose(Rng g, Protocol protocol) {
        Lesson lesson = lesson(g, protocol.length());
        Matrix targets = lesson.targets().rows(protocol.washout(), protocol.length());
        return new Problem(lesson.inputs(), false, response -> {
            var evaluation = Evaluation.centred(response.features(), targets, protocol, Metric.MSE);
            Map<String, Double> scores = evaluation.scores(this, protocol);
            scores.put(name() + "-nmse", evaluation.total(Metric.NMSE));
            return scores;
        });
    }
}
