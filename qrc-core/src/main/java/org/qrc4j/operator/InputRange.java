package org.qrc4j.operator;

import java.io.Serializable;
import org.qrc4j.Require;

/// The values that the inputs `s0`, `s1`, … of a reservoir take. A machine is always fed numbers from 0 to 1, which
/// stand for `low` to `high`.
///
/// @param low the least value
/// @param high the greatest
public record InputRange(double low, double high) implements Serializable {
    /// From 0 to 1.
    public static final InputRange UNIT = new InputRange(0, 1);

    public InputRange {
        low += 0.0;
        Require.that(
                low < high && Double.isFinite(high - low),
                "input_range",
                "two finite numbers, the lower first",
                "[" + low + ", " + high + "]");
    }

    /// Whether `s` lies within it.
    public boolean contains(double s) {
        return s >= low && s <= high;
    }

    /// The number to feed a machine, so that its input has the value `s`.
    public double toUnit(double s) {
        return (s - low) / (high - low);
    }

    /// Such as `from 0 to 1`.
    @Override
    public String toString() {
        return ("from " + low + " to " + high).replaceAll("\\.0\\b", "");
    }
}
