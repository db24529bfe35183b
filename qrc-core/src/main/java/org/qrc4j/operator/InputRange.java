package org.qrc4j.operator;

import java.io.Serializable;
import java.util.function.Supplier;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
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

    /// What [#toUnit] gives, for an `s` that must lie within the range.
    ///
    /// @param written gives it as the user wrote it
    @Internal
    public double toUnit(double s, Supplier<String> written) {
        if (!contains(s)) {
            throw new InputException("an input must be a number " + this + ", but is " + written.get()
                    + (Double.isNaN(s) ? "" : "; scale the inputs, or set input_range"));
        }
        return toUnit(s);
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
