package org.qrc4j.io.series;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.forecast.Series;

/// The end of a series without dates, by which a later file is seen to overlap it.
///
/// @param values the latest targets: enough of them that the series would not repeat them by chance, or else none. A
///     lone value is no such evidence
/// @param count what the last row had in a column that counts the rows, such as t; null without one
/// @param step by how much that count rose per row, or 0 if it was uneven
public record Tail(List<Double> values, @Nullable Double count, double step) {
    private static final int LONGEST_UNIQUE = 16;

    /// Fewer rows cannot tell which stretches of values are rare.
    private static final int ENOUGH_ROWS = 100;

    private static final double SAME_COUNT = 1e-6;

    public Tail {
        values = List.copyOf(values);
    }

    /// The tail of `series`, which goes on from `earlier`.
    ///
    /// @param counts one per row, or none
    static Tail of(Series series, double[] counts, double step, @Nullable Tail earlier) {
        List<Double> before = earlier == null ? List.of() : earlier.values;
        double[] all = DoubleStream.concat(
                        before.stream().mapToDouble(x -> x),
                        IntStream.range(0, series.rows()).mapToDouble(series::target))
                .toArray();
        int length =
                earlier != null && series.rows() < ENOUGH_ROWS ? before.size() : Math.min(all.length, evidence(all));
        return new Tail(
                Arrays.stream(all, all.length - length, all.length).boxed().toList(),
                counts.length == 0 ? null : counts[counts.length - 1],
                step == 0 && earlier != null ? earlier.step : step);
    }

    /// More than twice the shortest ending that occurs nowhere else.
    private static int evidence(double[] all) {
        for (int length = 1; length <= Math.min(LONGEST_UNIQUE, all.length); length++) {
            if (end(all, Arrays.copyOfRange(all, all.length - length, all.length)) == all.length) {
                return 2 * length + 1;
            }
        }
        return 0;
    }

    /// The place just after the first occurrence of `part`, or 0.
    private static int end(double[] all, double[] part) {
        return IntStream.rangeClosed(part.length, all.length)
                .filter(end -> Arrays.equals(all, end - part.length, end, part, 0, part.length))
                .findFirst()
                .orElse(0);
    }

    /// How many of the first rows of `series` the earlier series had, which was `rows` long.
    int seen(Series series, double[] counts, long rows) {
        if (continues(counts)) {
            double last = Objects.requireNonNull(count);
            return (int)
                    Arrays.stream(counts).filter(c -> c <= last + SAME_COUNT).count();
        }
        if (values.size() == 1) {
            // All that a model of format 1 knows. Its rows were most likely counted from 0 or 1.
            return IntStream.range(0, counts.length)
                    .filter(k -> (counts[k] == rows - 1 || counts[k] == rows) && values.getFirst() == series.target(k))
                    .map(k -> k + 1)
                    .findFirst()
                    .orElse(0);
        }
        return end(
                IntStream.range(0, series.rows()).mapToDouble(series::target).toArray(),
                values.stream().mapToDouble(x -> x).toArray());
    }

    /// How many rows lie between this end and the first of `counts`.
    long missing(double[] counts) {
        double steps = continues(counts) && step > 0 ? (counts[0] - Objects.requireNonNull(count)) / step : 0;
        return steps > 1.5 && Math.abs(steps - Math.rint(steps)) < 1e-3 ? Math.round(steps) - 1 : 0;
    }

    /// A file that counts its own rows from 0 or 1 says nothing of where they belong.
    private boolean continues(double[] counts) {
        return count != null && counts.length > 0 && Math.abs(counts[0]) > (step > 0 ? step : 1) + SAME_COUNT;
    }
}
