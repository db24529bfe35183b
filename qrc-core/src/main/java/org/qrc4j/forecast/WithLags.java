package org.qrc4j.forecast;

import java.util.Arrays;

/// A machine whose features are followed by the latest `lags` rows, so that it need only add what is not linear.
record WithLags(Machine machine, int lags) implements Machine {
    @Override
    public int features(int columns) {
        return machine.features(columns) + lags * columns;
    }

    @Override
    public Machine rough() {
        return new WithLags(machine.rough(), lags);
    }

    @Override
    public Run start(int columns) {
        Run first = machine.start(columns);
        Run second = new Lags(lags, false).start(columns);
        return new Run() {
            @Override
            public double[] step(double[] inputs, long row) {
                return joined(first.step(inputs, row), second.step(inputs, row));
            }

            @Override
            public double[] state() {
                return joined(first.state(), second.state());
            }

            @Override
            public void restore(double[] state) {
                int cut = state.length - lags * columns;
                first.restore(Arrays.copyOf(state, cut));
                second.restore(Arrays.copyOfRange(state, cut, state.length));
            }

            @Override
            public void close() {
                first.close();
            }
        };
    }

    private static double[] joined(double[] first, double[] second) {
        double[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
