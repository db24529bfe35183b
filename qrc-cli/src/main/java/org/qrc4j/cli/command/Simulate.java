package org.qrc4j.cli.command;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.FeatureFile;
import org.qrc4j.cli.files.Purpose;
import org.qrc4j.cli.series.InputRows;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Trial;
import org.qrc4j.measurement.Observer;
import org.qrc4j.model.Design;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `qrc simulate`.
@Command(
        name = "simulate",
        description = "Write the features of the first reservoir under one design, a row for each of your inputs.")
final class Simulate implements Runnable {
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

    @Mixin
    private final FileOutput output = new FileOutput();

    @Override
    public void run() {
        ExperimentFile file = options.read(Purpose.SIMULATE);
        FeatureFile out = output.file(
                Stream.concat(Stream.of(input), file.files().stream()).toList());
        Setup setup = file.single("simulate");
        if (setup.labels().size() > 1) {
            throw new InputException(
                    "simulate runs one design; pick one of " + String.join(", ", setup.labels()) + " with --designs");
        }
        long seed = file.experiment().seeds().getFirst();
        Design design = setup.requireDesign(setup.labels().getFirst(), seed);
        var rows = new InputRows(input, setup.reservoir().model(design, seed).channels());
        try (Observer observer = new Trial(seed, threads.count()).observe(setup, design, rows.count());
                var bar = new TerminalProgress()) {
            bar.update("simulating", 0, rows.count());
            var done = new AtomicLong();
            out.write(
                    observer.model().featureNames(),
                    rows.count(),
                    sink -> rows.forEach(row -> {
                        sink.accept(observer.step(row));
                        bar.update("simulating", done.incrementAndGet(), rows.count());
                    }));
        }
    }
}
