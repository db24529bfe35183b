package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.Change;
import org.qrc4j.engine.StepCheck;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Variables;

/// A run that can be gone through backwards.
///
/// The way back needs the terms of every series. Unless they are worth keeping all, the run is cut into segments, and
/// each is run again from a checkpoint. Memory then grows only as the square root of the number of inputs.
final class CheckpointedRun implements Backend.Differentiated {
    static final long TAPE_BYTES = 1L << 27;

    /// With fewer multiply-adds per component, computing a term again is faster than fetching it from memory.
    static final int WORTH_KEEPING = 40;

    private final Model named;
    private final Accuracy accuracy;
    private final StepCheck check;
    /// Those of each step, once it has been taken.
    private final Variables[] variables;

    private final CompiledStep step;
    private final VectorMemory space;
    private final Matrix inputs;
    private final List<State> starts;
    private final int perStart;
    private final Tape tape;
    private final CompiledStep.PauliState state;

    /// The inputs of one segment.
    private final int length;

    /// The state before each segment.
    private final List<Long> checkpoints = new ArrayList<>();

    private final Matrix features;

    CheckpointedRun(
            Model model, List<State> starts, Matrix inputs, Accuracy accuracy, long tapeBytes, int worthKeeping) {
        named = model;
        this.accuracy = accuracy;
        check = new StepCheck(model);
        variables = new Variables[inputs.rows()];
        this.inputs = inputs;
        this.starts = starts;
        perStart = inputs.rows() / starts.size();
        step = new CompiledStep(model.with(Binding.withValues(Map.of())), accuracy, 1);
        try {
            space = step.space;
            tape = new Tape(space);
            step.recordOn(tape);
            state = step.newState();

            int fedBack = model.fedBack();
            double[][] previous = {new double[fedBack]};
            variables[0] = check.of(1, inputs.row(0), previous[0]);
            advance(0);
            double terms = Math.max(1, tape.size());
            boolean keep = terms * inputs.rows() * (double) space.layout.bytes() <= (double) tapeBytes
                    && !model.times().isEmpty()
                    && step.propagator().generator().multiplyAdds() >= (long) worthKeeping * space.layout.components();
            length = keep ? inputs.rows() : (int) Math.ceil(Math.sqrt(inputs.rows() / terms));

            features = Matrix.ofRows(inputs.rows(), model.features(), k -> {
                if (k % length == 0) {
                    checkpoints.add(space.newVector());
                    space.copy(checkpoints.getLast(), state.vector);
                    tape.restart(keep);
                }
                variables[k] = check.of(k + 1L, inputs.row(k), k % perStart == 0 ? new double[fedBack] : previous[0]);
                double[] row = advance(k);
                previous[0] = Trajectory.forFeedback(row, fedBack);
                return row;
            });
        } catch (RuntimeException | Error e) {
            step.close();
            throw e;
        }
    }

    private double[] advance(int row) {
        Meter.requireGoingOn();
        if (row % perStart == 0) {
            state.set(starts.get(row / perStart));
        }
        return state.step(variables[row]);
    }

    @Override
    public Matrix features() {
        return features;
    }

    @Override
    public double[] derivatives(Matrix byFeature, List<Change> changes) {
        var sweep = new BackwardSweep(step, named, tape, changes, accuracy);
        for (int end = inputs.rows(), segment = checkpoints.size() - 1; segment >= 0; segment--) {
            if (checkpoints.size() > 1 || tape.size() == 0) {
                tape.restart(true);
                space.copy(state.vector, checkpoints.get(segment));
                IntStream.range(segment * length, end).forEach(this::advance);
            }
            Iterator<Tape.Piece> pieces = tape.pieces().reversed().iterator();
            for (; end > segment * length; end--) {
                if (end % perStart == 0) {
                    sweep.restart();
                }
                sweep.step(pieces, variables[end - 1], byFeature.row(end - 1));
            }
        }
        return sweep.derivatives();
    }

    @Override
    public void close() {
        step.close();
    }
}
