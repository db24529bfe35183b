package org.qrc4j.machine;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.ThreadTeam;
import org.qrc4j.random.Rng;

/// An [EpisodicMachine] at work. Its samples are independent, so each thread takes some on a run of its own.
final class SampleRuns implements Machine.Instance {
    private final Machine inner;
    private final Episode episode;
    private final Supplier<Run> opener;
    /// The runs that no thread is using.
    private final Queue<Run> idle = new ConcurrentLinkedQueue<>();
    private final ThreadTeam team;
    private final double[] initial;
    private final int[] channels;

    SampleRuns(EpisodicMachine machine, Accuracy accuracy, int runs, int threadsEach) {
        inner = machine.inner();
        episode = machine.episode();
        opener = () -> new Run(inner, accuracy, threadsEach);
        idle.add(opener.get());
        initial = episode.stateQubits() > 0 ? idle.element().save() : new double[0];
        channels = IntStream.range(0, inner.channels())
                .map(c -> c % Math.max(1, episode.channels()))
                .toArray();
        team = new ThreadTeam(runs);
    }

    @Override
    public double[] step(double[] sample, double[] previous, Rng noise) {
        Run run = Objects.requireNonNullElseGet(idle.poll(), opener);
        try {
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
        } finally {
            idle.add(run);
        }
    }

    @Override
    public void steps(Matrix samples, Rng noise, @Nullable Consumer<double[]> rows) {
        double[][] found = new double[samples.rows()][];
        Runnable meter = Meter.current();
        team.forEach(
                found.length, k -> found[k] = Meter.during(meter, () -> step(samples.row(k), new double[0], noise)));
        if (rows != null) {
            Arrays.stream(found).forEach(rows);
        }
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
    public Machine.Instance distant(int which, Supplier<Rng> stream) {
        return this;
    }

    @Override
    public void close() {
        team.close();
        idle.forEach(Run::close);
    }
}
