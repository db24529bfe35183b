package org.qrc4j.task;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.readout.Fit;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;
import org.qrc4j.readout.Targets;

/// A readout trained for one task, with its predictions for the test rows.
public record Evaluation(Fit fit, Matrix targets, Matrix predictions) {
    public static Evaluation of(Matrix features, Targets targets, Protocol protocol, Metric metric) {
        Split split = protocol.split();
        Require.that(
                features.rows() == split.rows(),
                "the number of feature rows",
                "that of the split, " + split.rows(),
                features.rows());
        protocol.requireRows(0);
        return of(protocol.readout().fit(features, targets, split, metric), features, targets, split);
    }

    static Evaluation of(Fit fit, Matrix features, Targets targets, Split split) {
        return new Evaluation(
                fit,
                targets.rows(split.testStart(), split.rows()),
                fit.predict(features.rows(split.testStart(), split.rows())));
    }

    /// The score of each target.
    public double[] each(Metric metric) {
        return metric.each(targets, predictions);
    }

    public double total(Metric metric) {
        return metric.total(targets, predictions);
    }

    /// The capacity of each target, with 0 for those that chance could explain.
    public double[] capacitiesAboveChance() {
        double chance = Metric.chanceCapacity(targets.rows());
        return Arrays.stream(each(Metric.CAPACITY))
                .map(capacity -> capacity > chance ? capacity : 0)
                .toArray();
    }

    /// The main score and, if the readout chose it, the ridge.
    SequencedMap<String, Double> scores(Task task, Protocol protocol) {
        SequencedMap<String, Double> scores = new LinkedHashMap<>();
        scores.put(task.name(), total(task.metric()));
        if (!(protocol.readout() instanceof Readout.Fixed)) {
            scores.put(task.name() + "-ridge", fit.ridge());
        }
        return scores;
    }
}
