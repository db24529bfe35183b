package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;

/// A way of coupling qubits to their surroundings: a recipe for jumps. [Family] has the paper's. Those made here are
/// values, which compare and print.
@FunctionalInterface
public interface Environment extends Serializable {
    /// No jumps.
    Environment NONE = of(List.of());

    /// The jumps on this reservoir.
    List<Jump> jumps(Register register);

    /// These jumps, as written.
    static Environment of(List<Jump> jumps) {
        return new Environments.ListedJumps(List.copyOf(jumps));
    }

    /// The one jump Σ c_i σ⁻_i at the common budget, from one coefficient per qubit.
    static Environment collective(List<Complex> coefficients) {
        return new Environments.SharedJump(List.copyOf(coefficients)).atStrength(1);
    }

    /// This environment at 1 − `share` of its rates, beside `other` at `share` of its own.
    default Environment mixedWith(Environment other, double share) {
        Require.fraction("mixture", share);
        return new Environments.Both(times(1 - share), other.times(share));
    }

    /// Every rate multiplied by `factor`.
    default Environment times(double factor) {
        return new Environments.Multiplied(this, Require.nonNegative("strength", factor));
    }

    /// All rates scaled by one factor, to `strength` times the common budget N·2^(N−1).
    default Environment atStrength(double strength) {
        return new Environments.AtStrength(this, Require.nonNegative("strength", strength));
    }

    /// The rates multiplied by a profile, which has one entry for all jumps or one per qubit.
    default Environment weighted(List<Rate> profile) {
        return new Environments.Profiled(this, List.copyOf(profile));
    }
}
