package org.qrc4j.design;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Adjoint;
import org.qrc4j.engine.Change;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;

/// An [Adjoint] over a stream or over samples, with a row of features for each row of a task's inputs.
final class DifferentiableRun implements AutoCloseable {
    private final Adjoint adjoint;
    private final Matrix features;

    /// The columns of a sample's first steps that are not read.
    private final int unread;

    DifferentiableRun(Model model, State start, Matrix inputs, @Nullable Episode episode, Accuracy accuracy) {
        Machine machine = Machine.of(model, start, Measurement.EXACT);
        if (episode == null) {
            adjoint = new Adjoint(model, start, machine.onChannels(inputs), accuracy);
            unread = 0;
        } else {
            List<State> starts = IntStream.range(0, inputs.rows())
                    .mapToObj(k -> episode.stateQubits() == 0
                            ? start
                            : State.of(model.qubits(), episode.start(inputs.row(k), start::expectation)))
                    .toList();
            Matrix steps = Matrix.ofRows(
                            inputs.rows(),
                            episode.steps() * Math.max(1, episode.channels()),
                            k -> episode.inputs(inputs.row(k)).reshaped(1).row(0))
                    .reshaped(inputs.rows() * episode.steps());
            adjoint = new Adjoint(model, starts, machine.onChannels(steps), accuracy);
            unread = (episode.steps() - episode.joined()) * model.features();
        }
        Matrix all = adjoint.features().reshaped(inputs.rows());
        features = unread == 0
                ? all
                : all.columns(IntStream.range(unread, all.columns()).toArray());
    }

    Matrix features() {
        return features;
    }

    double[] derivatives(Matrix byFeature, List<Change> changes) {
        return adjoint.derivatives(
                Matrix.zero(byFeature.rows(), unread)
                        .beside(byFeature)
                        .reshaped(adjoint.features().rows()),
                changes);
    }

    @Override
    public void close() {
        adjoint.close();
    }
}
