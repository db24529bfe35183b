package org.qrc4j.task;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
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

    /// The same with a free bias: features and targets are first centred on the rows that are fitted.
    static Evaluation centred(Matrix features, Matrix targets, Protocol protocol, Metric metric) {
        int fitted = protocol.readout().fittedRows(protocol.split());
        double[] offsets = targets.rows(0, fitted).columnMeans();
        Matrix x = features.plusEachRow(Vectors.times(features.rows(0, fitted).columnMeans(), -1));
        Targets y = Targets.of(targets.plusEachRow(Vectors.times(offsets, -1)));
        Fit fit = protocol.readout().fit(x, y, protocol.split(), metric);
        int start = protocol.split().testStart();
        return new Evaluation(
                fit,
                targets.rows(start, targets.rows()),
                fit.predict(x.rows(start, x.rows())).plusEachRow(offsets));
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
        return scores(task.name(), total(task.metric()), protocol);
    }

    SequencedMap<String, Double> scores(String name, double main, Protocol protocol) {
        SequencedMap<String, Double> scores = new LinkedHashMap<>();
        scores.put(name, main);
        if (!(protocol.readout() instanceof Readout.Fixed)) {
            scores.put(name + "-ridge", fit.ridge());
        }
        return scores;
    }
}
