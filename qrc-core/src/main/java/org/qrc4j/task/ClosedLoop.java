package org.qrc4j.task;

import java.util.Arrays;
import java.util.Map;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.readout.Fit;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Split;
import org.qrc4j.readout.Targets;

/// A readout that learns the next row, and is then fed its own predictions, clipped to [0, 1].
///
/// @param evaluation its forecast of the rows after the known ones
/// @param clipped the share of the forecast's numbers that were clipped
record ClosedLoop(Evaluation evaluation, double clipped) {
    /// @param series the rows that the reservoir has answered, and then those to forecast
    static ClosedLoop of(Matrix series, Task.Response response, Protocol protocol) {
        // The last known row has no known successor.
        int last = response.features().rows() - 1;
        var split = new Split(protocol.split().train() - 1, protocol.split().validation(), 0);
        Fit fit = protocol.readout().fit(response.features(), Targets.of(series.rows(1, last + 1)), split, Metric.MSE);

        Matrix future = series.rows(last + 1, series.rows());
        double[][] forecast = new double[future.rows()][];
        double[] row = response.features().row(last);
        long clipped = 0;
        for (int j = 0; j < forecast.length; j++) {
            double[] raw = fit.predict(Matrix.ofRows(row)).row(0);
            forecast[j] = Arrays.stream(raw).map(x -> Math.clamp(x, 0, 1)).toArray();
            clipped += Arrays.stream(raw).filter(x -> x < 0 || x > 1).count();
            row = response.next().apply(forecast[j]);
        }
        return new ClosedLoop(
                new Evaluation(fit, future, Matrix.ofRows(forecast)),
                (double) clipped / (future.rows() * future.columns()));
    }

    Map<String, Double> scores(Task task, double main, Protocol protocol) {
        Map<String, Double> scores = evaluation.scores(task.name(), main, protocol);
        scores.put(task.name() + "-clipped", clipped);
        return scores;
    }
}
