package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.qrc4j.diagnostics.Inspection;

/// The diagnostics of one design in one condition.
///
/// @param multiplier the factor on its rates that matching chose; null if the designs are not matched
public record Inspected(
        String condition,
        String design,
        int qubits,
        long seed,
        @Nullable Double multiplier,
        Inspection inspection) implements Serializable {
    /// Every number.
    public List<Score> scores() {
        Map<String, Double> numbers = new LinkedHashMap<>();
        if (multiplier != null) {
            numbers.put(Score.MULTIPLIER, multiplier);
        }
        numbers.putAll(inspection.scores());
        return numbers.entrySet().stream()
                .map(number -> new Score(condition, design, qubits, seed, number.getKey(), number.getValue()))
                .toList();
    }
}
