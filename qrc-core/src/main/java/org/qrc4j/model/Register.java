package org.qrc4j.model;

import java.util.List;

/// What an environment may know of the reservoir that it couples to.
///
/// @param qubits the number of sites, N
/// @param bonds the coupled pairs, on which two-site jumps act
/// @param seed that of the reservoir, for an environment that draws
public record Register(int qubits, List<Bond> bonds, long seed) {
    public Register {
        bonds = List.copyOf(bonds);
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
