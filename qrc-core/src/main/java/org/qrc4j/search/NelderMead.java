package org.qrc4j.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.qrc4j.Require;

/// Nelder and Mead's simplex search for a maximum, with SciPy's first simplex and its way of running out of
/// evaluations: a request beyond the cap abandons the iteration.
public final class NelderMead {
    private static final double POINT_TOLERANCE = 0.01;
    private static final double VALUE_TOLERANCE = 0.001;

    /// A point and its value.
    public record Vertex(List<Double> point, double value) {}

    private final ToDoubleFunction<List<Double>> f;
    private final List<Vertex> simplex = new ArrayList<>();
    private int evaluationsLeft;

    private NelderMead(ToDoubleFunction<List<Double>> f, int cap) {
        this.f = f;
        evaluationsLeft = cap;
    }

    /// The best vertex over all starts, the first on a tie, with `cap` evaluations for each.
    public static Vertex maximise(ToDoubleFunction<List<Double>> f, List<List<Double>> starts, int cap) {
        return Collections.max(
                starts.stream().map(start -> new NelderMead(f, cap).from(start)).toList(),
                Comparator.comparingDouble(Vertex::value));
    }

    private Vertex from(List<Double> start) {
        Require.that(evaluationsLeft > start.size(), "the cap", "above the number of variables", evaluationsLeft);
        simplex.add(evaluate(start));
        for (int k = 0; k < start.size(); k++) {
            List<Double> nudged = new ArrayList<>(start);
            nudged.set(k, start.get(k) == 0 ? 0.00025 : 1.05 * start.get(k));
            simplex.add(evaluate(nudged));
        }
        while (true) {
            simplex.sort(Comparator.comparingDouble(vertex -> -vertex.value));
            if (evaluationsLeft == 0 || simplex.stream().allMatch(this::isNearBest)) {
                return simplex.getFirst();
            }
            iterate();
        }
    }

    private boolean isNearBest(Vertex vertex) {
        Vertex best = simplex.getFirst();
        return best.value - vertex.value <= VALUE_TOLERANCE
                && IntStream.range(0, best.point.size())
                        .allMatch(i -> Math.abs(vertex.point.get(i) - best.point.get(i)) <= POINT_TOLERANCE);
    }

    private void iterate() {
        int last = simplex.size() - 1;
        Vertex worst = simplex.get(last);
        List<Double> centre = IntStream.range(0, last)
                .mapToObj(i -> simplex.stream()
                                .limit(last)
                                .mapToDouble(vertex -> vertex.point.get(i))
                                .sum()
                        / last)
                .toList();
        Vertex reflected = evaluate(between(centre, worst.point, -1));
        boolean beatsBest = reflected.value > simplex.getFirst().value;
        if (!beatsBest && reflected.value > simplex.get(last - 1).value) {
            simplex.set(last, reflected);
        } else if (evaluationsLeft > 0 && beatsBest) {
            Vertex expanded = evaluate(between(centre, worst.point, -2));
            simplex.set(last, expanded.value > reflected.value ? expanded : reflected);
        } else if (evaluationsLeft > 0) {
            boolean outside = reflected.value > worst.value;
            Vertex contracted = evaluate(between(centre, worst.point, outside ? -0.5 : 0.5));
            if (outside ? contracted.value >= reflected.value : contracted.value > worst.value) {
                simplex.set(last, contracted);
            } else {
                for (int k = 1; k <= last && evaluationsLeft > 0; k++) {
                    simplex.set(k, evaluate(between(simplex.getFirst().point, simplex.get(k).point, 0.5)));
                }
            }
        }
    }

    private static List<Double> between(List<Double> from, List<Double> to, double share) {
        return IntStream.range(0, from.size())
                .mapToObj(i -> (1 - share) * from.get(i) + share * to.get(i))
                .toList();
    }

    private Vertex evaluate(List<Double> point) {
        evaluationsLeft--;
        return new Vertex(List.copyOf(point), f.applyAsDouble(point));
    }
}
