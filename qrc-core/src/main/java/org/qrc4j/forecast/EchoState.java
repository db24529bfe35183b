package org.qrc4j.forecast;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.random.Rng;

/// Jaeger's echo state network: x ← (1 − leak) x + leak · tanh(W x + gain · V u + b), with ten random links per unit.
///
/// @param radius about the spectral radius of W, by the circular law
record EchoState(int size, double radius, double gain, double leak, long seed) implements Machine {
    private static final int LINKS = 10;
    private static final long STREAM = 0x65736eL;

    @Override
    public int features(int columns) {
        return size;
    }

    @Override
    public Run start(int columns) {
        Rng g = Rng.of(STREAM, seed);
        int[] sources =
                IntStream.range(0, size * LINKS).map(_ -> (int) g.integer(size)).toArray();
        double[] links = Vectors.times(g.normals(sources.length), radius / Math.sqrt(LINKS));
        double[] entries = DoubleStream.generate(() -> gain * g.uniform(-1, 1))
                .limit((long) size * columns)
                .toArray();
        double[] biases =
                DoubleStream.generate(() -> g.uniform(-0.5, 0.5)).limit(size).toArray();
        return new Run() {
            private double[] x = new double[size];

            @Override
            public double[] step(double[] inputs, long row) {
                double[] next = new double[size];
                for (int i = 0; i < size; i++) {
                    double sum = biases[i];
                    for (int c = 0; c < columns; c++) {
                        sum += entries[i * columns + c] * (2 * inputs[c] - 1);
                    }
                    for (int k = i * LINKS; k < (i + 1) * LINKS; k++) {
                        sum += links[k] * x[sources[k]];
                    }
                    next[i] = (1 - leak) * x[i] + leak * Math.tanh(sum);
                }
                x = next;
                return next.clone();
            }

            @Override
            public double[] state() {
                return x.clone();
            }

            @Override
            public void restore(double[] state) {
                x = state.clone();
            }
        };
    }
}
