package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/// One combination of the values of some settings.
public record Point(Map<String, Object> values) implements Serializable {
    public static final Point NONE = new Point(Map.of());

    public Point {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    public Point with(Point other) {
        Map<String, Object> both = new LinkedHashMap<>(values);
        both.putAll(other.values);
        return new Point(both);
    }

    /// Such as `dt=0.5 qubits=4`; empty if there are no settings.
    public String name() {
        return values.entrySet().stream()
                .map(e -> e.getKey() + "=" + e.getValue())
                .collect(Collectors.joining(" "));
    }

    /// The value of one setting.
    public <T> T get(String name, Class<T> type) {
        return type.cast(Objects.requireNonNull(values.get(name), name));
    }

    /// As scores. A number stands as `selected-NAME`; any other value as `selected-NAME=VALUE`, with the value 1.
    public Map<String, Double> selected() {
        Map<String, Double> scores = new LinkedHashMap<>();
        values.forEach((name, value) -> scores.put(
                "selected-" + name + (value instanceof Number ? "" : "=" + value),
                value instanceof Number number ? number.doubleValue() : 1.0));
        return scores;
    }
}
