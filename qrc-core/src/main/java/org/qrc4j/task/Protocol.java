package org.qrc4j.task;

import java.io.Serializable;
import org.qrc4j.Require;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.model.Model;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;

/// How a task divides its rows and trains its readout.
///
/// @param washout the inputs before the first row that is used
/// @param fullTargets build targets from the washout's inputs too; the paper's default cuts those off first
/// @param washoutGiven whether the washout was chosen, and is no mere default
/// @param rowsGiven the same for the split; a task may lengthen one that is a default
public record Protocol(
        int washout, Split split, Readout readout, boolean fullTargets, boolean washoutGiven, boolean rowsGiven)
        implements Serializable {
    /// The paper's: 200 inputs of washout, 600 rows to train the fixed readout, 400 to test it.
    public static final Protocol STANDARD =
            new Protocol(200, new Split(600, 0, 400), Readout.FIXED, false, false, false);

    /// The paper's ridge control: the same rows, with the last 150 training rows selecting the ridge.
    public static final Protocol SELECTED =
            new Protocol(200, STANDARD.split.validating(), Readout.SELECTED, false, false, false);

    /// The default: the first of these where it is safe, and else the second.
    public static final Protocol AUTO = STANDARD.withReadout(Readout.AUTO);

    public Protocol {
        Require.between("washout", washout, 0, Split.MAX_ROWS);
    }

    public Protocol withWashout(int value) {
        return new Protocol(value, split, readout, fullTargets, true, rowsGiven);
    }

    public Protocol withSplit(int train, int validation, int test) {
        return with(new Split(train, validation, test));
    }

    private Protocol with(Split value) {
        return new Protocol(washout, value, readout, fullTargets, washoutGiven, true);
    }

    public Protocol withReadout(Readout value) {
        return new Protocol(washout, split, value, fullTargets, washoutGiven, rowsGiven);
    }

    public Protocol withFullTargets() {
        return new Protocol(washout, split, readout, true, washoutGiven, rowsGiven);
    }

    /// With the rows and the readout that `task` gets on this model, leaving nothing open.
    ///
    /// @param noisy whether the features have shot noise
    public Protocol forTask(Task task, Model model, boolean noisy) {
        Protocol sized = rowsGiven ? this : with(split.times(task.rowFactor()));
        // The paper's parity has more features than rows, but its virtual nodes lie so close that few are independent.
        boolean papers = task instanceof Parity
                && !noisy
                && model.virtualNodes() == task.virtualNodes()
                && sized.split.train() >= STANDARD.split.train();
        return papers && readout instanceof Readout.Auto
                ? sized.withReadout(Readout.FIXED)
                : sized.forFeatures(model.features(), noisy);
    }

    /// With the readout that this many features get.
    Protocol forFeatures(int features, boolean noisy) {
        if (!(readout instanceof Readout.Auto auto)) {
            return this;
        }
        Readout chosen = auto.choose(features, noisy, split);
        return (chosen instanceof Readout.Selected ? with(split.validating()) : this).withReadout(chosen);
    }

    /// All inputs, the washout included.
    public int length() {
        return washout + split.rows();
    }

    /// What a run of this many inputs needs. A ridge below 1e-10 would let the readout see errors of that size.
    public Accuracy accuracy(long inputs) {
        return readout.smallestRidge() < 1e-10 ? Accuracy.ROUNDING : Accuracy.over(inputs);
    }

    /// @param lost the training rows that have no target
    void requireRows(int lost) {
        boolean selected = readout instanceof Readout.Selected;
        Require.that(
                split.train() > lost,
                selected ? "train, without the " + split.validation() + " rows that choose the ridge," : "train",
                "above " + lost + ", the rows that have no target yet",
                split.train());
        Require.that(split.test() > 2, "test", "at least 3 rows", split.test());
        if (selected) {
            Require.that(split.validation() > 2, "validation", "at least 3 rows to select a ridge", split.validation());
        }
    }
}
