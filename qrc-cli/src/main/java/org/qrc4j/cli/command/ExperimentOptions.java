package org.qrc4j.cli.command;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.Purpose;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// The experiment file and the options that override it.
final class ExperimentOptions {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE.toml",
            description = "The experiment file. Without one, the paper's settings apply.")
    private @Nullable Path file;

    @Option(names = "--qubits", paramLabel = "N", description = "The number of qubits (default: 5).")
    private @Nullable String qubits;

    @Option(
            names = "--designs",
            paramLabel = "A,B",
            description =
                    "Designs of the file, or from local, unequal, collective, pair-loss, exchange, gain-loss, dephasing, none and fn.")
    private @Nullable String designs;

    @Option(
            names = "--tasks",
            paramLabel = "A,B",
            description =
                    "From stm, narma10 (or another order), parity, mg150, ipc and lorenz (default: stm,narma10; stm for design).")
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

    @Option(
            names = "--seed",
            paramLabel = "E",
            description = "The number from which their seeds are drawn (default: 2024, the paper's).")
    private @Nullable String seed;

    @Option(
            names = "--seeds",
            paramLabel = "S,T",
            description = "The reservoirs' own seeds, in place of --reservoirs and --seed.")
    private @Nullable String seeds;

    ExperimentFile read(Purpose purpose) {
        return read(purpose, new Overrides());
    }

    /// Reads the file, with `more` options of the command's own.
    ExperimentFile read(Purpose purpose, Overrides more) {
        more.with("qubits", qubits)
                .with("designs", designs)
                .with("tasks", tasks)
                .with("washout", washout)
                .with("reservoirs", reservoirs)
                .with("seed", seed)
                .with("seeds", seeds);
        return new ExperimentFile(file, more.given, purpose);
    }
}
