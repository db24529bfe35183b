package org.qrc4j.engine.pauli;

import org.qrc4j.operator.Variables;

/// One way to take Pauli components through an `evolve`.
interface Evolution {
    /// Advances `vector` by `time`, and writes the observables at so many even `readings` into `row` from `start` on.
    void advance(long vector, Variables variables, double time, int readings, double[] row, int start);
}
