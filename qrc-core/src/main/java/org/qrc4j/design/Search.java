package org.qrc4j.design;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.task.Task;

/// What to look for, and how hard.
///
/// @param space the couplings among which to look
/// @param strength the budget, as a multiple of the common one
/// @param free the settings that are designed along with the coupling
/// @param weights by task name, its exponent in the product of scores that is maximised; 1 where absent
/// @param ensemble the other reservoirs on which one design is found for all; 0 finds one for each reservoir
/// @param starts the points from which to climb; the better half go on after a quarter of the steps
/// @param steps the gradients that a whole climb may take
public record Search(
        CouplingSpace space,
        double strength,
        List<FreeSetting> free,
        Map<String, Double> weights,
        int ensemble,
        int starts,
        int steps)
        implements Serializable {
    /// The largest reservoir that can be designed.
    public static final int MAX_QUBITS = 9;

    /// All one-body jumps at the common budget, for each reservoir.
    public static final Search STANDARD = new Search(CouplingSpace.ONE_BODY, 1, List.of(), Map.of(), 0, 4, 52);

    public Search {
        free = free.stream().distinct().sorted().toList();
        // In a fixed order, since they are part of the key of a job.
        weights = Collections.unmodifiableMap(new TreeMap<>(weights));
        Require.positive("strength", strength);
        weights.values().forEach(weight -> Require.nonNegative("a weight", weight));
        Require.between("ensemble", ensemble, 0, 100_000);
        Require.between("starts", starts, 1, 1000);
        Require.between("steps", steps, 1, 100_000);
    }

    /// Among other couplings.
    public Search withSpace(CouplingSpace value) {
        return new Search(value, strength, free, weights, ensemble, starts, steps);
    }

    /// With a budget of `value` times the common one.
    public Search withStrength(double value) {
        return new Search(space, value, free, weights, ensemble, starts, steps);
    }

    public Search withFree(FreeSetting... value) {
        return new Search(space, strength, List.of(value), weights, ensemble, starts, steps);
    }

    /// With these exponents, by the name of the task.
    public Search withWeights(Map<String, Double> value) {
        return new Search(space, strength, free, value, ensemble, starts, steps);
    }

    /// With one design for all, found on `value` other reservoirs.
    public Search withEnsemble(int value) {
        return new Search(space, strength, free, weights, value, starts, steps);
    }

    /// From `value` starting points.
    public Search withStarts(int value) {
        return new Search(space, strength, free, weights, ensemble, value, steps);
    }

    /// With `value` gradients for a whole climb.
    public Search withSteps(int value) {
        return new Search(space, strength, free, weights, ensemble, starts, value);
    }

    /// The exponent of this task's score.
    @Internal
    public double weight(Task task) {
        return weights.getOrDefault(task.name(), 1.0);
    }
}
