package org.qrc4j.cli;

import java.nio.file.Path;
import org.qrc4j.io.disk.FeatureFile;
import picocli.CommandLine.Option;

/// The options of the commands that write one file.
final class FileOutput {
    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The .csv or .npy file to write.")
    private Path out = Path.of("");

    @Option(names = "--force", description = "Replace that file if it exists.")
    private boolean force;

    FeatureFile file() {
        return new FeatureFile(out, force);
    }
}
