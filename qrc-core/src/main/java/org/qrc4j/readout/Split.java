package org.qrc4j.readout;

import java.io.Serializable;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// How the rows after the washout are used, in time order.
///
/// @param train the rows that the readout is fitted to
/// @param validation the rows on which a ridge is chosen, which may be 0
/// @param test the rows that are scored
public record Split(int train, int validation, int test) implements Serializable {
    /// The most rows that a part may have.
    public static final int MAX_ROWS = 2_000_000;

    public Split {
        Require.between("train", train, 1, MAX_ROWS);
        Require.between("validation", validation, 0, MAX_ROWS);
        Require.between("test", test, 0, MAX_ROWS);
    }

    /// All three parts together.
    public int rows() {
        return train + validation + test;
    }

    /// The first test row.
    public int testStart() {
        return train + validation;
    }

    /// The same rows, with enough to select a ridge on: the last quarter of those before the test, unless there are
    /// some.
    @Internal
    public Split validating() {
        return validation > 2 ? this : new Split(testStart() - testStart() / 4, testStart() / 4, test);
    }

    /// Every part this many times as long.
    @Internal
    public Split times(int factor) {
        return new Split(factor * train, factor * validation, factor * test);
    }
}
