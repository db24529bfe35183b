package org.qrc4j.task;

import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;

/// A task whose targets do not depend on the reservoir's answers, so that a search can follow the gradient of its
/// score.
public interface Trainable extends Task {
    /// Inputs, and a row of targets for each.
    record Lesson(Matrix inputs, Matrix targets) {}

    /// The first `count` rows of one instance, washout included.
    Lesson lesson(Rng g, int count);

    /// The first row that has every target.
    int reach();

    /// A smooth score that stands in for the task's own.
    default Metric smoothMetric() {
        return metric();
    }
}
