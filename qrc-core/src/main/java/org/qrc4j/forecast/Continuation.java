package org.qrc4j.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.qrc4j.Names;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Progress;
import org.qrc4j.experiment.Score;

/// A saved model's pass over further rows.
///
/// @param model where it has got to
/// @param predictions the one-step forecast of each row, as one column
/// @param error their mean squared error; NaN if no row has a value
/// @param persistenceError the same for repeating the latest value
/// @param outside how many rows lay outside the training range
/// @param outliers the rows that were set aside as such, from 0
public record Continuation(
        ForecastModel model,
        Matrix predictions,
        double error,
        double persistenceError,
        long outside,
        List<Integer> outliers) {

    public static Continuation of(ForecastModel model, Series more, Progress progress) {
        double[] predictions = new double[more.rows()];
        double[] sums = new double[2];
        List<Integer> outliers = new ArrayList<>();
        try (Predictor predictor = model.predictor()) {
            for (int k = 0; k < more.rows(); k++) {
                predictions[k] = predictor.next();
                if (!Double.isNaN(more.target(k))) {
                    sums[0] += Math.pow(more.target(k) - predictions[k], 2);
                    sums[1] += Math.pow(more.target(k) - predictor.feed().level(), 2);
                }
                predictor.step(more.values().row(k));
                if (predictor.feed().setAside()) {
                    outliers.add(k);
                }
                progress.update("predicting", k + 1L, more.rows());
            }
            int known = more.rows() - more.gaps();
            return new Continuation(
                    model.at(predictor),
                    Matrix.ofColumn(predictions),
                    sums[0] / known,
                    sums[1] / known,
                    predictor.feed().outside(),
                    List.copyOf(outliers));
        }
    }

    /// The root mean squared errors, with the contender as the design.
    public List<Score> scores() {
        BiFunction<Contender, Double, Score> rmse = (contender, squared) -> new Score(
                "", Names.of(contender), model.reservoir().model().qubits(), model.seed(), "rmse", Math.sqrt(squared));
        return Double.isNaN(error)
                ? List.of()
                : List.of(rmse.apply(Contender.PERSISTENCE, persistenceError), rmse.apply(Contender.RESERVOIR, error));
    }
}
