package org.qrc4j.engine;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;

/// A run that can be differentiated: for any function of its features, the exact derivative along any number of
/// changes of the generator. It uses one thread, and memory outside the heap: close it.
///
/// The way back needs the terms of every series. Unless they are worth keeping all, the run is cut into segments, and
/// each is run again from a checkpoint. Memory then grows only as the square root of the number of inputs.
public final class Adjoint implements AutoCloseable {
    private static final long TAPE_BYTES = 1L << 27;
    /// With fewer multiply-adds per component, computing a term again is faster than fetching it from memory.
    private static final int WORTH_KEEPING = 40;

    private final Simulator simulator;
    private final Space space;
    private final Matrix inputs;
    private final Tape tape;
    private final Trajectory run;
    /// The inputs of one segment.
    private final int length;
    /// The state before each segment.
    private final List<Long> checkpoints = new ArrayList<>();

    private final Matrix features;

    /// Runs `model` from `start` over `inputs`.
    public Adjoint(Model model, State start, Matrix inputs, Accuracy accuracy) {
        this(model, start, inputs, accuracy, TAPE_BYTES, WORTH_KEEPING);
    }

    Adjoint(Model model, State start, Matrix inputs, Accuracy accuracy, long tapeBytes, int worthKeeping) {
        Require.between("the number of inputs", inputs.rows(), 1, Integer.MAX_VALUE);
        this.inputs = inputs;
        simulator = new Simulator(model, accuracy, 1);
        try {
            space = simulator.space;
            tape = new Tape(space);
            simulator.propagator.recordOn(tape);
            run = simulator.start(start);
            run.step(inputs.row(0));
            double terms = tape.size();
            boolean keep = terms * inputs.rows() * (double) space.layout.bytes() <= (double) tapeBytes
                    && simulator.propagator.generator().multiplyAdds()
                            >= (long) worthKeeping * space.layout.components();
            length = keep ? inputs.rows() : (int) Math.ceil(Math.sqrt(inputs.rows() / terms));
            run.restart(start);
            features = Matrix.ofRows(inputs.rows(), model.features(), k -> {
                if (k % length == 0) {
                    checkpoints.add(space.newVector());
                    space.copy(checkpoints.getLast(), run.vector);
                    tape.restart(keep);
                }
                return run.step(inputs.row(k));
            });
        } catch (RuntimeException | Error e) {
            simulator.close();
            throw e;
        }
    }

    /// One row per input.
    public Matrix features() {
        return features;
    }

    /// The derivative of a function of the features along each change.
    ///
    /// @param byFeature the function's derivative by each entry of [#features]
    public double[] derivatives(Matrix byFeature, List<Change> changes) {
        space.requireOpen();
        Require.that(
                byFeature.rows() == features.rows() && byFeature.columns() == features.columns(),
                "the derivative by the features",
                "a " + features,
                "a " + byFeature);
        var sweep = new BackwardSweep(simulator, tape, changes);
        for (int end = inputs.rows(), segment = checkpoints.size() - 1; segment >= 0; segment--) {
            if (checkpoints.size() > 1 || tape.size() == 0) {
                tape.restart(true);
                space.copy(run.vector, checkpoints.get(segment));
                run.skip(inputs.rows(segment * length, end));
            }
            Iterator<Tape.Piece> pieces = tape.pieces().reversed().iterator();
            for (; end > segment * length; end--) {
                sweep.step(pieces, inputs.row(end - 1), byFeature.row(end - 1));
            }
        }
        return sweep.derivatives();
    }

    @Override
    public void close() {
        simulator.close();
    }
}
