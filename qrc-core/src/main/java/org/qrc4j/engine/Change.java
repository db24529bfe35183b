package org.qrc4j.engine;

import org.qrc4j.Internal;
import org.qrc4j.operator.PauliSum;

/// A direction in which a model can change, by an amount that may follow the input.
public sealed interface Change {
    /// A factor on a change. Changes that share one of these objects share the work of following it.
    @FunctionalInterface
    interface Weight {
        /// Always 1.
        Weight CONSTANT = _ -> 1;

        /// The factor at one input, which has a number per channel.
        double at(double[] input);
    }

    /// How this change follows the input.
    Weight weight();

    /// H ← H + ε · weight · `added`.
    static Change ofHamiltonian(PauliSum added, Weight weight) {
        return new OfHamiltonian(added, weight);
    }

    /// 𝓛 ← 𝓛 + ε · weight · (the dissipator of `jump`).
    static Change ofRate(PauliSum jump, Weight weight) {
        return new OfRate(jump, weight);
    }

    /// What the dissipator of `jump` gains as it becomes `jump` + ε · `added`. The model need not have that jump.
    static Change ofJump(PauliSum jump, PauliSum added) {
        return new OfJump(jump, added, Weight.CONSTANT);
    }

    /// The number that `Formula.parameter` has given this `name` grows by ε, wherever it stands in the model.
    static Change ofParameter(String name) {
        return new OfParameter(name, Weight.CONSTANT);
    }

    @Internal
    record OfParameter(String name, Weight weight) implements Change {}

    @Internal
    record OfHamiltonian(PauliSum added, Weight weight) implements Change {}

    @Internal
    record OfRate(PauliSum jump, Weight weight) implements Change {}

    @Internal
    record OfJump(PauliSum jump, PauliSum added, Weight weight) implements Change {}
}
