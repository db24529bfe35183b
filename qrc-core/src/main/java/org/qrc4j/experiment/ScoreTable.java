package org.qrc4j.experiment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.qrc4j.statistics.Estimate;

/// Scores, looked up by condition, design and metric.
public final class ScoreTable {
    private record Key(String condition, String design) {}

    private final Map<Key, List<Score>> cells = new HashMap<>();

    public ScoreTable(List<Score> scores) {
        scores.forEach(
                score -> cells.computeIfAbsent(new Key(score.condition(), score.design()), _ -> new ArrayList<>())
                        .add(score));
    }

    /// The value on each reservoir, by seed, in the order of the scores.
    public Map<Long, Double> values(String condition, String design, String metric) {
        Map<Long, Double> values = new LinkedHashMap<>();
        for (Score score : cells.getOrDefault(new Key(condition, design), List.of())) {
            Long seed = score.seed();
            if (seed != null && score.metric().equals(metric)) {
                values.put(seed, score.value());
            }
        }
        return values;
    }

    /// The same, without the reservoirs that do not forget their start.
    public Map<Long, Double> ranked(String condition, String design, String metric) {
        Map<Long, Double> values = values(condition, design, metric);
        values(condition, design, Score.FORGETS).forEach((seed, forgets) -> {
            if (forgets == 0) {
                values.remove(seed);
            }
        });
        return values;
    }

    /// The mean over the reservoirs that forget.
    public Estimate estimate(String condition, String design, String metric) {
        return Estimate.of(ranked(condition, design, metric).values().stream()
                .mapToDouble(Double::doubleValue)
                .toArray());
    }

    /// `values` minus `reference`, on the seeds that both have.
    public static double[] differences(Map<Long, Double> values, Map<Long, Double> reference) {
        return values.entrySet().stream()
                .filter(entry -> reference.containsKey(entry.getKey()))
                .mapToDouble(entry -> entry.getValue() - Objects.requireNonNull(reference.get(entry.getKey())))
                .toArray();
    }
}
