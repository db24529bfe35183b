package org.qrc4j.machine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/// A kind of classical machine that can stand among the designs.
public record BaselineKind(String name, List<Tunable> settings, Factory factory) {
    /// One setting.
    ///
    /// @param usual where its tuning starts, and its value where there is no task to tune on
    /// @param choices the values that are tried
    public record Tunable(String name, double usual, List<Double> choices) {}

    /// Makes one with about so many features, from a value for each setting.
    public interface Factory {
        Machine make(int features, int channels, List<Double> values, long seed);
    }

    /// The machine that stands in for `reservoir`, with the usual value for each setting that `values` lacks.
    public Machine like(Machine reservoir, Map<String, Double> values, long seed) {
        return factory.make(
                reservoir.features(),
                reservoir.channels(),
                settings.stream()
                        .map(setting -> values.getOrDefault(setting.name, setting.usual))
                        .toList(),
                seed);
    }

    /// A value for each setting. Those that are not `fixed` take their best choice one after another, until none gains.
    public Map<String, Double> tune(Map<String, Double> fixed, ToDoubleFunction<Map<String, Double>> merit) {
        Map<Map<String, Double>, Double> merits = new HashMap<>();
        ToDoubleFunction<Map<String, Double>> known = values -> merits.computeIfAbsent(values, merit::applyAsDouble);
        Map<String, Double> best = new LinkedHashMap<>();
        settings.forEach(setting -> best.put(setting.name, fixed.getOrDefault(setting.name, setting.usual)));
        for (boolean gained = true; gained; ) {
            gained = false;
            for (Tunable setting : settings) {
                for (double choice : fixed.containsKey(setting.name) ? List.<Double>of() : setting.choices) {
                    Map<String, Double> other = new HashMap<>(best);
                    other.put(setting.name, choice);
                    if (known.applyAsDouble(other) > known.applyAsDouble(Map.copyOf(best))) {
                        best.put(setting.name, choice);
                        gained = true;
                    }
                }
            }
        }
        return best;
    }
}
