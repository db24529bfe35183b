package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// A way of coupling qubits to their surroundings: a recipe for jumps. [Family] has the paper's.
@FunctionalInterface
public interface Environment extends Serializable {
    Environment NONE = _ -> List.of();

    List<Jump> jumps(Register register);

    /// These jumps, as written.
    static Environment of(List<Jump> jumps) {
        List<Jump> copy = List.copyOf(jumps);
        return _ -> copy;
    }

    /// The one jump Σ c_i σ⁻_i, at the common budget.
    static Environment collective(List<Complex> coefficients) {
        List<Complex> c = List.copyOf(coefficients);
        Environment shape = register -> {
            int n = register.qubits();
            Require.that(c.size() == n, "the number of coefficients", n + ", one per qubit", c.size());
            return List.of(new Jump(PauliSum.sum(n, i -> PauliSum.lowering(i).times(c.get(i))), 1));
        };
        return shape.atStrength(1);
    }

    /// This environment at 1 − `share` of its rates, beside `other` at `share` of its own.
    default Environment mixedWith(Environment other, double share) {
        Require.fraction("mixture", share);
        return register -> Stream.concat(
                        times(1 - share).jumps(register).stream(), other.times(share).jumps(register).stream())
                .toList();
    }

    /// Every rate multiplied by `factor`.
    default Environment times(double factor) {
        Require.nonNegative("strength", factor);
        return register ->
                jumps(register).stream().map(jump -> jump.times(factor)).toList();
    }

    /// All rates scaled by one factor, to `strength` times the common budget.
    default Environment atStrength(double strength) {
        Require.nonNegative("strength", strength);
        return register -> {
            List<Jump> jumps = jumps(register);
            double budget = Jump.budget(jumps, register.qubits());
            if (budget == 0) {
                throw new InputException("there is no jump to scale to a budget; give at least one rate above 0");
            }
            return of(jumps)
                    .times(strength * (register.commonBudget() / budget))
                    .jumps(register);
        };
    }

    /// The rates multiplied by a profile, which has one entry for all jumps or one per qubit.
    default Environment weighted(List<Rate> profile) {
        List<Rate> weights = List.copyOf(profile);
        return register -> {
            int n = register.qubits();
            Require.that(
                    weights.size() == 1 || weights.size() == n,
                    "the number of weights in a profile",
                    "1 or " + n,
                    weights.size());
            return jumps(register).stream().map(jump -> weigh(jump, weights)).toList();
        };
    }

    private static Jump weigh(Jump jump, List<Rate> weights) {
        int sites = jump.operator().terms().keySet().stream()
                .mapToInt(Pauli::support)
                .reduce(0, (a, b) -> a | b);
        if (weights.size() > 1 && Integer.bitCount(sites) != 1) {
            throw new InputException(
                    "a profile per qubit needs jumps that each act on one qubit; list the jumps with their rates");
        }
        if (!(jump.rate() instanceof Rate.Constant(double rate))) {
            throw new InputException("a rate that depends on the input cannot take a further profile");
        }
        return new Jump(
                jump.operator(),
                weights.get(weights.size() == 1 ? 0 : Integer.numberOfTrailingZeros(sites))
                        .times(rate));
    }
}
