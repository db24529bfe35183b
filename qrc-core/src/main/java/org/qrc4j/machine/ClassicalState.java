package org.qrc4j.machine;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import org.qrc4j.Meter;
import org.qrc4j.random.Rng;

/// The instance of a machine that remembers a list of numbers, which start at 0.
final class ClassicalState implements Machine.Instance {
    /// Changes the state for one input, and returns the features.
    interface Update {
        double[] apply(double[] state, double[] input);
    }

    private final double[] state;
    private final Update update;

    ClassicalState(int size, Update update) {
        state = new double[size];
        this.update = update;
    }

    @Override
    public double[] step(double[] input, double[] previous, Rng noise) {
        Meter.tick();
        Meter.requireGoingOn();
        return update.apply(state, input);
    }

    @Override
    public void restart() {
        Arrays.fill(state, 0);
    }

    @Override
    public double[] save() {
        return state.clone();
    }

    @Override
    public void restore(DoubleBuffer saved) {
        saved.get(state);
    }

    @Override
    public Machine.Instance distant(int which, Supplier<Rng> stream) {
        var other = new ClassicalState(state.length, update);
        Rng g = stream.get();
        Arrays.setAll(other.state, _ -> (1 - 2 * which) * g.uniform(-1, 1));
        return other;
    }
}
