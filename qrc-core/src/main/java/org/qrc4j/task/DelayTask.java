package org.qrc4j.task;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Targets;

/// A task with one target per delay τ = `firstDelay` .. `delays`, scored by the sum of their capacities.
public interface DelayTask extends RandomInputTask {
    int MAX_DELAYS = 1000;

    int delays();

    default int firstDelay() {
        return 1;
    }

    @Override
    default double highest() {
        return delays() - firstDelay() + 1;
    }

    /// The target at row `k`, for a delay of at most `k`.
    double target(double[] u, int k, int delay);

    @Override
    default int reach() {
        return delays();
    }

    @Override
    default Metric metric() {
        return Metric.CAPACITY;
    }

    @Override
    default Targets targets(double[] u) {
        return targets(u, firstDelay(), delays());
    }

    /// The targets of the delays from `first` to `last`.
    default Targets targets(double[] u, int first, int last) {
        return new Targets(
                u.length, IntStream.rangeClosed(first, last).boxed().toList(), (k, t) -> target(u, k, first + t));
    }

    @Override
    default int targetCount() {
        return delays() - firstDelay() + 1;
    }

    @Override
    default int scoreCount() {
        return delays() + 8;
    }

    /// The name of the score for one delay.
    default String delayName(int delay) {
        return name() + "-delay" + delay;
    }

    @Override
    default void detail(Evaluation evaluation, Map<String, Double> scores) {
        scores.put(
                name() + "-thresholded",
                Arrays.stream(evaluation.capacitiesAboveChance()).sum());
        // A capacity forgives any offset and scale of the prediction; this does not.
        scores.put(name() + "-nmse", evaluation.total(Metric.NMSE));
        double[] capacities = evaluation.each(Metric.CAPACITY);
        IntStream.range(0, capacities.length).forEach(t -> scores.put(delayName(t + firstDelay()), capacities[t]));
    }
}
