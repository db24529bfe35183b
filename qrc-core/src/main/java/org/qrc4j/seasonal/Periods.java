package org.qrc4j.seasonal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Vectors;

/// Proposes the periods with which a series may repeat.
final class Periods {
    /// Longer ones must come from the dates or from the user.
    private static final int LONGEST = 2000;

    private Periods() {}

    /// A few in the values, and a few in their changes, in which a trend hides nothing.
    static List<Integer> of(double[] values, int longest) {
        List<Integer> found = new ArrayList<>();
        for (double[] series : List.of(values, differences(values, 1))) {
            double[] spread = spreads(series);
            strongest(spread, longest).ifPresent(period -> {
                found.add(period);
                // It may be an overtone of a longer period, or run beside an unrelated one.
                multiple(spread, period, longest).ifPresent(longer -> {
                    found.add(longer);
                    multiple(spread, longer, longest).ifPresent(found::add);
                });
                strongest(spreads(differences(series, period)), longest).ifPresent(found::add);
            });
        }
        return found.stream().distinct().toList();
    }

    private static Optional<Integer> multiple(double[] spread, int period, int longest) {
        double[] atMultiples = IntStream.range(0, Math.ceilDiv(spread.length, period))
                .mapToDouble(k -> spread[k * period])
                .toArray();
        return strongest(atMultiples, longest / period).map(factor -> factor * period);
    }

    private static double[] differences(double[] values, int lag) {
        return IntStream.range(lag, values.length)
                .mapToDouble(k -> values[k] - values[k - lag])
                .toArray();
    }

    /// Rows that lie whole periods apart differ less than those half a period closer. Summing over the multiples lets a
    /// period beat its own multiples and its neighbours.
    private static Optional<Integer> strongest(double[] spread, int longest) {
        ToDoubleFunction<Integer> strength = period -> {
            double[] dips = IntStream.rangeClosed(1, (spread.length - 1) / period)
                    .mapToDouble(k -> (spread[k * period - period / 2] - spread[k * period])
                            / (spread[k * period - period / 2] + spread[k * period]))
                    .filter(Double::isFinite)
                    .toArray();
            return dips.length == 0 ? 0 : Vectors.mean(dips) * Math.sqrt(dips.length);
        };
        return IntStream.rangeClosed(2, Math.min(longest, LONGEST))
                .boxed()
                .max(Comparator.comparingDouble(strength))
                .filter(period -> strength.applyAsDouble(period) > 0);
    }

    private static double[] spreads(double[] values) {
        return IntStream.rangeClosed(0, Math.min(2 * LONGEST, values.length * 2 / 3))
                .mapToDouble(lag -> spread(values, lag))
                .toArray();
    }

    /// The variance of the difference between rows that lie `lag` apart.
    private static double spread(double[] values, int lag) {
        double sum = 0;
        double squares = 0;
        int count = 0;
        for (int k = lag; k < values.length; k++) {
            double difference = values[k] - values[k - lag];
            if (!Double.isNaN(difference)) {
                sum += difference;
                squares += difference * difference;
                count++;
            }
        }
        return Math.max(0, squares / count - Math.pow(sum / count, 2));
    }
}
