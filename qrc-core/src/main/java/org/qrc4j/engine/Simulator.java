package org.qrc4j.engine;

import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;

/// A model, compiled and ready to run. It holds memory outside the heap: close it, and use it from one thread.
///
/// ```java
/// try (var simulator = new Simulator(model)) {
///     double[] features = simulator.start(State.ground(model.qubits())).step(0.3);
/// }
/// ```

public final class Simulator implements AutoCloseable {
    public static final int MAX_THREADS = 4096;

    final Model model;
    final Space space;
    final Propagator propagator;
    /// A reading that disturbs the state ends a stretch of evolution; otherwise one stretch has all the nodes.
    final int stretches;

    /// At the standard accuracy, on all cores.
    public Simulator(Model model) {
        this(model, Accuracy.STANDARD, Runtime.getRuntime().availableProcessors());
    }

    /// @param threads how many may share a large state; the results are the same for any number
    public Simulator(Model model, Accuracy accuracy, int threads) {
        Require.between("threads", threads, 1, MAX_THREADS);
        this.model = model;
        stretches = model.backaction() == null ? 1 : model.virtualNodes();
        space = new Space(model.qubits(), threads);
        try {
            propagator =
                    new Propagator(model, model.dt() / stretches, model.virtualNodes() / stretches, accuracy, space);
        } catch (RuntimeException | Error e) {
            space.close();
            throw e;
        }
    }

    /// One feature row per row of `inputs`, on all cores.
    public static Matrix features(Model model, State start, Matrix inputs) {
        try (var simulator = new Simulator(
                model,
                Accuracy.STANDARD.and(Accuracy.over(inputs.rows())),
                Runtime.getRuntime().availableProcessors())) {
            return simulator.start(start).run(inputs);
        }
    }

    /// The width of the vectors that the kernel works on.
    public static int vectorBits() {
        return Kernel.LANES * Double.SIZE;
    }

    public Model model() {
        return model;
    }

    /// A further trajectory, whose memory is held until this simulator closes.
    public Trajectory start(State state) {
        space.requireOpen();
        return new Trajectory(this).restart(state);
    }

    /// The multiply-adds that the generator has cost so far.
    public long multiplyAdds() {
        return propagator.products() * propagator.generator().multiplyAdds();
    }

    /// The products of the generator with a vector, so far.
    public long products() {
        return propagator.products();
    }

    @Override
    public void close() {
        space.close();
    }
}
