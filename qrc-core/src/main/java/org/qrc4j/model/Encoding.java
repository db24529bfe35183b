package org.qrc4j.model;

import java.util.List;
import org.qrc4j.operator.Formula;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;
import org.qrc4j.step.Reset;

/// The two usual steps, by how an input enters the reservoir.
public enum Encoding {
    /// Through the drives of the Hamiltonian.
    DRIVE,
    /// Each step first replaces qubit 0 by √(1−s)|0⟩ + √s|1⟩.
    RESET;

    /// The step that this stands for, which evolves for `dt` and reads so many times.
    public List<Operation> step(double dt, int virtualNodes) {
        Evolve.requireTime("dt", dt);
        var evolve = new Evolve(Formula.of(dt), virtualNodes);
        return this == DRIVE ? List.of(evolve) : List.of(new Reset(List.of(0), Formula.input(0)), evolve);
    }
}
