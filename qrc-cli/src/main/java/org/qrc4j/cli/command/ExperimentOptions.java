package org.qrc4j.cli.command;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.Purpose;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// The experiment file and the options that override it.
final class ExperimentOptions {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE.toml",
            description = "The experiment file. Without one, the paper's settings apply.")
    private @Nullable Path file;

    @Mixin
    private final ReservoirOptions reservoir = new ReservoirOptions();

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

    ExperimentFile read(Purpose purpose) {
        return read(purpose, new Overrides());
    }

    /// Reads the file, with `more` options of the command's own.
    ExperimentFile read(Purpose purpose, Overrides more) {
        reservoir.addTo(more).with("tasks", tasks).with("washout", washout).with("reservoirs", reservoirs);
        return new ExperimentFile(file, more.given, purpose);
    }
}
