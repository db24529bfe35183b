package org.qrc4j.machine;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.random.Rng;

/// Runs `inner` from its initial state over one sample per step, and so remembers nothing from one to the next.
record EpisodicMachine(Machine inner, Episode episode) implements Machine {
    @Override
    public int channels() {
        return episode.width();
    }

    @Override
    public int features() {
        return (int) Math.min(Integer.MAX_VALUE, (long) episode.joined() * inner.features());
    }

    /// `/1`, `/2`, … give the step.
    @Override
    public List<String> featureNames() {
        List<String> names = inner.featureNames();
        return IntStream.range(episode.steps() - episode.joined(), episode.steps())
                .boxed()
                .flatMap(k -> names.stream().map(name -> name + "/" + (k + 1)))
                .toList();
    }

    @Override
    public long stateSize() {
        return 0;
    }

    @Override
    public double seconds() {
        return episode.steps() * inner.seconds();
    }

    @Override
    public double bytes() {
        return inner.bytes() + 3.0 * Double.BYTES * (double) inner.stateSize();
    }

    @Override
    public Machine withoutShots() {
        return new EpisodicMachine(inner.withoutShots(), episode);
    }

    @Override
    public Machine recorded() {
        return new EpisodicMachine(inner.recorded(), episode);
    }

    @Override
    public Matrix estimate(Matrix recorded, Rng noise) {
        return inner.estimate(recorded.reshaped(recorded.rows() * episode.joined()), noise)
                .reshaped(recorded.rows());
    }

    @Override
    public Instance start(Accuracy accuracy, int threads) {
        var run = new Run(inner, accuracy, threads);
        double[] initial = episode.stateQubits() > 0 ? run.save() : new double[0];
        int[] channels = IntStream.range(0, inner.channels())
                .map(c -> c % Math.max(1, episode.channels()))
                .toArray();
        return new Instance() {
            @Override
            public double[] step(double[] sample, double[] previous, Rng noise) {
                if (episode.stateQubits() > 0 && inner instanceof QuantumMachine quantum) {
                    run.restore(quantum.changeStates(initial, state -> episode.start(sample, state)));
                } else {
                    run.restart();
                }
                Matrix inputs = episode.inputs(sample).columns(channels);
                List<double[]> rows = new ArrayList<>();
                for (int k = 0; k < inputs.rows(); k++) {
                    if (episode.lastOnly()) {
                        rows.clear();
                    }
                    rows.add(run.step(noise, inputs.row(k)));
                }
                return Vectors.joined(rows);
            }

            @Override
            public void restart() {}

            @Override
            public double[] save() {
                return new double[0];
            }

            @Override
            public void restore(DoubleBuffer saved) {}

            @Override
            public Instance distant(int which, Supplier<Rng> stream) {
                return this;
            }

            @Override
            public void close() {
                run.close();
            }
        };
    }
}
