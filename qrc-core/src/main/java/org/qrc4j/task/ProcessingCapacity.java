package org.qrc4j.task;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Targets;

/// Information processing capacity (Dambre et al. 2012): the capacities for all products of Legendre
/// polynomials of past inputs, up to a total degree. Capacities that chance could explain count as 0.
///
/// @param windows per degree from 1 on, how many inputs its products reach over, the current one included
public record ProcessingCapacity(List<Integer> windows) implements RandomInputTask {
    public static final ProcessingCapacity STANDARD = new ProcessingCapacity(List.of(30, 15, 8));

    /// The metric for the most that the capacity could be.
    public static final String BOUND = "ipc-bound";

    private static final int MAX_TARGETS = 5000;

    public ProcessingCapacity {
        windows = List.copyOf(windows);
        Require.between("the number of windows", windows.size(), 1, 12);
        windows.forEach(window -> Require.between("a window", window, 1, DelayTask.MAX_DELAYS));
        double targets = count(windows);
        Require.that(
                targets <= MAX_TARGETS,
                "the number of targets that the windows give",
                "at most " + MAX_TARGETS,
                Math.round(targets));
    }

    private static double count(List<Integer> windows) {
        return IntStream.range(0, windows.size())
                .mapToDouble(lower -> IntStream.rangeClosed(0, lower)
                        .mapToDouble(k -> (windows.get(lower) + k) / (k + 1.0))
                        .reduce(1, (a, b) -> a * b))
                .sum();
    }

    /// The capacity is spread thinly over many targets, and the usual rows would lose a fifth of it to chance.
    @Override
    public int rowFactor() {
        return 30;
    }

    @Override
    public int targetCount() {
        return (int) Math.round(count(windows));
    }

    @Override
    public String name() {
        return "ipc";
    }

    @Override
    public String title() {
        return "Processing capacity";
    }

    @Override
    public Metric metric() {
        return Metric.CAPACITY;
    }

    /// The name of the score for one degree.
    public String degreeName(int degree) {
        return name() + "-degree" + degree;
    }

    /// Each product as its delays in rising order; a delay that occurs n times stands for P_n of that input.
    private List<int[]> products() {
        List<int[]> products = new ArrayList<>();
        for (int degree = 1; degree <= windows.size(); degree++) {
            extend(new int[degree], 0, windows.get(degree - 1), products);
        }
        return products;
    }

    private static void extend(int[] delays, int filled, int window, List<int[]> products) {
        if (filled == delays.length) {
            products.add(delays.clone());
            return;
        }
        for (delays[filled] = filled == 0 ? 0 : delays[filled - 1]; delays[filled] < window; delays[filled]++) {
            extend(delays, filled + 1, window, products);
        }
    }

    @Override
    public int reach() {
        return Collections.max(windows) - 1;
    }

    @Override
    public Targets targets(double[] u) {
        List<int[]> products = products();
        return new Targets(
                u.length, Collections.nCopies(products.size(), reach()), (k, t) -> product(u, k, products.get(t)));
    }

    private static double product(double[] u, int k, int[] delays) {
        double product = 1;
        for (int i = 0, next = 0; i < delays.length; i = next) {
            while (next < delays.length && delays[next] == delays[i]) {
                next++;
            }
            product *= legendre(next - i, 2 * u[k - delays[i]] - 1);
        }
        return product;
    }

    private static double legendre(int degree, double x) {
        double before = 1;
        double value = x;
        for (int n = 1; n < degree; n++) {
            double next = ((2 * n + 1) * x * value - n * before) / (n + 1);
            before = value;
            value = next;
        }
        return value;
    }

    @Override
    public void detail(Evaluation evaluation, Map<String, Double> scores) {
        double[] capacities = evaluation.capacitiesAboveChance();
        scores.put(name(), Arrays.stream(capacities).sum());
        scores.put(name() + "-raw", evaluation.total(Metric.CAPACITY));
        // No readout can hold more targets than it has features .
        scores.put(BOUND, Math.min(evaluation.fit().weights().rows() - 1.0, capacities.length));
        List<int[]> products = products();
        for (int t = 0; t < capacities.length; t++) {
            scores.merge(degreeName(products.get(t).length), capacities[t], Double::sum);
        }
    }
}
