package org.qrc4j.workflow;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Progress;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Trial;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.disk.FeatureFile;
import org.qrc4j.io.series.InputRows;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Design;

/// The run that writes the features of one reservoir for the user's own inputs.
public final class Simulation {
    private Simulation() {}

    /// What `qrc simulate` does. Neither the inputs nor the features are ever all in memory.
    ///
    /// @param input a table with a row per step and a column per channel, or an array of samples × steps × channels
    public static void run(ExperimentFile file, Path input, FeatureFile out, int threads, Progress progress) {
        out.check(Stream.concat(Stream.of(input), file.files().stream()).toList());
        Setup setup = file.single("simulate");
        if (setup.labels().size() > 1) {
            throw new InputException(
                    "simulate runs one design; pick one of " + String.join(", ", setup.labels()) + " with --designs");
        }
        long seed = file.experiment().seeds().getFirst();
        Design design = setup.requireDesign(setup.labels().getFirst(), seed);
        Machine machine = setup.machine(design, seed);
        var rows = new InputRows(input, machine.channels(), setup.reservoir().inputRange());
        Episode episode = rows.episode();
        try (Run run = new Trial(seed, threads)
                .start(setup, design, episode == null ? rows.count() : episode.steps(), episode)) {
            progress.update("simulating", 0, rows.count());
            var done = new AtomicLong();
            out.write(
                    machine.featureNames(),
                    rows.count(),
                    episode == null ? 0 : episode.steps(),
                    sink -> rows.forEach(row -> {
                        sink.accept(run.step(row));
                        progress.update("simulating", done.incrementAndGet(), rows.count());
                    }));
        }
    }
}
