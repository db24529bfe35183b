package org.qrc4j.search;

/// A function's value at a point, with its gradient there. The arrays are shared, and nobody changes them.
public final class Slope {
    public final double[] point;
    public final double value;
    public final double[] gradient;

    public Slope(double[] point, double value, double[] gradient) {
        this.point = point;
        this.value = value;
        this.gradient = gradient;
    }
}
