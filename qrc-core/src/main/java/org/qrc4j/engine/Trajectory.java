package org.qrc4j.engine;

import java.util.concurrent.CancellationException;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;

/// A state that advances one input at a time. A step depends on nothing but the state and the input.

public final class Trajectory {
    /// Few enough that no component falls from negligible to subnormal in between, as a rule.
    private static final int STEPS_PER_CLEANING = 64;

    private final Simulator simulator;
    private final Model model;
    private final Space space;
    private final Propagator propagator;
    private final int channels;
    final long vector;
    private long steps;

    Trajectory(Simulator simulator) {
        this.simulator = simulator;
        model = simulator.model;
        space = simulator.space;
        propagator = simulator.propagator;
        channels = model.channels();
        vector = space.newVector();
    }

    /// Continues from another state.
    public Trajectory restart(State state) {
        space.requireOpen();
        Require.that(
                state.qubits() == model.qubits(),
                "the state's number of qubits",
                "the model's, " + model.qubits(),
                state.qubits());
        space.set(vector, state::expectation);
        return this;
    }

    public State state() {
        space.requireOpen();
        return State.of(model.qubits(), index -> space.get(vector, index));
    }

    /// Holds one input, a number in [0, 1] per channel, for dt. Returns the features after it.
    public double[] step(double... input) {
        encode(input);
        int count = model.observables().size();
        int nodes = model.virtualNodes() / simulator.stretches;
        double[] row = new double[model.features()];
        if (propagator.hasFaded(vector)) {
            for (int node = 0; node < model.virtualNodes(); node++) {
                propagator.observe(vector, row, node * count);
            }
            return row;
        }
        for (int stretch = 0; stretch < simulator.stretches; stretch++) {
            propagator.advance(
                    vector,
                    input,
                    (plan, piece, order) -> {
                        for (int node = plan.nodesBefore(piece); node < plan.innerNodesBefore(piece + 1); node++) {
                            System.arraycopy(
                                    propagator.weigh(plan.weights(node, piece), order), 0, row, node * count, count);
                        }
                    },
                    nodes > 1);
            propagator.observe(vector, row, ((stretch + 1) * nodes - 1) * count);
            Kicks.disturb(space, vector, model.backaction());
        }
        return row;
    }

    /// The same step, returning each observable's exact average over its duration.
    public double[] stepAveraged(double... input) {
        encode(input);
        double[] averages = new double[model.observables().size()];
        for (int stretch = 0; stretch < simulator.stretches; stretch++) {
            propagator.advance(
                    vector,
                    input,
                    (plan, _, order) ->
                            Vectors.addTo(averages, 1 / model.dt(), propagator.weigh(plan.series.integrals(), order)),
                    true);
            Kicks.disturb(space, vector, model.backaction());
        }
        return averages;
    }

    private void encode(double[] input) {
        space.requireOpen();
        if (input.length != channels) {
            throw new InputException(
                    "an input must have " + channels + " numbers, one per channel, but has " + input.length);
        }
        for (double s : input) {
            Require.fraction("an input", s);
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        if (++steps % STEPS_PER_CLEANING == 0) {
            space.dropNegligible(vector);
        }
        if (model.encoding() == Encoding.RESET) {
            Kicks.reset(space, vector, input[0]);
        }
    }

    /// One feature row per row of `inputs`.
    public Matrix run(Matrix inputs) {
        return Matrix.ofRows(inputs.rows(), model.features(), k -> step(inputs.row(k)));
    }

    /// Takes the inputs and keeps no features, as in a washout.
    public Trajectory skip(Matrix inputs) {
        for (int k = 0; k < inputs.rows(); k++) {
            step(inputs.row(k));
        }
        return this;
    }
}
