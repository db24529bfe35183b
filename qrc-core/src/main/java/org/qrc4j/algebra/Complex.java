package org.qrc4j.algebra;

import java.io.Serializable;
import org.qrc4j.Internal;

/// A complex number.
/// A complex number.
///
/// @param re the real part
/// @param im the imaginary part
public record Complex(double re, double im) implements Serializable {
    /// The number 0.
    public static final Complex ZERO = new Complex(0, 0);
    /// The number 1.
    public static final Complex ONE = new Complex(1, 0);
    /// The imaginary unit.
    public static final Complex I = new Complex(0, 1);

    public Complex {
        // Adding 0 turns −0 into 0, so that equal numbers are equal records.
        re += 0.0;
        im += 0.0;
    }

    /// A real number.
    public static Complex of(double re) {
        return new Complex(re, 0);
    }

    /// e^(i·angle).
    public static Complex phase(double angle) {
        return new Complex(Math.cos(angle), Math.sin(angle));
    }

    /// The sum with `other`.
    public Complex plus(Complex other) {
        return new Complex(re + other.re, im + other.im);
    }

    /// The difference from `other`.
    public Complex minus(Complex other) {
        return new Complex(re - other.re, im - other.im);
    }

    /// The product with `other`.
    public Complex times(Complex other) {
        return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
    }

    /// The product with a real number.
    public Complex times(double factor) {
        return new Complex(re * factor, im * factor);
    }

    /// This number times i^`power`, without rounding.
    @Internal
    public Complex timesI(int power) {
        return switch (power & 3) {
            case 0 -> this;
            case 1 -> new Complex(-im, re);
            case 2 -> new Complex(-re, -im);
            default -> new Complex(im, -re);
        };
    }

    /// With the imaginary part negated.
    public Complex conjugate() {
        return new Complex(re, -im);
    }

    /// The modulus.
    public double abs() {
        return Math.hypot(re, im);
    }

    /// The squared modulus.
    public double absSquared() {
        return re * re + im * im;
    }

    /// As an expression would hold it, to full precision.
    @Override
    public String toString() {
        if (im == 0) {
            return Double.toString(re);
        }
        return re == 0 ? im + "j" : "(" + re + (im < 0 ? "" : "+") + im + "j)";
    }
}
