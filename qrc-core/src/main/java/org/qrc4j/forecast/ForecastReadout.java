package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.List;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;

/// The fitted part of a model.
///
/// @param weights a row per step ahead, or one for a closed loop: a weight per feature, then the bias. The answer is
///     in units of the target's training range, and is added to the forecast of its base or, among levels, to the
///     middle of that range
public record ForecastReadout(List<Scaling> scalings, Method method, int horizon, Matrix weights)
        implements Serializable {
    public static final int MAX_HORIZON = 1000;

    public ForecastReadout {
        scalings = List.copyOf(scalings);
        Require.between("horizon", horizon, 1, MAX_HORIZON);
        int readouts = method == Method.DIRECT ? horizon : 1;
        Require.that(weights.rows() == readouts, "the number of readouts", Integer.toString(readouts), weights.rows());
    }
}
