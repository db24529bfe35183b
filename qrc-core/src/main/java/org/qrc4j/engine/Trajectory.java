package org.qrc4j.engine;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Internal;
import org.qrc4j.Meter;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.State;
import org.qrc4j.operator.Variables;

/// A state that advances one input at a time. A step depends on nothing but the state, the input and, if the model has
/// feedback, the features of the step before.
public final class Trajectory {
    private final Simulator simulator;
    private final Backend.Evolving evolving;
    private final int fedBack;
    private double[] previous;
    private long steps;

    Trajectory(Simulator simulator, Backend.Evolving evolving) {
        this.simulator = simulator;
        this.evolving = evolving;
        fedBack = simulator.model().fedBack();
        previous = new double[simulator.model().features()];
    }

    /// Goes on from another state, with the features that are fed back at 0.
    public Trajectory restart(State state) {
        int qubits = simulator.model().qubits();
        Require.that(
                state.qubits() == qubits, "the state's number of qubits", "the model's, " + qubits, state.qubits());
        return simulator.use(() -> {
            evolving.set(state);
            previous = new double[previous.length];
            steps = 0;
            return this;
        });
    }

    /// A copy of the state now.
    public State state() {
        return simulator.use(evolving::state);
    }

    /// Takes one input, a number in [0, 1] per channel. Returns the exact features of that step.
    public double[] step(double... input) {
        if (fedBack == 0) {
            return step(input, previous);
        }
        Require.that(
                fedBack <= previous.length,
                "the column of a feature that is fed back",
                "below " + previous.length,
                fedBack - 1);
        double[] features = step(input, previous);
        previous = forFeedback(features, fedBack);
        return features;
    }

    /// The same, with the features to feed back given.
    @Internal
    public double[] step(double[] input, double[] before) {
        return simulator.use(() -> evolving.step(next(input, before)));
    }

    /// Takes several inputs of a model without feedback, which a back end may read all at once. It gives their features
    /// to `rows`
    /// unless that is null.
    @Internal
    public void steps(Matrix inputs, @Nullable Consumer<double[]> rows) {
        simulator.use(() -> {
            evolving.steps(
                    IntStream.range(0, inputs.rows())
                            .mapToObj(k -> next(inputs.row(k), previous))
                            .toList(),
                    rows);
            return this;
        });
    }

    /// The same step, which returns each observable's integral over time.
    @Internal
    public double[] integrate(double[] input, double[] before) {
        return simulator.use(() -> evolving.integrate(next(input, before)));
    }

    private Variables next(double[] input, double[] before) {
        Meter.requireGoingOn();
        Variables variables = simulator.check.of(steps + 1, input, before);
        steps++;
        return variables;
    }

    /// The first `count` features. One that its own error has taken past ±1 is put back, so that arcsin(f0) has a
    /// value.
    @Internal
    public static double[] forFeedback(double[] features, int count) {
        double[] kept = Arrays.copyOf(features, count);
        Arrays.setAll(kept, j -> Math.abs(kept[j]) <= 1 + 1e-9 ? Math.clamp(kept[j], -1, 1) : kept[j]);
        return kept;
    }
}
