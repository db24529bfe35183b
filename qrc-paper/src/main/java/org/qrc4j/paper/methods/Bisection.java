package org.qrc4j.paper.methods;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.qrc4j.Require;

/// Bisection for a positive argument, at geometric midpoints.
public final class Bisection {
    /// One evaluation.
    public record Probe(double argument, double value) {}

    private Bisection() {}

    /// The evaluated point whose value is nearest to `target`, the earliest on a tie.
    ///
    /// @param tolerance stop at the first midpoint whose value is within this share of the target
    public static Probe nearest(
            DoubleUnaryOperator f, double target, Probe low, Probe high, int steps, double tolerance) {
        Require.that(
                (low.value - target) * (high.value - target) <= 0,
                "the target",
                "between the values at the ends",
                target);
        List<Probe> probes = new ArrayList<>(List.of(low, high));
        for (int step = 0; step < steps; step++) {
            double argument = Math.sqrt(low.argument * high.argument);
            var middle = new Probe(argument, f.applyAsDouble(argument));
            if (Math.abs(middle.value / target - 1) <= tolerance) {
                return middle;
            }
            probes.add(middle);
            if ((low.value - target) * (middle.value - target) <= 0) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return Collections.min(probes, Comparator.comparingDouble(probe -> Math.abs(probe.value - target)));
    }
}
