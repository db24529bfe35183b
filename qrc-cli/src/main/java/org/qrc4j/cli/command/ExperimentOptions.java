package org.qrc4j.cli.command;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.model.Design;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// The experiment file and the options that override it. Values stay text here: the file's reader checks both alike.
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
            description = "From stm, narma10 (or another order), parity, mg150, ipc and lorenz (default: stm,narma10).")
    private @Nullable String tasks;

    @Option(
            names = "--washout",
            paramLabel = "W",
            description =
                    "The inputs before the first scored row, or auto to go on until the initial state is forgotten (default: auto).")
    private @Nullable String washout;

    @Option(names = "--reservoirs", paramLabel = "R", description = "How many random reservoirs (default: 32).")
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

    /// Reads the file.
    ///
    /// @param usualDesigns the presets to use where no design is named
    ExperimentFile read(List<Design> usualDesigns) {
        Map<String, String> given = new LinkedHashMap<>();
        BiConsumer<String, @Nullable String> add = (name, value) -> {
            if (value != null) {
                given.put(name, value);
            }
        };
        add.accept("qubits", qubits);
        add.accept("designs", designs);
        add.accept("tasks", tasks);
        add.accept("washout", washout);
        add.accept("reservoirs", reservoirs);
        add.accept("seed", seed);
        add.accept("seeds", seeds);
        return new ExperimentFile(
                file, given, usualDesigns.stream().map(Design::name).toList());
    }
}
