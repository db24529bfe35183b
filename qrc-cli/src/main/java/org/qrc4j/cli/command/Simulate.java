package org.qrc4j.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.qrc4j.InputException;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.FeatureFile;
import org.qrc4j.cli.files.InputRows;
import org.qrc4j.cli.files.Purpose;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Trial;
import org.qrc4j.measurement.Observer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `qrc simulate`.
@Command(
        name = "simulate",
        description = "Write the features of the first reservoir under one design, a row for each of your inputs.")
final class Simulate implements Callable<Integer> {
    @Mixin
    private final ExperimentOptions options = new ExperimentOptions();

    @Mixin
    private final Threads threads = new Threads();

    @Option(
            names = "--input",
            required = true,
            paramLabel = "FILE",
            description = "A row per step and a column per drive, from 0 to 1, as delimited text or .npy.")
    private Path input = Path.of("");

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The .csv or .npy file to write.")
    private Path out = Path.of("");

    @Override
    public Integer call() throws IOException {
        FeatureFile.requireFormat(out);
        if (Files.exists(out) && Files.exists(input) && Files.isSameFile(input, out)) {
            throw new InputException("--out would overwrite the inputs; choose another file");
        }
        ExperimentFile file = options.read(Purpose.SIMULATE);
        Setup setup = file.single("simulate");
        if (setup.labels().size() > 1) {
            throw new InputException(
                    "simulate runs one design; pick one of " + String.join(", ", setup.labels()) + " with --designs");
        }
        long seed = file.experiment().seeds().getFirst();
        try (Observer observer = new Trial(seed, threads.count())
                        .observe(setup, setup.requireDesign(setup.labels().getFirst(), seed));
                var bar = new TerminalProgress()) {
            var rows = new InputRows(input, observer.model().channels());
            var done = new AtomicLong();
            FeatureFile.write(
                    out,
                    observer.model().featureNames(),
                    rows.count(),
                    sink -> rows.forEach(row -> {
                        sink.accept(observer.step(row));
                        bar.update("simulating", done.incrementAndGet(), rows.count());
                    }));
        }
        return 0;
    }
}
