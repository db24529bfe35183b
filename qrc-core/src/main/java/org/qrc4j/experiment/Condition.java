package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.qrc4j.Internal;

/// One combination of the values of some settings.
///
/// @param values by the name of the setting, in the order of the sweeps
public record Condition(Map<String, Object> values) implements Serializable {
    /// That of an experiment with no sweep.
    public static final Condition NONE = new Condition(Map.of());

    public Condition {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    @Internal
    public Condition with(Condition other) {
        Map<String, Object> both = new LinkedHashMap<>(values);
        both.putAll(other.values);
        return new Condition(both);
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
    @Internal
    public Map<String, Double> selected() {
        Map<String, Double> scores = new LinkedHashMap<>();
        values.forEach((name, value) -> scores.put(
                "selected-" + name + (value instanceof Number ? "" : "=" + value),
                value instanceof Number number ? number.doubleValue() : 1.0));
        return scores;
    }
}
