package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.distribution.continuous.TDistribution;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.seasonal.Sarima;
import org.qrc4j.statistics.Bootstrap;
import org.qrc4j.statistics.Interval;

/// What a forecast's band is made from.
///
/// @param offsets per step ahead, what to add to the forecast on the scale of the target's base
/// @param zeroBelow in a series that is often 0, the band of a smaller forecast than this reaches down to 0
public record Band(List<Interval> offsets, double zeroBelow) implements Serializable {
    /// The share of values that lies beyond either end.
    private static final double TAIL = (1 - ForecastModel.COVERAGE) / 2;

    /// With fewer errors, a step has no quantiles of its own.
    private static final int FEWEST = 15;

    public Band {
        offsets = List.copyOf(offsets);
    }

    static Band of(RollingOrigins rehearsal) {
        Sarima base = rehearsal.fit.candidate().scalings().getLast().base();
        double[] truths = rehearsal.truths;
        List<Interval> offsets = new ArrayList<>();
        for (double[] forecasts : rehearsal.forecasts) {
            double[] errors = IntStream.range(0, truths.length)
                    .mapToDouble(k -> base.transformed(truths[k]) - base.transformed(forecasts[k]))
                    .filter(Double::isFinite)
                    .toArray();
            if (offsets.isEmpty() || errors.length >= FEWEST) {
                offsets.add(quantiles(errors));
            } else {
                // It grows as that of a random walk.
                double growth = Math.sqrt(1 + 1.0 / offsets.size());
                offsets.add(new Interval(
                        growth * offsets.getLast().low(),
                        growth * offsets.getLast().high()));
            }
        }
        double[] atZero = IntStream.range(0, truths.length)
                .filter(k -> truths[k] == 0)
                .mapToDouble(k -> rehearsal.forecasts[0][k])
                .filter(Double::isFinite)
                .toArray();
        return new Band(
                offsets,
                atZero.length > TAIL * truths.length
                        ? 2 * Bootstrap.between(atZero, TAIL).high()
                        : 0);
    }

    /// Errors from neighbouring origins are related, and so count as fewer independent ones. The quantiles of those few
    /// are widened as Student's are against Gauss's, for the doubt about their centre and their spread.
    private static Interval quantiles(double[] errors) {
        double[] centred = Vectors.centred(errors);
        double squares = Vectors.dot(centred, centred);
        double related = squares == 0
                ? 0
                : Math.max(0, Vectors.dot(Arrays.copyOfRange(centred, 1, centred.length), centred) / squares);
        double independent = Math.max(3, errors.length * (1 - related) / (1 + related));
        double widening = Math.sqrt(1 + 1 / independent)
                * new TDistribution(independent).inverseCumulativeProbability(1 - TAIL)
                / new NormalDistribution().inverseCumulativeProbability(1 - TAIL);
        // A new error falls below the kth of n with the chance k / (n + 1).
        Interval sample = Bootstrap.between(
                errors, Math.max(0, (TAIL * (errors.length + 1) - 1) / Math.max(1, errors.length - 1)));
        return new Interval(widening * Math.min(0, sample.low()), widening * Math.max(0, sample.high()));
    }

    /// The band around a `forecast` so many steps ahead, if the latest value is `level`.
    Interval around(double forecast, int step, Scaling scaling, double level) {
        Sarima base = scaling.base();
        double floor = scaling.floor(level);
        DoubleUnaryOperator end =
                offset -> Math.max(floor, offset == 0 ? forecast : base.restored(base.transformed(forecast) + offset));
        Interval offset = offsets.get(step - 1);
        return new Interval(
                floor == 0 && forecast < zeroBelow ? 0 : end.applyAsDouble(offset.low()),
                end.applyAsDouble(offset.high()));
    }
}
