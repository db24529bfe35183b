package org.qrc4j.design;

import java.io.Serializable;
import org.qrc4j.Require;

/// The values that a search may give a number.
///
/// @param low the least
/// @param high the greatest
public record Bounds(double low, double high) implements Serializable {
    /// The logarithm of a factor per unit of a coordinate, while it is far from the limits.
    private static final double LOGARITHMIC_REACH = 2.5;
    /// The same as a share of half the range, for a number that is not searched by its logarithm.
    private static final double LINEAR_REACH = 1.2;
    /// A start keeps this far inside, where the gradient has not yet vanished.
    private static final double INSIDE = 0.95;

    /// Refuses an empty range.
    public Bounds {
        Require.that(
                low < high && Double.isFinite(high - low),
                "bounds",
                "two finite numbers, the lower first",
                "[" + low + ", " + high + "]");
    }

    /// Within this `factor` of a `value` other than 0.
    static Bounds around(double value, double factor) {
        return new Bounds(Math.min(value / factor, value * factor), Math.max(value / factor, value * factor));
    }

    private boolean isLogarithmic() {
        return low * high > 0;
    }

    private double scaled(double value) {
        return isLogarithmic() ? Math.log(Math.abs(value)) : value;
    }

    private double half() {
        return (scaled(high) - scaled(low)) / 2;
    }

    private double reach() {
        return isLogarithmic() ? Math.min(LOGARITHMIC_REACH / Math.abs(half()), LOGARITHMIC_REACH) : LINEAR_REACH;
    }

    /// The value at any coordinate, which thus never leaves the bounds.
    double at(double coordinate) {
        double scaled = scaled(low) + half() * (1 + Math.tanh(reach() * coordinate));
        return Math.clamp(isLogarithmic() ? Math.copySign(Math.exp(scaled), low) : scaled, low, high);
    }

    /// Its derivative by the coordinate.
    double slope(double coordinate) {
        return half()
                * reach()
                * (1 - Math.pow(Math.tanh(reach() * coordinate), 2))
                * (isLogarithmic() ? at(coordinate) : 1);
    }

    /// That of the nearest start to `value`.
    double coordinate(double value) {
        double turn = Math.clamp((scaled(Math.clamp(value, low, high)) - scaled(low)) / half() - 1, -INSIDE, INSIDE);
        return Math.log((1 + turn) / (1 - turn)) / 2 / reach();
    }
}
