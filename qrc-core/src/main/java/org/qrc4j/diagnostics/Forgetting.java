package org.qrc4j.diagnostics;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.random.Rng;

/// Whether, and after how many inputs, features stop depending on the initial state.
///
/// @param inputs how many it took to agree, or to give up
/// @param distances the largest difference of a feature between the runs, after each input
public record Forgetting(boolean forgets, int inputs, List<Double> distances) implements Serializable {
    public static final double AGREEMENT = 1e-8;
    public static final int MOST_INPUTS = 50_000;

    /// A distance that shrinks by less than 10% over this many inputs has stopped converging.
    private static final int PATIENCE = 2000;

    /// Distances wander with the inputs, so progress is judged on means over this many.
    private static final int WINDOW = 200;

    /// One feature can agree for a moment by crossing another, but not this many times running.
    private static final int STREAK = 5;

    /// By then the fast modes have gone, and the distance falls at a steady rate.
    private static final int FIRST_LOOK = 64;

    private static final int MOST_HALVINGS = 60;
    private static final long PROBE_STREAM = 0x70726f6265L;

    public Forgetting {
        distances = List.copyOf(distances);
    }

    /// Feeds `inputs` to `run` and to runs from distant states, until they agree, stop converging or reach `limit`. The
    /// run must have no shot noise, and can go on from there.
    public static Forgetting of(Run run, IntFunction<double[]> inputs, int limit, long seed) {
        return of(run, inputs, limit, seed, 0, false);
    }

    /// The same at the least cost: it gives up early if `limit` is out of reach. Where steps are linear, it takes only
    /// the random state, which has a share in every mode.
    @Internal
    public static Forgetting within(Run run, IntFunction<double[]> inputs, int limit, long seed) {
        boolean linear =
                run.machine() instanceof QuantumMachine && run.machine().fedBack() == 0;
        return of(run, inputs, limit, seed, linear ? 1 : 0, linear && limit < PATIENCE);
    }

    /// Whether it gave up because the distance had stopped shrinking.
    @Internal
    public boolean hasStalled() {
        return stalled(distances);
    }

    /// How many inputs it takes to agree, if the distance goes on falling as it did over the second half.
    @Internal
    public double expectedInputs() {
        return expectedInputs(distances);
    }

    private static double expectedInputs(List<Double> distances) {
        int n = distances.size();
        if (n < 4 * STREAK) {
            return Double.POSITIVE_INFINITY;
        }
        double now = Collections.max(distances.subList(n - STREAK, n));
        double fall = Math.log(Collections.max(distances.subList(n / 2 - STREAK, n / 2)) / now);
        return fall > 0 ? n + STREAK + Math.log(now / AGREEMENT) / fall * n / 2 : Double.POSITIVE_INFINITY;
    }

    private static Forgetting of(
            Run run, IntFunction<double[]> inputs, int limit, long seed, int first, boolean hasty) {
        List<Run> others = IntStream.range(first, 2)
                .mapToObj(which -> run.distant(which, () -> Rng.of(PROBE_STREAM, seed)))
                .toList();
        boolean feedback = run.machine().fedBack() > 0;
        List<Double> distances = new ArrayList<>();
        int streak = 0;
        while (streak < STREAK && distances.size() < limit && !stalled(distances)) {
            double[] input = inputs.apply(distances.size());
            List<double[]> rows = new ArrayList<>();
            others.forEach(other ->
                    (feedback ? stepNear(other, run, input) : Optional.of(other.step(input))).ifPresent(rows::add));
            double[] features = run.step(input);
            double distance = rows.stream()
                    .mapToDouble(row -> Vectors.distance(features, row))
                    .max()
                    .orElse(0);
            distances.add(distance);
            streak = distance <= AGREEMENT ? streak + 1 : 0;
            if (hasty && streak == 0 && distances.size() == FIRST_LOOK && expectedInputs(distances) > limit) {
                break;
            }
        }
        return new Forgetting(streak == STREAK, distances.size(), distances);
    }

    /// A distant state can feed back what the model never meets and does not allow, such as a negative population. It
    /// then moves halfway towards `run`, as often as it takes. A mistake of `run` itself is left for its own step.
    private static Optional<double[]> stepNear(Run other, Run run, double[] input) {
        for (int halving = 1; halving <= MOST_HALVINGS; halving++) {
            try {
                return Optional.of(other.step(input));
            } catch (InputException _) {
                double[] nearer = run.save();
                Vectors.addTo(nearer, halving == MOST_HALVINGS - 1 ? 0 : 0.5, Vectors.minus(other.save(), nearer));
                other.restore(nearer);
            }
        }
        return Optional.empty();
    }

    private static boolean stalled(List<Double> distances) {
        int n = distances.size();
        return n > PATIENCE && n % PATIENCE == WINDOW && window(distances, n) > 0.9 * window(distances, n - PATIENCE);
    }

    private static double window(List<Double> distances, int end) {
        return distances.subList(end - WINDOW, end).stream()
                .mapToDouble(Double::doubleValue)
                .sum();
    }
}
