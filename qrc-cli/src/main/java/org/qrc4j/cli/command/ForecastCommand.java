package org.qrc4j.cli.command;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.Purpose;
import org.qrc4j.cli.report.ForecastReport;
import org.qrc4j.cli.series.Clock;
import org.qrc4j.cli.series.ModelFile;
import org.qrc4j.cli.series.SeriesFile;
import org.qrc4j.experiment.Setup;
import org.qrc4j.forecast.Forecast;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.forecast.Forecaster;
import org.qrc4j.forecast.Method;
import org.qrc4j.forecast.Reservoirs;
import org.qrc4j.forecast.Series;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;
import org.qrc4j.seasonal.Seasons;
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
        var forecaster = new Forecaster(
                horizon,
                Names.parse("--method", method, Method.class),
                reservoirs(file),
                seasons(read.ending().clock()));
        double bytes;
        try {
            bytes = forecaster.check(read.series());
        } catch (InputException e) {
            throw e.at(data.toString());
        }
        read.notes().forEach(run.stderr()::println);
        List<Path> inputs =
                Stream.concat(Stream.of(data), file.files().stream()).toList();
        run.run(settings(file, forecaster, read.series()), inputs, bytes, (runner, folder) -> {
            Forecast forecast = forecaster.fit(read.series(), runner);
            var model = new ModelFile(forecast.model(), read.ending());
            List<ForecastModel.Point> points = forecast.model().predict();
            read.write(folder);
            model.write(folder);
            model.writeForecast(folder, points);
            Csv.writeScores(folder, Map.of("forecast", forecast.scores()));
            ForecastReport.writeSummary(folder, forecast);
            return ForecastReport.of(forecast, read, points);
        });
    }

    private Seasons seasons(@Nullable Clock clock) {
        if (seasons.isEmpty()) {
            return clock == null ? Seasons.UNKNOWN : new Seasons(clock.seasons(), false);
        }
        if (seasons.size() == 1 && seasons.getFirst().matches("(?i)none|1")) {
            return Seasons.of();
        }
        Require.that(
                seasons.stream().allMatch(text -> text.strip().matches("\\d{1,9}")),
                "--season",
                "one or two whole numbers of rows, or none",
                String.join(",", seasons));
        return new Seasons(
                seasons.stream().map(String::strip).map(Integer::valueOf).toList(), true);
    }

    /// Whatever the user has set is taken out of the search.
    static Reservoirs reservoirs(ExperimentFile file) {
        Setup setup = file.single("forecast");
        Require.that(setup.matching() == null, "a forecast's designs", "as written", "matched");
        long seed = file.experiment().seeds().getFirst();
        Reservoir reservoir = setup.reservoir();
        Reservoirs choices = Reservoirs.STANDARD.withReservoir(reservoir, seed).withMeasurement(setup.measurement());
        if (file.gives("designs")) {
            choices = choices.withDesigns(setup.labels().stream()
                    .map(label -> setup.requireDesign(label, seed))
                    .toList());
        }
        Integer nodes = reservoir.virtualNodes();
        choices = nodes == null ? choices : choices.withVirtualNodes(nodes);
        return file.gives("dt") ? choices.withDts(reservoir.dt()) : choices;
    }

    private static Map<String, Object> settings(ExperimentFile file, Forecaster forecaster, Series series) {
        Map<String, Object> settings = new LinkedHashMap<>(file.settings());
        settings.keySet()
                .retainAll(
                        file.gives("designs")
                                ? List.of("reservoir", "measurement", "sha256", "designs", "order")
                                : List.of("reservoir", "measurement", "sha256"));
        Reservoirs choices = forecaster.reservoirs();
        settings.put("seed", choices.seed());
        settings.put("series", SeriesOptions.settings(series));
        settings.put("horizon", forecaster.horizon());
        if (forecaster.seasons().fixed()) {
            settings.put("seasons", forecaster.seasons().periods());
        }
        settings.put("method", Names.of(forecaster.method()));
        settings.put(
                "candidates",
                new TreeMap<>(Map.of(
                        "designs", choices.designs().stream().map(Design::name).toList(),
                        "multiplier", choices.multipliers(),
                        "dt", choices.dts(),
                        "virtual_nodes", choices.virtualNodes())));
        return settings;
    }
}
