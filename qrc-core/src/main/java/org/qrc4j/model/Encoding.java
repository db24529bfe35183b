package org.qrc4j.model;

/// How an input enters the reservoir.
public enum Encoding {
    /// Through the drives of the Hamiltonian.
    DRIVE,
    /// Each step first replaces qubit 0 by √(1−s)|0⟩ + √s|1⟩.
    RESET
}
