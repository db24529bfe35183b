package org.qrc4j.forecast;

import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Condition;

/// How one contender did on the test rows.
///
/// @param settings what it chose on the validation rows
/// @param ridge that of its first step, as a share of its features' summed squared deviations; NaN without a readout
/// @param uses itself, or the simpler contender whose forecasts it gives, since it did not clearly beat them on the
/// validation rows
/// @param errors per step ahead, the mean squared error over all origins
/// @param variance that of the target over the test rows
/// @param predictions the one-step forecast of each test row, as one column
/// @param clipped the share of fed-back values that were clipped; NaN unless the loop is closed
/// @param outside the share of test rows that lay outside the training range
public record Skill(
        Contender contender,
        Condition settings,
        int features,
        double ridge,
        Contender uses,
        List<Double> errors,
        double variance,
        Matrix predictions,
        double clipped,
        double outside) {
    /// The same forecasts, given by a contender that falls back on them.
    Skill givenBy(Contender other) {
        return new Skill(other, settings, features, ridge, uses, errors, variance, predictions, clipped, outside);
    }

    /// The mean squared error `step` rows ahead, over the variance; NaN if the test rows are constant.
    public double nmse(int step) {
        return variance > 0 ? errors.get(step - 1) / variance : Double.NaN;
    }

    /// The mean of the squared errors from two steps ahead on; NaN for a horizon of 1.
    public double multiStepError() {
        return errors.stream()
                .skip(1)
                .mapToDouble(e -> e)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
    }

    public double multiStepNmse() {
        return variance > 0 ? multiStepError() / variance : Double.NaN;
    }
}
