package org.qrc4j.engine;

import java.io.Serializable;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// How exact a step must be. It follows from the length of the run and from the readout; users do not set it.
///
/// In a mode that is barely damped, the errors of all steps add up. Whether a model has one depends on its inputs, and
/// costs more to find out than to allow for, so every step gets only its share of the error of the whole run.
///
/// @param perInput the error that one input may add to any component of the state
public record Accuracy(double perInput) implements Serializable {
    /// Of the 1e-10 that features are right to, the rest is left to rounding.
    private static final double PER_RUN = 8e-11;

    /// What rounding adds anyway.
    private static final double LEAST = 1e-15;

    /// What is cut off is alike in every step and adds to the rounding, so a very long run cuts off less, down to this.
    private static final double FINEST = 1e-16;

    /// Shorter runs are treated as this long, so that they all take the same steps.
    private static final long FEWEST_INPUTS = 1000;

    /// Features to 1e-10 over 10,000 inputs, for a run whose length is not known.
    public static final Accuracy STANDARD = over(10_000);

    /// Enough to rank models by, but not to report their features.
    public static final Accuracy ROUGH = new Accuracy(PER_RUN);

    /// Features to rounding, however long the run and however small the readout's ridge.
    public static final Accuracy ROUNDING = new Accuracy(LEAST);

    public Accuracy {
        Require.that(perInput >= FINEST && perInput <= PER_RUN, "perInput", "between 1e-16 and 8e-11", perInput);
    }

    /// Features to 1e-10 over this many inputs, or else to rounding.
    public static Accuracy over(long inputs) {
        return new Accuracy(Math.max(FINEST, PER_RUN / (double) Math.max(FEWEST_INPUTS, inputs)));
    }

    /// The same, or to rounding if `toRounding`.
    @Internal
    public static Accuracy over(long inputs, boolean toRounding) {
        return toRounding ? ROUNDING.and(over(inputs)) : over(inputs);
    }

    /// The stricter of the two.
    public Accuracy and(Accuracy other) {
        return perInput <= other.perInput ? this : other;
    }

    /// How many times the rounding of a step the error may be.
    @Internal
    public double overRounding() {
        return perInput / LEAST;
    }
}
