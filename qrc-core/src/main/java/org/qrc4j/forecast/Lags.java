package org.qrc4j.forecast;

import java.util.Arrays;

/// Autoregression: the latest `count` rows, and if `quadratic` the products of all their pairs.
record Lags(int count, boolean quadratic) implements Machine {
    @Override
    public int features(int columns) {
        int n = count * columns;
        return quadratic ? n * (n + 3) / 2 : n;
    }

    @Override
    public Run start(int columns) {
        double[] latest = new double[count * columns];
        return new Run() {
            @Override
            public double[] step(double[] inputs, long row) {
                if (count == 0) {
                    return latest;
                }
                System.arraycopy(latest, 0, latest, columns, latest.length - columns);
                for (int c = 0; c < columns; c++) {
                    // One outlier would otherwise enter squared.
                    latest[c] = 2 * (quadratic ? Scaling.bounded(inputs[c]) : inputs[c]) - 1;
                }
                double[] features = Arrays.copyOf(latest, features(columns));
                int next = latest.length;
                for (int i = 0; quadratic && i < latest.length; i++) {
                    for (int j = 0; j <= i; j++) {
                        features[next++] = latest[i] * latest[j];
                    }
                }
                return features;
            }

            @Override
            public double[] state() {
                return latest.clone();
            }

            @Override
            public void restore(double[] state) {
                System.arraycopy(state, 0, latest, 0, latest.length);
            }
        };
    }
}
