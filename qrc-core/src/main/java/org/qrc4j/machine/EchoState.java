package org.qrc4j.machine;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.random.Rng;

/// Jaeger's echo state network: x ← (1 − leak) x + leak · tanh(W x + gain · V (2s − 1) + b), with ten random links per
/// unit.
///
/// @param radius about the spectral radius of W, by the circular law
public record EchoState(int features, int channels, double radius, double gain, double leak, long seed)
        implements Machine {
    /// The design `esn`.
    public static final BaselineKind BASELINE = new BaselineKind(
            "esn",
            List.of(
                    new BaselineKind.Tunable("radius", 0.9, List.of(0.3, 0.6, 0.9, 1.2)),
                    new BaselineKind.Tunable("gain", 0.3, List.of(0.1, 0.3, 1.0, 3.0)),
                    new BaselineKind.Tunable("leak", 1, List.of(0.3, 0.6, 1.0))),
            (features, channels, values, seed) ->
                    new EchoState(features, channels, values.get(0), values.get(1), values.get(2), seed));

    private static final int LINKS = 10;
    private static final long STREAM = 0x65736eL;

    public EchoState {
        Require.that(radius >= 0 && radius <= 1e6, "radius", "between 0 and 1e6", radius);
        Require.that(gain > 0 && gain <= 1e6, "gain", "above 0 and at most 1e6", gain);
        Require.fraction("leak", Require.positive("leak", leak));
    }

    @Override
    public List<String> featureNames() {
        return IntStream.range(0, features).mapToObj(i -> "unit" + i).toList();
    }

    @Override
    public long stateSize() {
        return features;
    }

    @Override
    public Instance start(Accuracy accuracy, int threads) {
        Rng g = Rng.of(STREAM, seed);
        int[] sources = IntStream.range(0, features * LINKS)
                .map(_ -> (int) g.integer(features))
                .toArray();
        double[] links = Vectors.times(g.normals(sources.length), radius / Math.sqrt(LINKS));
        double[] entries = DoubleStream.generate(() -> gain * g.uniform(-1, 1))
                .limit((long) features * channels)
                .toArray();
        double[] biases = DoubleStream.generate(() -> g.uniform(-0.5, 0.5))
                .limit(features)
                .toArray();
        return new ClassicalState(features, (x, input) -> {
            double[] next = new double[features];
            for (int i = 0; i < features; i++) {
                double sum = biases[i];
                for (int c = 0; c < channels; c++) {
                    sum += entries[i * channels + c] * (2 * input[c] - 1);
                }
                for (int k = i * LINKS; k < (i + 1) * LINKS; k++) {
                    sum += links[k] * x[sources[k]];
                }
                next[i] = (1 - leak) * x[i] + leak * Math.tanh(sum);
            }
            System.arraycopy(next, 0, x, 0, features);
            return next;
        });
    }
}
