package org.qrc4j.task;

import java.io.Serializable;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;

/// How a task divides its rows and trains its readout.
///
/// @param washout the inputs before the first row that is used
/// @param split the rows that follow it
/// @param readout how the weights are fitted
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

    /// With `value` inputs before the first row.
    public Protocol withWashout(int value) {
        return new Protocol(value, split, readout, fullTargets, true, rowsGiven);
    }

    /// With so many rows for each part.
    public Protocol withSplit(int train, int validation, int test) {
        return with(new Split(train, validation, test));
    }

    Protocol with(Split value) {
        return new Protocol(washout, value, readout, fullTargets, washoutGiven, true);
    }

    /// With another readout.
    public Protocol withReadout(Readout value) {
        return new Protocol(washout, split, value, fullTargets, washoutGiven, rowsGiven);
    }

    /// With targets that reach back into the washout.
    public Protocol withFullTargets() {
        return new Protocol(washout, split, readout, true, washoutGiven, rowsGiven);
    }

    /// With the rows and the readout that `task` gets, leaving nothing open.
    ///
    /// @param usualNodes whether the features are those of one reservoir at the task's own virtual nodes
    /// @param noisy whether they have shot noise
    @Internal
    public Protocol forTask(Task task, int features, boolean usualNodes, boolean noisy) {
        Protocol sized = task.sized(this);
        // The paper's parity has more features than rows, but its virtual nodes lie so close that few are independent.
        boolean papers =
                task instanceof Parity && !noisy && usualNodes && sized.split.train() >= STANDARD.split.train();
        return papers && readout instanceof Readout.Auto
                ? sized.withReadout(Readout.FIXED)
                : sized.forFeatures(features, noisy);
    }

    /// With the readout that this many features get.
    @Internal
    public Protocol forFeatures(int features, boolean noisy) {
        if (!(readout instanceof Readout.Auto auto)) {
            return this;
        }
        Readout chosen = auto.choose(features, noisy, split);
        return (chosen instanceof Readout.Selected ? with(split.validating()) : this).withReadout(chosen);
    }

    /// The protocol that tests on this one's validation rows, or else on the last quarter of its training rows.
    @Internal
    public Protocol validating() {
        Split outer = split.validating();
        var inner = new Split(outer.train(), 0, outer.validation());
        return with(readout instanceof Readout.Selected ? inner.validating() : inner);
    }

    /// All inputs, the washout included.
    public int length() {
        return washout + split.rows();
    }

    /// Whether the readout may use a ridge below 1e-10, and so would see errors of that size in the features.
    @Internal
    public boolean seesRounding() {
        return readout.smallestRidge() < 1e-10;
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
