package org.qrc4j.task;

import java.util.Map;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Targets;

/// A task whose inputs are independent draws, and whose targets are functions of their history.
public interface RandomInputTask extends Trainable {
    /// One row of targets per input.
    Targets targets(double[] u);

    /// The first row that has every target.
    @Override
    int reach();

    @Override
    default Lesson lesson(Rng g, int count) {
        Matrix inputs = inputs(g, count);
        return new Lesson(inputs, targets(inputs.column(0)).values());
    }

    /// Whether the targets are built from the washout's inputs too.
    default boolean usesWashout(Protocol protocol) {
        return protocol.fullTargets();
    }

    @Override
    default void check(Protocol protocol) {
        protocol.requireRows(usesWashout(protocol) ? reach() - protocol.washout() : reach());
    }

    /// Adds to or corrects the main score.
    default void detail(Evaluation evaluation, Map<String, Double> scores) {}

    /// The inputs of a whole run, washout included.
    default Matrix inputs(Rng g, int count) {
        return Matrix.of(count, 1, (_, _) -> input(g));
    }

    /// The targets of the rows after the washout.
    default Targets targets(Matrix inputs, Protocol protocol) {
        return usesWashout(protocol)
                ? targets(inputs.column(0)).after(protocol.washout())
                : targets(inputs.rows(protocol.washout(), inputs.rows()).column(0));
    }

    /// Trains and tests a readout of `features`, the rows after the washout, for these `inputs`.
    default Evaluation evaluate(Matrix inputs, Matrix features, Protocol protocol) {
        return Evaluation.of(features, targets(inputs, protocol), protocol, metric());
    }

    /// The main score and its details.
    default Map<String, Double> score(Matrix inputs, Matrix features, Protocol protocol) {
        Protocol settled = protocol.forFeatures(features.columns(), false);
        return score(evaluate(inputs, features, settled), settled);
    }

    /// The score on the validation rows, for each ridge that the readout may use.
    default double[] validate(Matrix inputs, Matrix features, Protocol protocol) {
        return protocol.readout().validate(features, targets(inputs, protocol), protocol.split(), metric());
    }

    /// The main score and its details, for a readout that is already trained.
    default Map<String, Double> score(Evaluation evaluation, Protocol protocol) {
        Map<String, Double> scores = evaluation.scores(this, protocol);
        detail(evaluation, scores);
        return scores;
    }

    @Override
    default Problem pose(Rng g, Protocol protocol) {
        Matrix inputs = inputs(g, protocol.length());
        return new Problem(inputs, false, response -> score(inputs, response.features(), protocol));
    }
}
