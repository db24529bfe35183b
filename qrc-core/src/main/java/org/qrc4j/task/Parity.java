package org.qrc4j.task;

import org.qrc4j.Require;
import org.qrc4j.random.Rng;

/// The parity of the τ bits before the current one.
public record Parity(int delays) implements DelayTask {
    public static final Parity STANDARD = new Parity(7);

    public Parity {
        Require.between("delays", delays, 1, MAX_DELAYS);
    }

    @Override
    public String name() {
        return "parity";
    }

    @Override
    public String title() {
        return "Parity capacity";
    }

    @Override
    public int virtualNodes() {
        return 15;
    }

    @Override
    public double input(Rng g) {
        return (double) g.integer(2);
    }

    @Override
    public double target(double[] u, int k, int delay) {
        double ones = 0;
        for (int j = k - delay; j < k; j++) {
            ones += u[j];
        }
        return ones % 2;
    }
}
