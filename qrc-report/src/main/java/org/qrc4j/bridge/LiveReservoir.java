package org.qrc4j.bridge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Heap;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Progress;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Trial;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;

/// One reservoir that keeps its state from call to call. It is compiled when it first runs.
public final class LiveReservoir implements AutoCloseable {
    /// The length of a run is not known, so each step keeps to what rounding may add.
    private static final Accuracy ACCURACY = Accuracy.over(40_000);
    private static final int ROWS_PER_REPORT = 256;
    /// A step that may take longer goes to a thread of its own, so that it can be stopped.
    private static final double BRIEF_SECONDS = 0.02;

    /// All that it remembers. Without a `memory`, it is at its initial state.
    private record Kept(Run.@Nullable QuantumMemory memory, Rng noise) implements Serializable {}

    private final QuantumMachine machine;
    private final InputRange range;
    private final int channels;
    private final int threads;

    /// What a run that is not yet compiled starts from; null for the initial state.
    private Run.@Nullable QuantumMemory start;

    private Rng noise;
    private @Nullable Run run;

    /// @param threads 0 for all cores
    public LiveReservoir(ExperimentFile file, int threads) {
        Setup setup = file.single("a reservoir");
        long seed = file.experiment().seeds().getFirst();
        Design design = setup.requireDesign(setup.labels().getFirst(), seed);
        this.threads = Workflows.threads(threads);
        var trial = new Trial(seed, this.threads);
        if (!(trial.machine(setup, design) instanceof QuantumMachine quantum)) {
            throw new InputException(
                    design.name() + " is a classical baseline, which only compare takes; choose a design with qubits");
        }
        machine = quantum;
        channels = machine.channels();
        range = setup.reservoir().inputRange();
        noise = trial.noise(setup, design);
    }

    public int qubits() {
        return machine.model().qubits();
    }

    public int channels() {
        return channels;
    }

    public List<String> featureNames() {
        return machine.featureNames();
    }

    /// Whether a step ends too soon to need stopping.
    public boolean isBrief() {
        return machine.seconds() < BRIEF_SECONDS;
    }

    private Run run() {
        if (run == null) {
            run = new Run(machine, ACCURACY, threads, noise);
            Optional.ofNullable(start).ifPresent(run::resume);
        }
        return run;
    }

    /// The inputs of so many `leading` dimensions on [0, 1], with a row per step. One channel needs no dimension.
    private Matrix inputs(double[] values, long[] shape, List<String> leading) {
        int dimensions = leading.size();
        Require.that(
                shape.length == dimensions + 1
                        ? shape[dimensions] == channels
                        : shape.length == dimensions && channels == 1,
                "the shape",
                Stream.concat(leading.stream(), Stream.of(Integer.toString(channels)))
                                .collect(Collectors.joining(", ", "(", ")"))
                        + ", since the reservoir has " + channels
                        + (channels == 1 ? " input channel" : " input channels"),
                Matrices.shape(shape));
        Heap.require(2.0 * Double.BYTES * values.length / channels * machine.features());
        Require.between("inputs x features", (long) values.length / channels * machine.features(), 0, 2_000_000_000);
        return Matrix.of(values.length / channels, channels, (k, c) -> {
            try {
                return unit(values[k * channels + c]);
            } catch (InputException e) {
                throw e.at(dimensions == 2 ? "sample " + k / shape[1] + ", step " + k % shape[1] : "step " + k);
            }
        });
    }

    private double unit(double s) {
        return range.toUnit(s, () -> Double.toString(s));
    }

    /// Takes one input, on the calling thread.
    public synchronized double[] step(double[] input) {
        return run().step(Arrays.stream(input).map(this::unit).toArray());
    }

    /// Gives the features of steps × channels `values`, row by row. If it fails or is stopped, the state is as before.
    public BackgroundCall run(double[] values, long[] shape) {
        return new BackgroundCall(progress -> {
            Matrix inputs = inputs(values, shape, List.of("steps"));
            synchronized (this) {
                Kept before = kept();
                try {
                    return features(run(), inputs, progress);
                } catch (RuntimeException e) {
                    goBackTo(before);
                    throw e;
                }
            }
        });
    }

    /// The same for samples × steps × channels, each from the initial state.
    public BackgroundCall batch(double[] values, long[] shape) {
        return new BackgroundCall(progress -> {
            Matrix inputs = inputs(values, shape, List.of("samples", "steps"));
            if (inputs.rows() == 0) {
                return new double[0];
            }
            synchronized (this) {
                var episode = new Episode((int) shape[1], channels, 0, false);
                try (var samples = new Run(episode.of(machine), Accuracy.over(episode.steps()), threads, noise)) {
                    return features(samples, inputs.reshaped((int) shape[0]), progress);
                }
            }
        });
    }

    private static double[] features(Run run, Matrix inputs, Progress progress) {
        var all = DoubleBuffer.allocate(inputs.rows() * run.machine().features());
        // Whole batches of a run, and some hundred reports at least.
        int some = Math.clamp(inputs.rows() / 100 / 32 * 32L, 32, ROWS_PER_REPORT);
        for (int first = 0; first < inputs.rows(); first += some) {
            progress.update("simulating", first, inputs.rows());
            Matrix rows = run.run(inputs.rows(first, Math.min(inputs.rows(), first + some)));
            IntStream.range(0, rows.rows()).forEach(k -> all.put(rows.row(k)));
        }
        return all.array();
    }

    private Kept kept() {
        return new Kept(run == null ? start : run.memory(), noise.copy());
    }

    private void goBackTo(Kept kept) {
        close();
        start = kept.memory;
        noise = kept.noise.copy();
    }

    /// Goes back to the initial state. The shot noise goes on from where it is.
    public synchronized void reset() {
        start = null;
        if (run != null) {
            run.restart();
        }
    }

    private Run.QuantumMemory memory() {
        return Objects.requireNonNullElseGet(
                kept().memory,
                () -> new Run.QuantumMemory(
                        machine.ensembles().stream()
                                .map(QuantumMachine.Copy::start)
                                .toList(),
                        Collections.nCopies(machine.fedBack(), 0.0)));
    }

    /// Each density matrix in turn, or each ket where those would be too large.
    public synchronized double[][] states() {
        return memory().states().stream()
                .map(state -> Matrices.flat(
                        state.qubits() > Model.MAX_QUBITS ? state.ket().orElseThrow() : state.densityMatrix()))
                .toArray(double[][]::new);
    }

    /// Takes a ket or a density matrix for all its states, or one density matrix for each.
    public synchronized void setStates(double[] values, long[] shape) {
        Run.QuantumMemory memory = memory();
        int count = memory.states().size();
        long d = 1L << qubits();
        Require.that(
                Stream.of(new long[] {d}, new long[] {d, 1}, new long[] {d, d}, new long[] {count, d, d})
                        .anyMatch(allowed -> Arrays.equals(allowed, shape)),
                "the shape",
                "(" + d + ",) for a ket or (" + d + ", " + d + ") for a density matrix",
                Matrices.shape(shape));
        int columns = shape.length == 1 ? 1 : (int) shape[shape.length - 1];
        var changed = new Run.QuantumMemory(
                IntStream.range(0, count)
                        .mapToObj(k -> Matrices.state(
                                values, shape.length == 3 ? k * (values.length / count) : 0, (int) d, columns))
                        .toList(),
                memory.fedBack());
        start = changed;
        if (run != null) {
            run.resume(changed);
        }
    }

    /// The matrix of each jump times the root of its rate, for an input at the low end of the range.
    public double[][] jumps() {
        Model.requireMixed(qubits(), "a dense matrix");
        Variables lowest = Variables.all(0);
        return machine.model().jumps().stream()
                .map(jump -> jump.operator()
                        .at(lowest)
                        .times(Math.sqrt(jump.rate().formula().at(lowest))))
                .map(operator -> Matrices.flat(PauliBasis.matrix(operator, qubits())))
                .toArray(double[][]::new);
    }

    /// Its state and that of its noise, for [#load] of the same version.
    public synchronized byte[] save() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(kept());
        }
        return bytes.toByteArray();
    }

    public synchronized void load(byte[] saved) throws IOException, ClassNotFoundException {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(saved))) {
            goBackTo((Kept) in.readObject());
        }
    }

    /// Frees the memory outside the heap.
    @Override
    public synchronized void close() {
        if (run != null) {
            run.close();
            run = null;
        }
    }
}
