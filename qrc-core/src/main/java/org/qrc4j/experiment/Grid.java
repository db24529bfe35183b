package org.qrc4j.experiment;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.Require;

/// Settings with the values that each takes, in every combination.
public record Grid(Map<String, List<?>> axes) {
    public static final Grid NONE = new Grid(Map.of());
    public static final int MAX_POINTS = 100_000;

    public Grid {
        Map<String, List<?>> copy = new LinkedHashMap<>();
        axes.forEach((name, values) -> {
            Require.distinct(
                    "the values of " + name,
                    values.stream().map(String::valueOf).toList());
            copy.put(name, List.copyOf(values));
        });
        double points = copy.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
        Require.that(points <= MAX_POINTS, "the number of combinations", "at most " + MAX_POINTS, Math.round(points));
        axes = Collections.unmodifiableMap(copy);
    }

    public Grid with(String name, List<?> values) {
        Require.that(!axes.containsKey(name), name, "varied only once", "varied twice");
        Map<String, List<?>> more = new LinkedHashMap<>(axes);
        more.put(name, values);
        return new Grid(more);
    }

    /// With the last setting varying fastest.
    public List<Condition> points() {
        List<Condition> points = List.of(Condition.NONE);
        for (var axis : axes.entrySet()) {
            points = points.stream()
                    .flatMap(point -> axis.getValue().stream()
                            .map(value -> point.with(new Condition(Map.of(axis.getKey(), value)))))
                    .toList();
        }
        return points;
    }
}
