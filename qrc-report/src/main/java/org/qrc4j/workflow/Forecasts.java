package org.qrc4j.workflow;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.Sha256;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Setup;
import org.qrc4j.forecast.Continuation;
import org.qrc4j.forecast.Forecast;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.forecast.Forecaster;
import org.qrc4j.forecast.Method;
import org.qrc4j.forecast.Reservoirs;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.results.Csv;
import org.qrc4j.io.results.ModelFile;
import org.qrc4j.io.results.ResultFolder;
import org.qrc4j.io.series.Clock;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;
import org.qrc4j.report.ForecastReport;
import org.qrc4j.seasonal.Seasons;

/// The runs that forecast a series from a file.
public final class Forecasts {
    private Forecasts() {}

    /// What `qrc forecast` does. The file's reservoir, designs and measurement take the place of those of `wanted`, and
    /// its dates propose seasons unless those are fixed.
    ///
    /// @param data where `read` came from
    public static Workflow forecast(Path data, SeriesFile read, ExperimentFile file, Forecaster wanted) {
        Clock clock = read.ending().clock();
        Forecaster forecaster = wanted.withReservoirs(reservoirs(file))
                .withSeasons(
                        wanted.seasons().fixed() || clock == null
                                ? wanted.seasons()
                                : new Seasons(clock.seasons(), false));
        double bytes;
        try {
            bytes = forecaster.check(read.series());
        } catch (InputException e) {
            throw e.at(data.toString());
        }
        return new Workflow(
                "forecast",
                settings(file, forecaster, read.series()),
                Stream.concat(Stream.of(data), file.files().stream()).toList(),
                bytes,
                (runner, folder) -> {
                    Forecast forecast = forecaster.fit(read.series(), runner);
                    List<ForecastModel.Point> points = forecast.model().predict();
                    write(folder, read, forecast.model(), points);
                    Csv.writeScores(folder, Map.of("forecast", forecast.scores()));
                    ForecastReport.writeSummary(folder, forecast);
                    return () -> ForecastReport.of(forecast, read, points);
                });
    }

    /// The forecaster for any of the `options` `horizon`, `method` and `season`, as a user has typed them.
    ///
    /// @param prefix what stands before an option's name in a message
    @Internal
    public static Forecaster forecaster(Map<String, String> options, String prefix) {
        Forecaster usual = Forecaster.STANDARD;
        String horizon = options.getOrDefault("horizon", Integer.toString(usual.horizon()));
        Require.that(horizon.matches("-?\\d{1,9}"), prefix + "horizon", "a whole number of rows", horizon);
        String season = options.getOrDefault("season", "").replace(" ", "");
        Require.that(
                season.matches("(?i)|none|\\d{1,9}(,\\d{1,9})*"),
                prefix + "season",
                "one or two whole numbers of rows, or none",
                season);
        return usual.withHorizon(Integer.parseInt(horizon))
                .withMethod(Names.parse(
                        prefix + "method", options.getOrDefault("method", Names.of(usual.method())), Method.class))
                .withSeasons(
                        season.isEmpty()
                                ? Seasons.UNKNOWN
                                : season.matches("(?i)none|1")
                                        ? Seasons.of()
                                        : new Seasons(
                                                Stream.of(season.split(",", -1))
                                                        .map(Integer::valueOf)
                                                        .toList(),
                                                true));
    }

    /// What `qrc predict` does, for so many `steps` ahead.
    ///
    /// @param sources where `before` and `read` came from
    public static Workflow predict(List<Path> sources, ModelFile before, SeriesFile read, int steps) {
        ForecastModel model = before.model();
        Map<String, Object> settings =
                new TreeMap<>(Map.of("model", before.digest(), "series", settings(read.series()), "horizon", steps));
        return new Workflow("predict", settings, sources, Job.bytes(model.reservoir()), (runner, folder) -> {
            Continuation continued = Continuation.of(model, read.series(), runner.progress());
            List<ForecastModel.Point> points = continued.model().predict().subList(0, steps);
            write(folder, read, continued.model(), points);
            before.writePredictions(folder, read, continued.predictions());
            Csv.writeScores(folder, Map.of("predict", continued.scores()));
            return () -> ForecastReport.of(continued, read, points);
        });
    }

    private static void write(
            ResultFolder folder, SeriesFile read, ForecastModel model, List<ForecastModel.Point> points) {
        var saved = new ModelFile(model, read.ending());
        Csv.writeSeries(folder, read);
        saved.write(folder);
        saved.writeForecast(folder, points);
    }

    /// Whatever the user has set is taken out of the search.
    @Internal
    public static Reservoirs reservoirs(ExperimentFile file) {
        Setup setup = file.single("forecast");
        Require.that(setup.matching() == null, "a forecast's designs", "as written", "matched");
        Require.that(
                setup.noiseSeed() == 0, "a forecast's shot noise", "that of its seed, with no noise_seed", "set apart");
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
                                ? List.of("parameters", "reservoir", "measurement", "sha256", "designs", "order")
                                : List.of("parameters", "reservoir", "measurement", "sha256"));
        Reservoirs choices = forecaster.reservoirs();
        settings.put("seed", choices.seed());
        settings.put("series", settings(series));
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

    /// What identifies the rows among the settings of a run.
    private static Map<String, Object> settings(Series series) {
        ByteBuffer bytes = ByteBuffer.allocate(series.rows() * series.names().size() * Double.BYTES);
        for (int k = 0; k < series.rows(); k++) {
            Arrays.stream(series.values().row(k)).forEach(bytes::putDouble);
        }
        return new TreeMap<>(
                Map.of("columns", series.names(), "rows", series.rows(), "sha256", Sha256.of(bytes.array())));
    }
}
