package org.qrc4j.engine;

import java.util.Arrays;
import java.util.List;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Model;

/// A model's generator 𝓛_s at one fixed input, as a linear map on any vector of 4^N Pauli components.
/// Resets and readings are no part of it. Close it, and use it from one thread.
public final class Liouvillian implements AutoCloseable {
    private final Simulator simulator;
    private final double[] input;
    private final long source;
    private final long target;

    /// @param s the input on every channel
    /// @param time how far [#evolve] goes
    public Liouvillian(Model model, double s, double time, int threads) {
        input = new double[model.channels()];
        Arrays.fill(input, Require.fraction("an input", s));
        var bare = new Model(
                model.qubits(),
                model.hamiltonian(),
                model.drives(),
                model.jumps(),
                time,
                Encoding.DRIVE,
                1,
                List.of(),
                null);
        simulator = new Simulator(bare, Accuracy.ROUNDING, threads);
        source = simulator.space.newVector();
        target = simulator.space.newVector();
    }

    /// 4^N.
    public int dimension() {
        return simulator.space.layout.components();
    }

    /// v with qubit 0 replaced by the input, as the reset encoding does before each step.
    public double[] reset(double[] v) {
        load(v);
        Kicks.reset(simulator.space, source, input[0]);
        return unload(source);
    }

    /// 𝓛v.
    public double[] apply(double[] v) {
        load(v);
        Generator generator = simulator.propagator.generator();
        generator.set(input, 0, 1);
        generator.apply(source, target, 0);
        return unload(target);
    }

    /// exp(time · 𝓛) v, to rounding if v has about unit length.
    public double[] evolve(double[] v) {
        load(v);
        simulator.propagator.advance(source, input, (_, _, _) -> {}, false);
        return unload(source);
    }

    /// All 16^N entries of 𝓛.
    public Matrix matrix() {
        return Matrix.ofMap(dimension(), this::apply);
    }

    /// All 16^N entries of exp(time · 𝓛).
    public Matrix propagator() {
        return Matrix.ofMap(dimension(), this::evolve);
    }

    /// The products of the generator with a vector that [#evolve] has taken so far.
    public long products() {
        return simulator.products();
    }

    private void load(double[] v) {
        simulator.space.requireOpen();
        Require.that(v.length == dimension(), "a vector's length", "4^N", v.length);
        simulator.space.set(source, i -> Require.finite("a component", v[i]));
    }

    private double[] unload(long vector) {
        double[] v = new double[dimension()];
        Arrays.setAll(v, i -> simulator.space.get(vector, i));
        return v;
    }

    @Override
    public void close() {
        simulator.close();
    }
}
