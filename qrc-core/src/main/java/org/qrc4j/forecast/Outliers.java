package org.qrc4j.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;

/// Single values that lie far from both their neighbours. They would set a model's scale, so they count as gaps.
///
/// @param cleaned the series without those before the test rows
/// @param rows where those were, from 0
/// @param jumps per column, the leap beyond which a value is suspect
record Outliers(Series cleaned, List<Integer> rows, List<Double> jumps) {
    /// How many times further than usual a value must leap.
    static final double FAR = 3;

    /// One change in 40 is larger than a usual leap, so the peak of each year's twelve months is one.
    private static final double TAIL = 0.025;

    /// Looks at the rows before `end`.
    static Outliers of(Series series, int end) {
        List<Double> jumps = new ArrayList<>();
        List<Set<Integer>> found = new ArrayList<>();
        for (int c = 0; c < series.names().size(); c++) {
            double[] values = series.values().column(c);
            int[] known = IntStream.range(0, end)
                    .filter(k -> !Double.isNaN(values[k]))
                    .toArray();
            double[] leaps = IntStream.range(1, known.length)
                    .mapToDouble(i -> Math.abs(values[known[i]] - values[known[i - 1]]))
                    .toArray();
            // An outlier makes two leaps, and neither may count as usual.
            double jump = FAR
                    * Arrays.stream(leaps)
                            .sorted()
                            .skip(Math.max(0, leaps.length - 3 - (int) (TAIL * leaps.length)))
                            .findFirst()
                            .orElse(0);
            IntPredicate far = i -> i < 0 || i == leaps.length || leaps[i] > jump;
            // The last value has no later one to tell it from a new level.
            Set<Integer> lone = IntStream.range(0, leaps.length)
                    .filter(i -> far.test(i - 1) && far.test(i) && (i > 0 || !far.test(1)))
                    .mapToObj(i -> known[i])
                    .collect(Collectors.toSet());
            // Where they are common, they are what the series is about.
            boolean rare = jump > 0 && leaps.length >= 20 && lone.size() <= 2 + known.length / 1000;
            jumps.add(rare ? jump : Double.POSITIVE_INFINITY);
            found.add(rare ? lone : Set.of());
        }
        return new Outliers(
                new Series(
                        series.names(),
                        Matrix.of(
                                series.rows(),
                                found.size(),
                                (k, c) -> found.get(c).contains(k)
                                        ? Double.NaN
                                        : series.values().get(k, c))),
                found.stream().flatMap(Set::stream).distinct().sorted().toList(),
                jumps);
    }
}
