package org.qrc4j.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that pick reservoirs and designs.
final class ReservoirOptions {
    @Option(names = "--qubits", paramLabel = "N", description = "The number of qubits (default: 5).")
    private @Nullable String qubits;

    @Option(
            names = "--designs",
            paramLabel = "A,B",
            description =
                    "Designs of the file, or from local, unequal, collective, pair-loss, exchange, gain-loss, dephasing, none and fn, and the classical esn and linear.")
    private @Nullable String designs;

    @Option(
            names = "--seed",
            paramLabel = "E",
            description = "The number from which the reservoirs' seeds are drawn (default: 2024, the paper's).")
    private @Nullable String seed;

    @Option(names = "--seeds", paramLabel = "S,T", description = "The reservoirs' own seeds, in place of drawing them.")
    private @Nullable String seeds;

    Overrides addTo(Overrides overrides) {
        return overrides
                .with("qubits", qubits)
                .with("designs", designs)
                .with("seed", seed)
                .with("seeds", seeds);
    }
}
