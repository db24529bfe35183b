package org.qrc4j.machine;

import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Heap;
import org.qrc4j.algebra.Matrix;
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
        // Shot noise is drawn in order. A large state is better shared than held once for each thread.
        boolean apart = inner.withoutShots().equals(inner)
                && bytes() * Math.max(threads, Runtime.getRuntime().availableProcessors()) <= Heap.available();
        return apart ? new SampleRuns(this, accuracy, threads, 1) : new SampleRuns(this, accuracy, 1, threads);
    }
}
