package org.qrc4j.machine;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;

/// A machine at work. Close it; any thread may do so, more than once. Threads that share one take turns.
///
/// ```java
/// try (var run = new Run(Machine.of(Reservoir.STANDARD, design, seed, Measurement.EXACT))) {
///     Matrix features = run.skip(washout).run(inputs);
/// }
/// ```
public final class Run implements AutoCloseable {
    /// The inputs that a machine is given at once.
    private static final int BATCH = 32;

    private final Machine machine;
    private final Machine.Instance instance;
    private final Rng noise;
    private final int channels;
    private final int features;

    /// The columns of the last feature row that are fed back.
    private double[] previous;

    private boolean closed;

    /// Right to 1e-10 over 10,000 inputs, on all cores, with any shot noise from the seed 0.
    public Run(Machine machine) {
        this(machine, Accuracy.STANDARD, Runtime.getRuntime().availableProcessors());
    }

    /// With any shot noise from the seed 0.
    @Internal
    public Run(Machine machine, Accuracy accuracy, int threads) {
        this(machine, accuracy, threads, Rng.of(0));
    }

    /// At the machine's initial state.
    ///
    /// @param threads how many may share a large state; the results are the same for any number
    /// @param noise gives the shot noise of all its steps
    public Run(Machine machine, Accuracy accuracy, int threads, Rng noise) {
        this(machine, machine.start(accuracy, threads), noise);
    }

    private Run(Machine machine, Machine.Instance instance, Rng noise) {
        this.machine = machine;
        this.instance = instance;
        this.noise = noise;
        channels = machine.channels();
        features = machine.features();
        previous = new double[machine.fedBack()];
    }

    /// The machine that it runs.
    public Machine machine() {
        return machine;
    }

    /// Takes one input, a number in [0, 1] per channel, and returns its feature row.
    public double[] step(double... input) {
        return step(noise, input);
    }

    /// The same with the shot noise of this step from `g`.
    public synchronized double[] step(Rng g, double[] input) {
        requireOpen();
        if (input.length != channels) {
            throw new InputException(
                    "an input must have " + channels + " numbers, one per channel, but has " + input.length);
        }
        double[] row = instance.step(input, previous, g);
        if (previous.length > 0) {
            previous = Trajectory.forFeedback(row, previous.length);
        }
        return row;
    }

    /// Takes `inputs`, a row per step and a column per channel, and returns a feature row for each.
    public Matrix run(Matrix inputs) {
        Deque<double[]> ready = new ArrayDeque<>();
        return Matrix.ofRows(inputs.rows(), features, k -> {
            if (ready.isEmpty()) {
                batch(inputs, k, ready::add);
            }
            return ready.remove();
        });
    }

    /// Takes such inputs and keeps no features, as in a washout.
    public Run skip(Matrix inputs) {
        for (int k = 0; k < inputs.rows(); k += BATCH) {
            batch(inputs, k, null);
        }
        return this;
    }

    private synchronized void batch(Matrix inputs, int first, @Nullable Consumer<double[]> rows) {
        requireOpen();
        Matrix some = inputs.rows(first, Math.min(inputs.rows(), first + BATCH));
        if (previous.length == 0 && some.columns() == channels) {
            instance.steps(some, noise, rows);
            return;
        }
        for (int k = 0; k < some.rows(); k++) {
            double[] row = step(some.row(k));
            if (rows != null) {
                rows.accept(row);
            }
        }
    }

    /// Goes back to the machine's initial state. The shot noise goes on from where it is.
    public synchronized Run restart() {
        requireOpen();
        instance.restart();
        previous = new double[previous.length];
        return this;
    }

    /// All that it remembers: the features that are fed back, and then the 4^N Pauli expectation values of each quantum
    /// state (its amplitudes beyond 13 qubits) or the numbers of a classical one. The generator of the noise is no
    /// part of it.
    public synchronized double[] save() {
        requireOpen();
        return Vectors.joined(List.of(previous, instance.save()));
    }

    /// Goes on from what [#save] gave for the same machine.
    public synchronized Run restore(double[] saved) {
        requireOpen();
        Require.that(
                saved.length == previous.length + machine.stateSize(),
                "the length of a saved state",
                Long.toString(previous.length + machine.stateSize()),
                saved.length);
        instance.restore(DoubleBuffer.wrap(saved).position(previous.length));
        previous = Arrays.copyOf(saved, previous.length);
        return this;
    }

    /// All that a run of a quantum machine remembers, in the form in which it holds it.
    ///
    /// @param states one for each ensemble of each copy
    @Internal
    public record QuantumMemory(List<State> states, List<Double> fedBack) implements Serializable {}

    @Internal
    public synchronized QuantumMemory memory() {
        requireOpen();
        return new QuantumMemory(
                instance.states(), Arrays.stream(previous).boxed().toList());
    }

    @Internal
    public synchronized Run resume(QuantumMemory memory) {
        requireOpen();
        instance.resume(memory.states);
        previous = memory.fedBack.stream().mapToDouble(Double::doubleValue).toArray();
        return this;
    }

    /// A further run that lives until this one closes, and remembers something very different. A loop of feedback can
    /// remember what the state has forgotten, so its features differ too.
    @Internal
    public synchronized Run distant(int which, Supplier<Rng> stream) {
        requireOpen();
        var other = new Run(machine, instance.distant(which, stream), noise);
        Rng g = stream.get();
        Arrays.setAll(other.previous, _ -> g.uniform(-which, 1));
        return other;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this run has been closed");
        }
    }

    /// Frees its memory, once any step that is under way has ended.
    @Override
    public synchronized void close() {
        closed = true;
        instance.close();
    }
}
