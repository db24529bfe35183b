package org.qrc4j.design;

/// A setting beside the coupling that a search may turn too.
public enum FreeSetting {
    /// The budget.
    STRENGTH(64),
    /// The field and drive of a preset Hamiltonian.
    H(8),
    /// How long each input is held.
    DT(8);

    private final double range;

    FreeSetting(double range) {
        this.range = range;
    }

    /// By at most this factor can the setting rise or fall.
    public double range() {
        return range;
    }
}
