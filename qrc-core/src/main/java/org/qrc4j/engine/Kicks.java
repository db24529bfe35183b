package org.qrc4j.engine;

import org.jspecify.annotations.Nullable;
import org.qrc4j.model.Backaction;

/// The maps that act in an instant, between stretches of evolution.
final class Kicks {
    private Kicks() {}

    /// ρ ← |ψ⟩⟨ψ| ⊗ Tr₀ρ. Qubit 0 is the lowest digit, so its I, X, Z and Y components are neighbours.
    static void reset(Space space, long vector, double s) {
        double x = transverse(s);
        for (long at = vector; at < vector + space.layout.bytes(); at += 4 * Double.BYTES) {
            double rest = Kernel.get(at);
            Kernel.set(at + Double.BYTES, x * rest);
            Kernel.set(at + 2 * Double.BYTES, (1 - 2 * s) * rest);
            Kernel.set(at + 3 * Double.BYTES, 0);
        }
    }

    /// The transpose of [#reset].
    static void resetTransposed(Space space, long vector, double s) {
        double x = transverse(s);
        for (long at = vector; at < vector + space.layout.bytes(); at += 4 * Double.BYTES) {
            Kernel.set(
                    at,
                    Kernel.get(at)
                            + x * Kernel.get(at + Double.BYTES)
                            + (1 - 2 * s) * Kernel.get(at + 2 * Double.BYTES));
            for (int digit = 1; digit < 4; digit++) {
                Kernel.set(at + (long) digit * Double.BYTES, 0);
            }
        }
    }

    private static double transverse(double s) {
        return 2 * Math.sqrt(s * (1 - s));
    }

    /// What a reading does, if anything. It is its own transpose.
    static void disturb(Space space, long vector, @Nullable Backaction backaction) {
        if (backaction != null) {
            double[] factors = backaction.factors();
            space.set(vector, index -> factors[backaction.offAxis(index)] * space.get(vector, index));
        }
    }
}
