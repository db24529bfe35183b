package org.qrc4j.step;

import org.qrc4j.operator.PauliSum;

/// The operators |i⟩⟨j| of site 0, from which channels and gates are built.
final class KetBra {
    static final PauliSum LOWER = PauliSum.lowering(0);
    static final PauliSum RAISE = PauliSum.raising(0);
    static final PauliSum ON_0 = LOWER.times(RAISE);
    static final PauliSum ON_1 = RAISE.times(LOWER);

    private KetBra() {}
}
