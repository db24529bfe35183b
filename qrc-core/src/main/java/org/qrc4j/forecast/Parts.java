package org.qrc4j.forecast;

import java.io.Serializable;
import org.qrc4j.InputException;

/// A series cut in time order, by its length alone: 60% to train, 20% to validate and 20% to test.
///
/// @param washout the first training rows, which only warm a model up
/// @param validation the first row of that part
/// @param test the first row of that part
public record Parts(int washout, int validation, int test, int rows) implements Serializable {
    /// Three years of quarters.
    private static final int FEWEST_ROWS = 12;

    private static final int LONGEST_WASHOUT = 200;
    /// Settings are compared on a window around the start of the validation rows, so that a long series costs no more.
    private static final int TUNING_TRAIN = 6000;

    static final int TUNING_VALIDATION = 2000;

    static Parts of(int rows, int horizon) {
        if (rows < Math.max(FEWEST_ROWS, horizon)) {
            throw new InputException("the series is too short: it has " + rows + " rows, and a horizon of " + horizon
                    + " takes " + Math.max(FEWEST_ROWS, horizon) + "; give more rows"
                    + (rows < FEWEST_ROWS ? "" : ", or a horizon of at most " + rows));
        }
        int part = rows / 5;
        return new Parts(Math.min(LONGEST_WASHOUT, rows / 10), rows - 2 * part, rows - part, rows);
    }

    /// The first row of the window, for a model that needs `startup` rows before it forecasts.
    int windowStart(int startup) {
        return Math.max(0, validation - TUNING_TRAIN - 2 * startup);
    }

    /// The window's own parts, which have no test rows.
    Parts window(int horizon, int startup) {
        int end = Math.min(test, validation + TUNING_VALIDATION + horizon) - windowStart(startup);
        return new Parts(washout, validation - windowStart(startup), end, end);
    }
}
