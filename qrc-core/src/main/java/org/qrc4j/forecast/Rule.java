package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.List;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;

/// The fitted part of a model.
///
/// @param weights a row per step ahead, or one for a closed loop: a weight per feature, then the bias. The answer is
///     in units of the target's training range, and is added to the latest value or, without differences, to the
///     middle of that range
/// @param persistent per row of weights, whether to repeat the latest value in its place
public record Rule(List<Scaling> scalings, Method method, int horizon, Matrix weights, List<Boolean> persistent)
        implements Serializable {
    public static final int MAX_HORIZON = 1000;

    public Rule {
        scalings = List.copyOf(scalings);
        persistent = List.copyOf(persistent);
        Require.between("horizon", horizon, 1, MAX_HORIZON);
        int readouts = method == Method.DIRECT ? horizon : 1;
        Require.that(
                weights.rows() == readouts && persistent.size() == readouts,
                "the number of readouts",
                Integer.toString(readouts),
                weights.rows() + " and " + persistent.size());
    }
}
