package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.Internal;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;

/// One channel to the environment: rate · (LρL† − ½{L†L, ρ}).
///
/// @param operator L
/// @param rate in units of 1/time
public record Jump(Operator operator, Rate rate) implements Serializable {
    /// A constant operator at a constant rate.
    public Jump(PauliSum operator, double rate) {
        this(operator, Rate.of(rate));
    }

    /// A constant operator at any rate.
    public Jump(PauliSum operator, Rate rate) {
        this(Operator.of(operator), rate);
    }

    /// The jump that an expression spells, at rate 1.
    public static Jump parse(String expression) {
        return new Jump(Operator.parse(expression), Rate.of(1));
    }

    /// The same at `factor` times the rate.
    public Jump times(double factor) {
        return new Jump(operator, rate.times(factor));
    }

    Stream<Formula> unknowns() {
        return Stream.concat(Stream.of(rate.formula()), operator.terms().keySet().stream())
                .flatMap(Formula::unknowns);
    }

    Jump bound(Binding binding) {
        return new Jump(binding.of(operator), rate.bound(binding));
    }

    /// √rate · L of constant jumps whose dissipator is the mean of this one's over s = 0, 0.1, …, 1.
    @Internal
    public List<PauliSum> averaged() {
        if (operator.isConstant()) {
            return List.of(operator.constant().times(Math.sqrt(rate.mean())));
        }
        List<Variables> valid =
                rate.validInputs().stream().filter(operator::isFiniteAt).toList();
        return valid.stream()
                .map(v -> operator.at(v).times(Math.sqrt(rate.formula().at(v) / valid.size())))
                .toList();
    }

    /// The budget B = Σ r_k Tr(L_k†L_k) on so many qubits, in units of 1/time. What follows the input counts with its
    /// mean over s = 0, 0.1, …, 1.
    public static double budget(List<Jump> jumps, int qubits) {
        return Math.scalb(
                jumps.stream()
                        .mapToDouble(j -> j.operator.isConstant()
                                ? j.rate.mean() * j.operator.constant().normSquared()
                                : j.averaged().stream()
                                        .mapToDouble(PauliSum::normSquared)
                                        .sum())
                        .sum(),
                qubits);
    }
}
