package org.qrc4j.engine;

import java.util.List;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;

/// A run that can be differentiated: for any function of its features, the exact derivative along any number of
/// changes of the model, also through its feedback. It uses one thread, and memory outside the heap, so close it.
public final class Adjoint implements AutoCloseable {
    private final Backend.Differentiated run;
    private boolean closed;

    /// Runs `model` from `start` over `inputs`: a row per step, a column per channel.
    public Adjoint(Model model, State start, Matrix inputs, Accuracy accuracy) {
        this(model, List.of(start), inputs, accuracy);
    }

    /// The same for independent samples of equal length, each from its own start. Their `inputs` stand one below the
    /// other.
    public Adjoint(Model model, List<State> starts, Matrix inputs, Accuracy accuracy) {
        Require.that(
                !starts.isEmpty() && inputs.rows() % starts.size() == 0,
                "the number of inputs",
                "a multiple of that of the starts",
                inputs.rows());
        Require.between("the number of inputs", inputs.rows(), 1, Integer.MAX_VALUE);
        starts.forEach(start -> Require.that(
                start.qubits() == model.qubits(),
                "the state's number of qubits",
                "the model's, " + model.qubits(),
                start.qubits()));
        Require.that(
                model.fedBack() <= model.features(),
                "the column of a feature that is fed back",
                "below " + model.features(),
                model.fedBack() - 1);
        run = Backends.analytic(model).differentiate(model, starts, inputs, accuracy);
    }

    /// A row per input, a column per feature.
    public Matrix features() {
        return run.features();
    }

    /// The derivative of a function of the features along each of the `changes`.
    ///
    /// @param byFeature the function's derivative by each entry of [#features], in the same shape
    public synchronized double[] derivatives(Matrix byFeature, List<Change> changes) {
        if (closed) {
            throw new IllegalStateException("this simulation has been closed");
        }
        Require.that(
                byFeature.rows() == features().rows()
                        && byFeature.columns() == features().columns(),
                "the derivative by the features",
                "a " + features(),
                "a " + byFeature);
        return run.derivatives(byFeature, changes);
    }

    /// Frees its memory. Any thread may call it, more than once.
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            run.close();
        }
    }
}
