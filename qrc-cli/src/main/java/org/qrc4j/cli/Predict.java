package org.qrc4j.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.io.results.ModelFile;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.workflow.Forecasts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `qrc predict`.
@Command(name = "predict", description = "Continue a saved model on the rows that came since, and forecast from there.")
final class Predict implements Runnable {
    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = "A model.json from forecast or predict, or its folder.")
    private Path saved = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "The new rows. Those that the model has seen may come before them.")
    private Path data = Path.of("");

    @Option(
            names = "--horizon",
            paramLabel = "H",
            description = "How many rows ahead, up to the model's own (default).")
    private @Nullable Integer horizon;

    @Mixin
    private final SeriesOptions reading = new SeriesOptions();

    @Mixin
    private final FolderRun run = new FolderRun();

    @Override
    public void run() {
        ModelFile before = ModelFile.read(saved);
        ForecastModel model = before.model();
        int steps = Objects.requireNonNullElse(horizon, model.rule().horizon());
        Require.that(
                steps >= 1 && steps <= model.rule().horizon(),
                "--horizon",
                "between 1 and " + model.rule().horizon() + ", the one that the model was fitted for",
                steps);
        SeriesFile read = SeriesFile.readAfter(data, reading.hints(), model.columns(), before.ending());
        read.notes().forEach(run.stderr()::println);
        run.run(Forecasts.predict(List.of(data, ModelFile.locate(saved)), before, read, steps));
    }
}
