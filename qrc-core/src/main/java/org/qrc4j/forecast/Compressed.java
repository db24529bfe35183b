package org.qrc4j.forecast;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.Machine;
import org.qrc4j.random.Rng;

/// A machine that takes no input outside [0, 1], or would square one. Such inputs reach it [bounded][Scaling#bounded].
record Compressed(Machine inner) implements Machine {
    @Override
    public int channels() {
        return inner.channels();
    }

    @Override
    public int features() {
        return inner.features();
    }

    @Override
    public List<String> featureNames() {
        return inner.featureNames();
    }

    @Override
    public int fedBack() {
        return inner.fedBack();
    }

    @Override
    public long stateSize() {
        return inner.stateSize();
    }

    @Override
    public double seconds() {
        return inner.seconds();
    }

    @Override
    public double bytes() {
        return inner.bytes();
    }

    @Override
    public Instance start(Accuracy accuracy, int threads) {
        return new Bounding(inner.start(accuracy, threads));
    }

    private record Bounding(Instance instance) implements Instance {
        @Override
        public double[] step(double[] input, double[] previous, Rng noise) {
            double[] bounded = new double[input.length];
            Arrays.setAll(bounded, c -> Scaling.bounded(input[c]));
            return instance.step(bounded, previous, noise);
        }

        @Override
        public void restart() {
            instance.restart();
        }

        @Override
        public double[] save() {
            return instance.save();
        }

        @Override
        public void restore(DoubleBuffer saved) {
            instance.restore(saved);
        }

        @Override
        public Instance distant(int which, Supplier<Rng> stream) {
            return new Bounding(instance.distant(which, stream));
        }

        @Override
        public void close() {
            instance.close();
        }
    }
}
