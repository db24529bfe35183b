package org.qrc4j.engine;

import java.util.function.Supplier;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;

/// A model, compiled and ready to run. It holds memory outside the heap, so close it. Threads that share one take
/// turns.
///
/// ```java
/// try (var simulator = new Simulator(model)) {
///     double[] features = simulator.start(State.ground(model.qubits())).step(0.3);
/// }
/// ```
public final class Simulator implements AutoCloseable {
    @Internal
    public static final int MAX_THREADS = 4096;

    final StepCheck check;
    private final Model model;
    private final Backend.Compiled compiled;
    private boolean closed;

    /// Right to 1e-10 over 10,000 inputs, on all cores.
    public Simulator(Model model) {
        this(model, Accuracy.STANDARD, Runtime.getRuntime().availableProcessors());
    }

    /// On the cheapest back end. Up to `threads` share a large state, and the results are the same for any number.
    public Simulator(Model model, Accuracy accuracy, int threads) {
        this(model, accuracy, threads, Backends.cheapest(model));
    }

    public Simulator(Model model, Accuracy accuracy, int threads, Backend backend) {
        Require.between("threads", threads, 1, MAX_THREADS);
        this.model = model;
        check = new StepCheck(model);
        compiled = backend.compile(model, accuracy, threads);
    }

    /// The model that it runs.
    public Model model() {
        return model;
    }

    /// A further trajectory from `state`, whose memory is held until this simulator closes.
    public Trajectory start(State state) {
        return new Trajectory(this, use(compiled::newState)).restart(state);
    }

    /// A back end checks no address, so nothing may reach it while it closes or afterwards.
    synchronized <T> T use(Supplier<T> action) {
        if (closed) {
            throw new IllegalStateException("this simulation has been closed");
        }
        return action.get();
    }

    /// The multiply-adds so far.
    @Internal
    public long multiplyAdds() {
        return use(compiled::multiplyAdds);
    }

    /// Frees its memory, once any step that is under way has ended. Any thread may call it, more than once.
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            compiled.close();
        }
    }
}
