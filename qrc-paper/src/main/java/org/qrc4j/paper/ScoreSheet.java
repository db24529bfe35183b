package org.qrc4j.paper;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.qrc4j.experiment.Score;

/// Where a job writes the scores of its reservoir.
public final class ScoreSheet {
    private final int qubits;
    private final long seed;
    final List<Score> scores = new ArrayList<>();

    ScoreSheet(int qubits, long seed) {
        this.qubits = qubits;
        this.seed = seed;
    }

    public void put(String condition, String design, String metric, double value) {
        scores.add(new Score(condition, design, qubits, seed, metric, value));
    }

    public void put(String condition, String design, Map<String, Double> values) {
        values.forEach((metric, value) -> put(condition, design, metric, value));
    }
}
