package org.qrc4j.paper;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.ScoreTable;
import org.qrc4j.task.Tasks;

/// The scores of a batch of jobs, as arrays in the order of the seeds.
public final class ScoreArrays {
    private final List<Score> scores;
    private final ScoreTable index;

    ScoreArrays(List<Score> scores) {
        this.scores = scores;
        index = new ScoreTable(scores);
    }

    List<Score> scores() {
        return scores;
    }

    public ScoreArrays where(Predicate<Score> wanted) {
        return new ScoreArrays(scores.stream().filter(wanted).toList());
    }

    public ScoreArrays and(ScoreArrays other) {
        return new ScoreArrays(
                Stream.concat(scores.stream(), other.scores.stream()).toList());
    }

    public ScoreArrays at(int qubits) {
        return where(score -> score.qubits() == qubits);
    }

    public Map<Long, Double> bySeed(String condition, String design, String metric) {
        return index.values(condition, design, metric);
    }

    public double[] values(String condition, String design, String metric) {
        return bySeed(condition, design, metric).values().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    public double mean(String condition, String design, String metric) {
        return Vectors.mean(values(condition, design, metric));
    }

    public double max(String condition, String design, String metric) {
        return Arrays.stream(values(condition, design, metric)).max().orElse(Double.NaN);
    }

    /// The per-seed gain of `design` over local loss on a task, signed so that positive is better.
    public double[] gain(String condition, String design, String task) {
        int sign = Tasks.named(task).metric().sign();
        return Arrays.stream(ScoreTable.differences(bySeed(condition, design, task), bySeed(condition, "local", task)))
                .map(d -> sign * d)
                .toArray();
    }

    /// Of `designs`, the one with the best mean on a task.
    public String best(String condition, List<String> designs, String task) {
        int sign = Tasks.named(task).metric().sign();
        return Collections.max(designs, Comparator.comparingDouble(design -> sign * mean(condition, design, task)));
    }

    /// The largest difference, on any seed, between the scores of the conditions.
    public double spread(List<String> conditions, String design, String metric) {
        return conditions.stream()
                .flatMap(a -> conditions.stream()
                        .map(b -> ScoreTable.differences(bySeed(a, design, metric), bySeed(b, design, metric))))
                .flatMapToDouble(Arrays::stream)
                .max()
                .orElse(Double.NaN);
    }
}
