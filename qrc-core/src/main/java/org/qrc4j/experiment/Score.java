package org.qrc4j.experiment;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// One number of a result.
///
/// @param seed null for a number that belongs to no single reservoir
public record Score(
        String condition,
        String design,
        int qubits,
        @Nullable Long seed,
        String metric,
        double value) implements Serializable {
    /// Names repeat in millions of scores, so each is kept once.
    public Score {
        condition = condition.intern();
        design = design.intern();
        metric = metric.intern();
    }

    /// 1 if the automatic washout saw the start forgotten, else 0.
    public static final String FORGETS = "forgets";

    /// The inputs before the first used row, under the automatic washout.
    public static final String WASHOUT = "washout";

    /// The factor on a design's rates that matching chose.
    public static final String MULTIPLIER = "multiplier";
}
