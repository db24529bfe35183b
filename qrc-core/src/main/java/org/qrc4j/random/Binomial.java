package org.qrc4j.random;

/// Binomial counts by the two methods that NumPy uses, so that equal seeds give equal counts: inversion
/// for a small mean, and otherwise the rejection method BTPE of Kachitvichyanukul and Schmeiser (1988).
final class Binomial {
    private static final double SMALL_MEAN = 30;

    private final long n;
    private final double p;
    private final double q;
    private final double variance;
    private final long mode;

    private Binomial(long n, double p) {
        this.n = n;
        this.p = p;
        q = 1 - p;
        variance = n * p * q;
        mode = (long) (n * p + p);
    }

    static long draw(Rng g, long n, double p) {
        if (n == 0 || p == 0) {
            return 0;
        }
        var rarer = new Binomial(n, Math.min(p, 1 - p));
        long count = n * rarer.p <= SMALL_MEAN ? rarer.invert(g) : rarer.reject(g);
        return p <= 0.5 ? count : n - count;
    }

    private long invert(Rng g) {
        double none = Math.exp(n * Math.log1p(-p));
        long most = (long) Math.min((double) n, n * p + 10 * Math.sqrt(variance + 1));
        while (true) {
            double left = g.uniform();
            double mass = none;
            for (long k = 0; k <= most; k++) {
                if (left <= mass) {
                    return k;
                }
                left -= mass;
                mass = ((n - k) * p * mass) / ((k + 1) * q);
            }
        }
    }

    /// The envelope is a triangle, two parallelograms above it and two exponential tails.
    private long reject(Rng g) {
        double halfWidth = Math.floor(2.195 * Math.sqrt(variance) - 4.6 * q) + 0.5;
        double centre = mode + 0.5;
        double left = centre - halfWidth;
        double right = centre + halfWidth;
        double height = 0.134 + 20.5 / (15.3 + mode);
        double peak = n * p + p;
        double leftRate = tailRate((peak - left) / (peak - left * p));
        double rightRate = tailRate((right - peak) / (right * q));
        double body = halfWidth * (1 + 2 * height);
        double bodyAndLeft = body + height / leftRate;
        double area = bodyAndLeft + height / rightRate;
        while (true) {
            double u = g.uniform() * area;
            double v = g.uniform();
            if (u <= halfWidth) {
                return (long) Math.floor(centre - halfWidth * v + u);
            }
            double x;
            if (u <= body) {
                x = left + (u - halfWidth) / height;
                v = v * height + 1 - Math.abs(mode - x + 0.5) / halfWidth;
            } else if (u <= bodyAndLeft) {
                x = left + Math.log(v) / leftRate;
                v *= (u - body) * leftRate;
            } else {
                x = right - Math.log(v) / rightRate;
                v *= (u - bodyAndLeft) * rightRate;
            }
            if (x >= 0 && x < n + 1.0 && v <= 1 && accepts((long) x, v)) {
                return (long) x;
            }
        }
    }

    private static double tailRate(double a) {
        return a * (1 + a / 2);
    }

    /// Whether v is at most P(k)/P(mode).
    private boolean accepts(long k, double v) {
        double distance = (double) Math.abs(k - mode);
        if (distance <= 20 || distance >= variance / 2 - 1) {
            double odds = p / q;
            double ratio = 1;
            for (long i = Math.min(k, mode) + 1; i <= Math.max(k, mode); i++) {
                ratio *= odds * (n + 1) / i - odds;
            }
            return v <= (k > mode ? ratio : 1 / ratio);
        }
        double log = Math.log(v);
        double gauss = -distance * distance / (2 * variance);
        double slack = (distance / variance) * ((distance * (distance / 3 + 0.625) + 1.0 / 6) / variance + 0.5);
        if (Math.abs(log - gauss) > slack) {
            return log < gauss;
        }
        double a = mode + 1.0;
        double b = n + 1.0 - mode;
        double c = k + 1.0;
        double d = n + 1.0 - k;
        return log
                <= (a - 0.5) * Math.log(a / c)
                        + (b - 0.5) * Math.log(b / d)
                        + (k - mode) * Math.log(d * p / (c * q))
                        + stirling(a)
                        + stirling(b)
                        - stirling(c)
                        - stirling(d);
    }

    /// The remainder of Stirling's formula for ln Γ(x).
    private static double stirling(double x) {
        double square = x * x;
        return (13860 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320;
    }
}
