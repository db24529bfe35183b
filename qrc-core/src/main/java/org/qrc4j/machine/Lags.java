package org.qrc4j.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.engine.Accuracy;

/// Autoregression: 2s − 1 for the latest `count` inputs, and if `quadratic` the products of all their pairs.
public record Lags(int count, int channels, boolean quadratic) implements Machine {
    /// The design `linear`.
    public static final BaselineKind BASELINE = new BaselineKind(
            "linear",
            List.of(),
            (features, channels, _, _) -> new Lags(Math.max(1, features / channels), channels, false));

    @Override
    public int features() {
        int n = count * channels;
        return quadratic ? n * (n + 3) / 2 : n;
    }

    /// `s0-2` is channel 0, two inputs before the latest.
    @Override
    public List<String> featureNames() {
        List<String> names = new ArrayList<>();
        IntStream.range(0, count * channels).forEach(i -> names.add("s" + i % channels + "-" + i / channels));
        for (int i = 0; quadratic && i < count * channels; i++) {
            for (int j = 0; j <= i; j++) {
                names.add(names.get(i) + "*" + names.get(j));
            }
        }
        return names;
    }

    @Override
    public long stateSize() {
        return (long) count * channels;
    }

    @Override
    public Instance start(Accuracy accuracy, int threads) {
        return new ClassicalState(count * channels, (latest, input) -> {
            if (count > 0) {
                System.arraycopy(latest, 0, latest, channels, latest.length - channels);
                for (int c = 0; c < channels; c++) {
                    latest[c] = 2 * input[c] - 1;
                }
            }
            double[] features = Arrays.copyOf(latest, features());
            int next = latest.length;
            for (int i = 0; quadratic && i < latest.length; i++) {
                for (int j = 0; j <= i; j++) {
                    features[next++] = latest[i] * latest[j];
                }
            }
            return features;
        });
    }
}
