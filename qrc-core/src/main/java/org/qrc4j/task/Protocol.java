package org.qrc4j.task;

import java.io.Serializable;
import org.qrc4j.Require;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;

/// How a task divides its rows and trains its readout.
///
/// @param washout the inputs before the first row that is used
/// @param fullTargets build targets from the washout's inputs too; the paper's default cuts those off first

public record Protocol(int washout, Split split, Readout readout, boolean fullTargets) implements Serializable {
    /// The paper's: 200 inputs of washout, 600 rows to train the fixed readout, 400 to test it.
    public static final Protocol STANDARD = new Protocol(200, new Split(600, 0, 400), Readout.FIXED, false);

    /// The paper's ridge control: the same rows, with the last 150 training rows selecting the ridge.
    public static final Protocol SELECTED = new Protocol(200, new Split(450, 150, 400), Readout.SELECTED, false);

    public Protocol {
        Require.between("washout", washout, 0, Split.MAX_ROWS);
    }

    public Protocol withWashout(int value) {
        return new Protocol(value, split, readout, fullTargets);
    }

    public Protocol withSplit(int train, int validation, int test) {
        return new Protocol(washout, new Split(train, validation, test), readout, fullTargets);
    }

    public Protocol withReadout(Readout value) {
        return new Protocol(washout, split, value, fullTargets);
    }

    public Protocol withFullTargets() {
        return new Protocol(washout, split, readout, true);
    }

    /// All inputs, the washout included.
    public int length() {
        return washout + split.rows();
    }

    public Accuracy accuracy() {
        return Accuracy.forRidge(readout.smallestRidge());
    }

    /// @param lost the training rows that have no target
    void requireRows(int lost) {
        Require.that(
                split.train() > lost, "train", "above " + lost + ", the rows that have no target yet", split.train());
        Require.that(split.test() > 2, "test", "at least 3 rows", split.test());
        if (readout instanceof Readout.Selected) {
            Require.that(split.validation() > 2, "validation", "at least 3 rows to select a ridge", split.validation());
        }
    }
}
