package org.qrc4j.design;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.experiment.Setup;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.task.Task;

/// What to look for, and how hard.
///
/// @param space the couplings among which to look
/// @param strength the budget, as a multiple of the common one; 0 for that of the set-up's first design
/// @param free the settings that are designed along with the coupling
/// @param weights by task name, its exponent in the product of scores that is maximised; 1 where absent
/// @param ensemble the other reservoirs on which one design is found for all; 0 finds one for each reservoir
/// @param starts the points from which to climb; the better half go on after a quarter of the steps
/// @param steps the gradients that a whole climb may take
/// @param shots if the set-up's features are exact, the design also serves so many grouped shots; 0 for none
/// @param bounds the further numbers to design, by name: those of `Formula.parameter`, `dt`, `h`, and a preset
///     Hamiltonian's `couplings`, `fields` and `drives`
/// @param limits what the device allows
/// @param errors the relative standard deviation with which the device sets a number, by the same names or `jumps`.
///     That of `all` holds for whatever else is designed
public record Search(
        CouplingSpace space,
        double strength,
        List<FreeSetting> free,
        Map<String, Double> weights,
        int ensemble,
        int starts,
        int steps,
        long shots,
        Map<String, Bounds> bounds,
        DeviceLimits limits,
        Map<String, Double> errors)
        implements Serializable {
    /// The largest reservoir that can be designed.
    public static final int MAX_QUBITS = 9;
    /// All one-body jumps at the first design's budget, for each reservoir, for exact features and 10,000 shots
    /// alike.
    public static final Search STANDARD = new Search(
            CouplingSpace.ONE_BODY, 0, List.of(), Map.of(), 0, 4, 52, 10_000, Map.of(), DeviceLimits.NONE, Map.of());

    private static final double LARGEST_ERROR = 0.25;

    public Search {
        free = free.stream().distinct().sorted().toList();
        // In a fixed order, since they are part of the key of a job.
        weights = Collections.unmodifiableMap(new TreeMap<>(weights));
        bounds = Collections.unmodifiableMap(new TreeMap<>(bounds));
        errors = Collections.unmodifiableMap(new TreeMap<>(errors));
        Require.nonNegative("strength", strength);
        weights.values().forEach(weight -> Require.nonNegative("a weight", weight));
        errors.values()
                .forEach(error -> Require.that(
                        error >= 0 && error <= LARGEST_ERROR,
                        "a relative error",
                        "from 0 to 0.25, as in 0.05 for 5%",
                        error));
        Require.between("ensemble", ensemble, 0, 100_000);
        Require.between("starts", starts, 1, 1000);
        Require.between("steps", steps, 1, 100_000);
        Require.between("shots", shots, 0, Measurement.MAX_SHOTS);
    }

    /// Among other couplings.
    public Search withSpace(CouplingSpace value) {
        return new Search(value, strength, free, weights, ensemble, starts, steps, shots, bounds, limits, errors);
    }

    /// With a budget of `value` times the common one.
    public Search withStrength(double value) {
        return new Search(
                space,
                Require.positive("strength", value),
                free,
                weights,
                ensemble,
                starts,
                steps,
                shots,
                bounds,
                limits,
                errors);
    }

    /// With these settings designed too.
    public Search withFree(FreeSetting... value) {
        return new Search(
                space, strength, List.of(value), weights, ensemble, starts, steps, shots, bounds, limits, errors);
    }

    /// With these exponents, by the name of the task.
    public Search withWeights(Map<String, Double> value) {
        return new Search(space, strength, free, value, ensemble, starts, steps, shots, bounds, limits, errors);
    }

    /// With one design for all, found on `value` other reservoirs.
    public Search withEnsemble(int value) {
        return new Search(space, strength, free, weights, value, starts, steps, shots, bounds, limits, errors);
    }

    /// From `value` starting points.
    public Search withStarts(int value) {
        return new Search(space, strength, free, weights, ensemble, value, steps, shots, bounds, limits, errors);
    }

    /// With `value` gradients for a whole climb.
    public Search withSteps(int value) {
        return new Search(space, strength, free, weights, ensemble, starts, value, shots, bounds, limits, errors);
    }

    /// Serving so many grouped shots beside exact features, or with 0 only the set-up's own measurement.
    public Search withShots(long value) {
        return new Search(space, strength, free, weights, ensemble, starts, steps, value, bounds, limits, errors);
    }

    /// With these numbers designed too.
    public Search withBounds(Map<String, Bounds> value) {
        return new Search(space, strength, free, weights, ensemble, starts, steps, shots, value, limits, errors);
    }

    /// For a device with these limits.
    public Search withLimits(DeviceLimits value) {
        return new Search(space, strength, free, weights, ensemble, starts, steps, shots, bounds, value, errors);
    }

    /// For a device that misses its numbers by these shares.
    public Search withErrors(Map<String, Double> value) {
        return new Search(space, strength, free, weights, ensemble, starts, steps, shots, bounds, limits, value);
    }

    /// The exponent of this task's score.
    @Internal
    public double weight(Task task) {
        return weights.getOrDefault(task.name(), 1.0);
    }

    /// The measurements whose scores count alike. If there are two, the first is exact.
    @Internal
    public List<Measurement> served(Setup setup) {
        return shots > 0 && setup.measurement() instanceof Measurement.Exact
                ? List.of(Measurement.EXACT, new Measurement.Grouped(shots))
                : List.of(setup.measurement());
    }
}
