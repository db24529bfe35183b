package org.qrc4j.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Names;
import org.qrc4j.forecast.Forecaster;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.workflow.Forecasts;
import org.qrc4j.workflow.Workflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `qrc forecast`.
@Command(
        name = "forecast",
        description = "Forecast your own series with a reservoir, and test it against classical baselines.")
final class ForecastCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "FILE", description = "The series, as delimited text, .xlsx or .npy.")
    private Path data = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FILE.toml",
            description =
                    "An experiment file. What it sets of the reservoir, the designs and the measurement is not tuned.")
    private @Nullable Path experiment;

    @Option(names = "--horizon", paramLabel = "H", description = "How many rows ahead to forecast (default: 10).")
    private int horizon = Forecaster.STANDARD.horizon();

    @Option(
            names = "--method",
            paramLabel = "M",
            description = "direct, with a readout for each step ahead (default), or closed-loop.")
    private String method = Names.of(Forecaster.STANDARD.method());

    @Option(
            names = "--season",
            split = ",",
            paramLabel = "ROWS",
            description =
                    "The length of a season, or of two, as in 48,336; or none (default: found from the dates and the rows).")
    private List<String> seasons = List.of();

    @Mixin
    private final SeriesOptions reading = new SeriesOptions();

    @Mixin
    private final ReservoirOptions reservoir = new ReservoirOptions();

    @Mixin
    private final JobRun run = new JobRun();

    @Override
    public void run() {
        var file = new ExperimentFile(experiment, reservoir.addTo(new Overrides()).given, Purpose.SIMULATE);
        SeriesFile read = SeriesFile.read(data, reading.hints());
        Workflow workflow = Forecasts.forecast(
                data,
                read,
                file,
                Forecasts.forecaster(
                        Map.of(
                                "horizon",
                                Integer.toString(horizon),
                                "method",
                                method,
                                "season",
                                String.join(",", seasons)),
                        "--"));
        read.notes().forEach(run.stderr()::println);
        run.run(workflow);
    }
}
