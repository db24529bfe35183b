package org.qrc4j.cli.command;

import java.nio.file.Path;
import java.util.List;
import org.qrc4j.cli.files.FeatureFile;
import picocli.CommandLine.Option;

/// The options of the commands that write one file.
final class FileOutput {
    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The .csv or .npy file to write.")
    private Path out = Path.of("");

    @Option(names = "--force", description = "Replace that file if it exists.")
    private boolean force;

    /// The file, once it is sure that a run which reads `inputs` may write it.
    FeatureFile file(List<Path> inputs) {
        return new FeatureFile(out, force).check(inputs);
    }
}
