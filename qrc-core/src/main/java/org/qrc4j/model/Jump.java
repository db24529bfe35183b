package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import org.qrc4j.operator.PauliSum;

/// One channel to the environment: rate · (LρL† − ½{L†L, ρ}) for the operator L.
public record Jump(PauliSum operator, Rate rate) implements Serializable {
    public Jump(PauliSum operator, double rate) {
        this(operator, Rate.of(rate));
    }

    /// The jump that an expression spells, at rate 1.
    public static Jump parse(String expression) {
        return new Jump(PauliSum.parse(expression), 1);
    }

    public Jump times(double factor) {
        return new Jump(operator, rate.times(factor));
    }

    /// B = Σ r_k Tr(L_k†L_k).
    public static double budget(List<Jump> jumps, int qubits) {
        return Math.scalb(
                jumps.stream()
                        .mapToDouble(j -> j.rate.mean() * j.operator.normSquared())
                        .sum(),
                qubits);
    }
}
