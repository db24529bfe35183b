package org.qrc4j;

import java.util.Locale;

/// The memory that this process may use.
public final class Heap {
    /// The program itself, and the young generation, in which large matrices cannot stay.
    private static final double RESERVED = 2e8;

    private Heap() {}

    /// The bytes that jobs may take.
    public static double available() {
        double most = (double) Runtime.getRuntime().maxMemory();
        return most - Math.min(RESERVED, most / 2);
    }

    /// Refuses work that needs more.
    public static void require(double bytes) {
        if (bytes > available()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "this needs about %.2f GB of memory, but Java may use only %.2f GB; allow more with QRC_JAVA_OPTIONS=-Xmx%dg"
                            + " if the machine has it, or ask for fewer rows, features, targets, qubits or reservoirs",
                    (bytes + RESERVED) / 1e9,
                    (double) Runtime.getRuntime().maxMemory() / 1e9,
                    (long) Math.ceil(1.1 * (bytes + RESERVED) / 0x1p30)));
        }
    }
}
