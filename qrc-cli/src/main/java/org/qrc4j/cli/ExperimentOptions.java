package org.qrc4j.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import picocli.CommandLine.Mixin;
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

    ExperimentFile read(Purpose purpose) {
        return read(purpose, new Overrides());
    }

    /// Reads the file, with `more` options of the command's own.
    ExperimentFile read(Purpose purpose, Overrides more) {
        reservoir.addTo(more);
        return new ExperimentFile(file, more.given, purpose);
    }
}
