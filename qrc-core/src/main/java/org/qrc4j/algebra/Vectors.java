package org.qrc4j.algebra;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Arithmetic on plain arrays of equal length.
public final class Vectors {
    private Vectors() {}

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    public static double mean(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum / values.length;
    }

    /// The values minus their mean. Equal values give exact zeros.
    public static double[] centred(double[] values) {
        double[] shifted = minus(values, values[0]);
        return minus(shifted, mean(shifted));
    }

    /// The population variance.
    public static double variance(double[] values) {
        double[] centred = centred(values);
        return dot(centred, centred) / values.length;
    }

    public static double[] minus(double[] a, double[] b) {
        double[] difference = a.clone();
        addTo(difference, -1, b);
        return difference;
    }

    private static double[] minus(double[] values, double shift) {
        double[] shifted = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            shifted[i] = values[i] - shift;
        }
        return shifted;
    }

    public static double[] times(double[] values, double factor) {
        double[] scaled = new double[values.length];
        addTo(scaled, factor, values);
        return scaled;
    }

    /// The largest difference between corresponding entries.
    public static double distance(double[] a, double[] b) {
        double largest = 0;
        for (int i = 0; i < a.length; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }

    /// The Walsh–Hadamard transform, in place: `v[i] ← Σ_j (−1)^|i & j| v[j]`. The length is a power of two.
    public static void walshHadamard(double[] v) {
        for (int half = 1; half < v.length; half *= 2) {
            for (int start = 0; start < v.length; start += 2 * half) {
                for (int i = start; i < start + half; i++) {
                    double a = v[i];
                    double b = v[i + half];
                    v[i] = a + b;
                    v[i + half] = a - b;
                }
            }
        }
    }

    /// v ← v + factor · other.
    public static void addTo(double[] v, double factor, double[] other) {
        for (int i = 0; i < v.length; i++) {
            v[i] += factor * other[i];
        }
    }

    /// The arrays one after another.
    public static double[] joined(List<double[]> parts) {
        var all = DoubleBuffer.allocate(
                parts.stream().mapToInt(part -> part.length).reduce(0, Math::addExact));
        parts.forEach(all::put);
        return all.array();
    }

    public static double[] filled(int length, double value) {
        double[] values = new double[length];
        Arrays.fill(values, value);
        return values;
    }

    /// The place of the largest entry, or of the first of those.
    public static int largest(double[] values) {
        return IntStream.range(0, values.length)
                .reduce((a, b) -> values[b] > values[a] ? b : a)
                .orElseThrow();
    }
}
