package org.qrc4j.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.qrc4j.algebra.Vectors;

/// Maximises a smooth function by limited-memory BFGS, with at most a given step and a given number of evaluations.
public final class Lbfgs {
    private static final int MEMORY = 30;
    /// The share of the promised gain that a step must bring.
    private static final double ARMIJO = 1e-4;

    /// If more than this share of the slope is left after a step, it was too short.
    private static final double WOLFE = 0.9;

    /// A step, and by how much the gradient fell along it.
    private static final class Correction {
        final double[] step;
        final double[] fall;
        final double curvature;

        Correction(Slope from, Slope to) {
            step = Vectors.minus(to.point, from.point);
            fall = Vectors.minus(from.gradient, to.gradient);
            curvature = Vectors.dot(step, fall);
        }
    }

    private Lbfgs() {}

    /// The current point after each evaluation. It never descends within a round.
    ///
    /// @param samples gives the function of each round. They may differ by noise, which the search then cannot fit,
    ///     while what it has learnt of the curvature carries over
    /// @param longest the greatest length of a step
    /// @param perRound about how many evaluations a round has
    public static List<Slope> maximise(
            IntFunction<Function<double[], Slope>> samples,
            double[] start,
            double longest,
            int evaluations,
            int perRound) {
        Deque<Correction> pairs = new ArrayDeque<>();
        Function<double[], Slope> f = samples.apply(0);
        List<Slope> trail = new ArrayList<>(List.of(f.apply(start)));
        double reach = longest;
        double stretch = 1;
        while (trail.size() < evaluations) {
            if (trail.size() % perRound == 0 && 2 * (evaluations - trail.size()) > Math.max(2, perRound)) {
                f = samples.apply(trail.size() / perRound);
                trail.add(f.apply(trail.getLast().point));
            }
            Slope here = trail.getLast();
            double[] direction = direction(pairs, here.gradient);
            double length = Math.sqrt(Vectors.dot(direction, direction));
            if (!(length > 0 && reach > 1e-9 * longest)) {
                break;
            }
            double taken = pairs.isEmpty() ? reach / 2 : Math.min(reach, stretch * length);
            double[] point = here.point.clone();
            Vectors.addTo(point, taken / length, direction);
            Slope there = f.apply(point);
            // A step that overshoots still tells the curvature.
            var pair = new Correction(here, there);
            if (pair.curvature > 0) {
                pairs.addFirst(pair);
                if (pairs.size() > MEMORY) {
                    pairs.removeLast();
                }
            }
            double promised = Vectors.dot(pair.step, here.gradient);
            boolean better = there.value > here.value + ARMIJO * promised;
            stretch = better && Vectors.dot(pair.step, there.gradient) > WOLFE * promised ? 4 * stretch : 1;
            reach = better ? Math.min(longest, 2 * Math.max(reach, taken)) : taken / 2;
            trail.add(better ? there : here);
        }
        return trail;
    }

    /// Nocedal's two loops; the newest pair is the first.
    private static double[] direction(Deque<Correction> pairs, double[] gradient) {
        double[] q = gradient.clone();
        Deque<Double> alphas = new ArrayDeque<>();
        for (Correction pair : pairs) {
            alphas.addFirst(Vectors.dot(pair.step, q) / pair.curvature);
            Vectors.addTo(q, -alphas.getFirst(), pair.fall);
        }
        Correction newest = pairs.peekFirst();
        double[] r = newest == null ? q : Vectors.times(q, newest.curvature / Vectors.dot(newest.fall, newest.fall));
        for (Correction pair : pairs.reversed()) {
            Vectors.addTo(r, alphas.removeFirst() - Vectors.dot(pair.fall, r) / pair.curvature, pair.step);
        }
        return r;
    }
}
