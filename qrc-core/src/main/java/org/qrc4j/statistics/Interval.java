package org.qrc4j.statistics;

/// An interval, with its ends. That of an [Estimate] is at 95%.
///
/// @param low the lower end
/// @param high the upper end
public record Interval(double low, double high) {
    /// Whether `value` lies within it or on an end.
    public boolean contains(double value) {
        return low <= value && value <= high;
    }
}
