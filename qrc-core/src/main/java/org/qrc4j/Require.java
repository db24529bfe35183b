package org.qrc4j;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Argument checks, all worded as "field must be requirement, but is value".
public final class Require {
    private Require() {}

    public static void that(boolean holds, String field, String requirement, Object value) {
        if (!holds) {
            throw new InputException(field + " must be " + requirement + ", but is " + value);
        }
    }

    public static double finite(String field, double value) {
        that(Double.isFinite(value), field, "a finite number", value);
        return value;
    }

    public static double positive(String field, double value) {
        that(Double.isFinite(value) && value > 0, field, "finite and above 0", value);
        return value;
    }

    public static double nonNegative(String field, double value) {
        that(Double.isFinite(value) && value >= 0, field, "finite and at least 0", value);
        return value;
    }

    public static double fraction(String field, double value) {
        that(value >= 0 && value <= 1, field, "between 0 and 1", value);
        return value;
    }

    public static void between(String field, long value, long low, long high) {
        if (value < low || value > high) {
            that(false, field, "between " + low + " and " + high, value);
        }
    }

    /// At least one value, and none twice.
    public static <T> List<T> distinct(String field, List<T> values) {
        that(!values.isEmpty(), field, "a list of at least one", "empty");
        Set<T> seen = new HashSet<>();
        for (T value : values) {
            if (!seen.add(value)) {
                throw new InputException(field + " must all differ, but " + value + " is given twice");
            }
        }
        return values;
    }
}
