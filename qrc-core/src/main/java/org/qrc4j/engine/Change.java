package org.qrc4j.engine;

import java.util.List;
import org.qrc4j.model.Jump;
import org.qrc4j.operator.PauliSum;

/// A direction in which a model's generator can change, by an amount that may follow the input.
public final class Change {
    /// Changes that share one of these objects share the work of following it.
    @FunctionalInterface
    public interface Weight {
        Weight CONSTANT = _ -> 1;

        double at(double[] input);
    }

    final Part part;
    final Weight weight;

    private Change(Part part, Weight weight) {
        this.part = part;
        this.weight = weight;
    }

    /// H ← H + ε · weight · `added`.
    public static Change ofHamiltonian(PauliSum added, Weight weight) {
        return new Change(Part.coherent(added), weight);
    }

    /// 𝓛 ← 𝓛 + ε · weight · (the dissipator of `jump`).
    public static Change ofRate(PauliSum jump, Weight weight) {
        return new Change(Part.dissipative(List.of(new Jump(jump, 1))), weight);
    }

    /// What the dissipator of `jump` gains as it becomes `jump` + ε · `added`. The model need not have that jump.
    public static Change ofJump(PauliSum jump, PauliSum added) {
        return new Change(Part.crossed(jump, added), Weight.CONSTANT);
    }
}
