package org.qrc4j.model;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;

/// What an environment may know of the reservoir that it couples to.
///
/// @param qubits the number of sites, N
/// @param bonds the coupled pairs, on which two-site jumps act
/// @param seed that of the reservoir, for an environment that draws
/// @param inputRange the values of its inputs
/// @param unknowns what the named numbers in its jumps become
public record Register(
        int qubits, List<Bond> bonds, long seed, InputRange inputRange, UnaryOperator<Formula> unknowns) {
    public Register {
        bonds = List.copyOf(bonds);
    }

    /// With inputs from 0 to 1.
    public Register(int qubits, List<Bond> bonds, long seed) {
        this(qubits, bonds, seed, InputRange.UNIT, Binding.withValues(Map.of()));
    }

    Binding binding() {
        return new Binding(seed, inputRange, unknowns);
    }

    /// N·2^(N−1), the budget of one lowering operator per qubit at rate 1.
    public static double commonBudget(int qubits) {
        return Math.scalb((double) qubits, qubits - 1);
    }

    /// The same for this register.
    public double commonBudget() {
        return commonBudget(qubits);
    }
}
