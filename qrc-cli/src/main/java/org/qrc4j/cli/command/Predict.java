package org.qrc4j.cli.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.report.ForecastReport;
import org.qrc4j.cli.series.ModelFile;
import org.qrc4j.cli.series.SeriesFile;
import org.qrc4j.experiment.Job;
import org.qrc4j.forecast.Continuation;
import org.qrc4j.forecast.ForecastModel;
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
        Map<String, Object> settings = new TreeMap<>(
                Map.of("model", before.digest(), "series", SeriesOptions.settings(read.series()), "horizon", steps));
        run.run(
                settings,
                List.of(data, ModelFile.locate(saved)),
                Job.stateBytes(model.reservoir().qubits()),
                (runner, folder) -> {
                    Continuation continued = Continuation.of(model, read.series(), runner.progress());
                    var after = new ModelFile(continued.model(), read.ending());
                    List<ForecastModel.Point> points =
                            continued.model().predict().subList(0, steps);
                    read.write(folder);
                    after.write(folder);
                    after.writeForecast(folder, points);
                    Csv.write(
                            folder,
                            "predictions.csv",
                            List.of("row", "date", "observed", "predicted"),
                            IntStream.range(0, read.series().rows())
                                    .mapToObj(k -> List.of(
                                            model.snapshot().rows() + k + 1,
                                            read.dates().isEmpty()
                                                    ? ""
                                                    : read.dates().get(k),
                                            read.series().target(k),
                                            continued.predictions().get(k, 0))));
                    Csv.writeScores(folder, Map.of("predict", continued.scores()));
                    return ForecastReport.of(continued, read, points);
                });
    }
}
