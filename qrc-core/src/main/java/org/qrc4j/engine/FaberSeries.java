package org.qrc4j.engine;

/// exp(t z) = Σ_k a_k(t) F_k(z) in the Faber polynomials of an ellipse that passes through 0:
///
/// ```text
/// F_0 = 1,   F_1 = x,   F_2 = x F_1 − 2q,   F_{k+1} = x F_k − q F_{k−1},   x = (z + centre) / radius
/// ```
///
/// These are Chebyshev polynomials along the real axis if q > 0 and the imaginary one if q < 0. The
/// a_k are Bessel functions, which fall faster than exponentially, so the series converges for any z.
public final class FaberSeries {
    /// The ellipse has its centre at −`centre`, which is also its real half-axis.
    public final double centre;

    public final double radius;
    public final double time;

    private final double q;

    /// a_k at the full time.
    private final double[] weights;
    /// The largest |a_j| with j ≥ k.
    private final double[] envelope;

    private final double[] partialSums;

    /// @param real the half-axis along the real line
    /// @param imaginary the other half-axis
    public FaberSeries(double real, double imaginary, double time) {
        centre = real;
        radius = (real + imaginary) / 2;
        q = (real - imaginary) / (real + imaginary);
        this.time = time;
        double size = 2 * radius * time;
        weights = bessel(time, (int) (size + 16 * Math.cbrt(size)) + 40);
        partialSums = sumsAtZero(weights);
        envelope = new double[weights.length];
        for (int k = weights.length - 2; k >= 0; k--) {
            envelope[k] = Math.max(Math.abs(weights[k]), envelope[k + 1]);
        }
    }

    /// The highest order that may be used.
    public int order() {
        return weights.length - 10;
    }

    public double weight(int k) {
        return weights[k];
    }

    /// The factor on F_{k−2} in F_k.
    public double kept(int k) {
        return k == 1 ? 0 : k == 2 ? -2 * q : -q;
    }

    /// The a_k at an earlier time.
    public double[] weightsAt(double t) {
        return t == time ? weights : bessel(t, weights.length);
    }

    /// The integrals of the a_k over the full time, by dividing exp(time · z) − 1 by z.
    public double[] integrals() {
        double[] w = new double[weights.length];
        for (int k = weights.length - 2; k > 0; k--) {
            w[k - 1] = (weights[k] + centre * w[k]) / radius - q * w[k + 1];
        }
        return w;
    }

    /// The sum up to order k at z = 0.
    public double atZero(int k) {
        return partialSums[k];
    }

    /// F_k(0) = 1 + q^k, except that F_0 = 1.
    private double[] sumsAtZero(double[] a) {
        double[] sums = new double[a.length];
        sums[0] = a[0];
        double power = 1;
        for (int k = 1; k < a.length; k++) {
            power *= q;
            sums[k] = sums[k - 1] + a[k] * (1 + power);
        }
        return sums;
    }

    /// The size of all terms after order k, if the polynomials have reached `norm` and go on growing by
    /// `growth` per order. Bessel functions fall ever faster, so a geometric series bounds them.
    public double tail(int k, double norm, double growth) {
        if (envelope[k + 1] == 0) {
            return 0;
        }
        double ratio = growth * envelope[k + 2] / envelope[k + 1];
        return ratio < 1 ? norm * growth * envelope[k + 1] / (1 - ratio) : Double.POSITIVE_INFINITY;
    }

    /// Miller's method: run k a_k = t·radius·(a_{k−1} − q a_{k+1}) downwards, then scale to exp(0) = 1.
    private double[] bessel(double t, int count) {
        double[] a = new double[count];
        a[count - 2] = 1;
        for (int k = count - 2; k > 0; k--) {
            a[k - 1] = k * a[k] / (t * radius) + q * a[k + 1];
            if (Math.abs(a[k - 1]) > 1e100) {
                for (int j = k - 1; j < count; j++) {
                    a[j] *= 1e-100;
                }
            }
        }
        double total = sumsAtZero(a)[count - 1];
        for (int k = 0; k < count; k++) {
            a[k] /= total;
        }
        return a;
    }
}
