package org.qrc4j.forecast;

import java.io.Serializable;
import org.qrc4j.InputException;

/// A series cut in time order, by its length alone: 60% to train, 20% to validate and 20% to test.
///
/// @param washout the first training rows, which only warm a model up
/// @param validation the first row of that part
/// @param test the first row of that part
public record Parts(int washout, int validation, int test, int rows) implements Serializable {
    /// Even the furthest step is to be scored on this many rows.
    static final int FEWEST_SCORED = 10;

    private static final int LONGEST_WASHOUT = 200;
    /// Settings are compared on a window around the start of the validation rows, so that a long series costs no more.
    private static final int TUNING_TRAIN = 6000;

    private static final int TUNING_VALIDATION = 2000;

    static Parts of(int rows, int horizon) {
        int needed = 5 * (Math.max(horizon, FEWEST_SCORED) + FEWEST_SCORED);
        if (rows < needed) {
            throw new InputException("the series is too short: it has " + rows + " rows, and training, validating and"
                    + " testing a horizon of " + horizon + " takes " + needed + "; give more rows"
                    + (rows < 10 * FEWEST_SCORED ? "" : ", or a horizon of at most " + (rows / 5 - FEWEST_SCORED)));
        }
        int part = rows / 5;
        return new Parts(Math.min(LONGEST_WASHOUT, rows / 10), rows - 2 * part, rows - part, rows);
    }

    /// The first row of the window.
    int windowStart() {
        return Math.max(0, validation - TUNING_TRAIN);
    }

    /// The window's own parts, which have no test rows.
    Parts window(int horizon) {
        int end = Math.min(test, validation + TUNING_VALIDATION + horizon) - windowStart();
        return new Parts(washout, validation - windowStart(), end, end);
    }
}
