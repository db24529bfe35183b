package org.qrc4j.task;

import org.qrc4j.Require;

/// Short-term memory: recall the input u_{k−τ}.

public record Memory(int delays) implements DelayTask {
    public static final Memory STM = new Memory(20);

    public Memory {
        Require.between("delays", delays, 1, MAX_DELAYS);
    }

    @Override
    public String name() {
        return "stm";
    }

    @Override
    public String title() {
        return "Memory capacity";
    }

    @Override
    public double target(double[] u, int k, int delay) {
        return u[k - delay];
    }
}
