package org.qrc4j.diagnostics;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Vectors;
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

    private static final int MOST_HALVINGS = 60;
    private static final long PROBE_STREAM = 0x70726f6265L;

    public Forgetting {
        distances = List.copyOf(distances);
    }

    /// Feeds `inputs` to `run` and to two runs from distant states, until they agree, stop converging or reach `limit`.
    /// The run must have no shot noise, and can go on from there.
    public static Forgetting of(Run run, IntFunction<double[]> inputs, int limit, long seed) {
        List<Run> others = IntStream.range(0, 2)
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
