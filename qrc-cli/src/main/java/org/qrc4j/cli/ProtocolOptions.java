package org.qrc4j.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options of the commands that score tasks.
final class ProtocolOptions {
    @Option(
            names = "--tasks",
            paramLabel = "A,B",
            description =
                    "From stm, narma10 (or another order), parity, mg150, ipc, lorenz, vpt, equalisation and the file's own (default: the file's own, or else stm,narma10; stm for design).")
    private @Nullable String tasks;

    @Option(
            names = "--washout",
            paramLabel = "W",
            description =
                    "The inputs before the first scored row, or auto to go on until the initial state is forgotten (default: auto).")
    private @Nullable String washout;

    @Option(
            names = "--reservoirs",
            paramLabel = "R",
            description = "How many random reservoirs (default: 32; 8 for design).")
    private @Nullable String reservoirs;

    Overrides overrides() {
        return new Overrides().with("tasks", tasks).with("washout", washout).with("reservoirs", reservoirs);
    }
}
