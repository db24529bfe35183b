package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.forecast.Forecaster;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.io.results.ModelFile;
import org.qrc4j.io.series.Hints;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.random.Rng;
import org.qrc4j.seasonal.Seasons;
import org.qrc4j.task.MackeyGlass;
import org.qrc4j.workflow.Forecasts;

class ForecastTest {
    private static final String SMALL = "[reservoir]\nqubits = 3\ndt = 1\nvirtual_nodes = 2\n[designs.local]\n";

    @TempDir
    Path folder;

    private Path dated(String name, double[] values, int from, int to) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(
                                Stream.of("Week,=Level"),
                                IntStream.range(from, to)
                                        .mapToObj(k -> LocalDate.of(2000, 1, 3).plusWeeks(k) + ","
                                                + (k % 50 == 7 ? "." : values[k])))
                        .toList());
    }

    private Path plain(String name, DoubleStream values) throws IOException {
        return Files.write(
                folder.resolve(name), values.mapToObj(Double::toString).toList());
    }

    private Invocation forecast(Path data, String settings, String options) throws IOException {
        return Invocation.of(
                "forecast " + options + "--out",
                folder.resolve("f"),
                data,
                Files.writeString(folder.resolve("e.toml"), settings));
    }

    private double[] lastColumn(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .skip(1)
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                .toArray();
    }

    @Test
    void aFolderHoldsTheSeriesTheScoresAndTheForecast() throws IOException {
        double[] values = MackeyGlass.series(Rng.of(1), 400);
        Invocation run =
                forecast(dated("a.csv", values, 0, 400), SMALL, "--horizon 4 ").succeeds();
        assertThat(run.err()).contains("Read 400 rows", "2000-01-03 to 2007-08-27", "8 gaps");
        assertThat(run.out()).contains("One step ahead, the winner is");
        assertThat(folder.resolve("f/series.csv"))
                .content()
                .startsWith("date,'=Level\n2000-01-03,")
                .contains("\n2000-02-21,\n");
        assertThat(folder.resolve("f/forecast.csv"))
                .content()
                .startsWith("step,date,low,high,value\n1,2007-09-03,")
                .hasLineCount(5);
        assertThat(Invocation.scores(folder.resolve("f"), "nmse")).hasSizeBetween(6, 7);
        assertThat(folder.resolve("f/scores.csv"))
                .content()
                .contains(",,reservoir,", ",,persistence,", ",,sarima,", ",,linear,", ",,quadratic,", ",,esn,");
        assertThat(folder.resolve("f/figures"))
                .isDirectoryContaining("glob:**/forecast.pdf")
                .isDirectoryContaining("glob:**/error-by-horizon.svg");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "profile = {slope = 2, offset = -1}\n[measurement]\nkind = 'grouped'\nshots = 1e9\n"})
    void savingLoadingAndGoingOnEqualsAnUnbrokenRun(String more) throws IOException {
        double[] values = MackeyGlass.series(Rng.of(1), 470);
        forecast(dated("a.csv", values, 0, 400), SMALL + more, "").succeeds();
        Invocation.of(
                        "predict --out",
                        folder.resolve("whole"),
                        folder.resolve("f/model.json"),
                        dated("all.csv", values, 0, 470))
                .succeeds();
        // The second file lacks its first row, which is a gap anyway.
        Invocation.of("predict --out", folder.resolve("first"), folder.resolve("f"), dated("b.csv", values, 400, 457))
                .succeeds();
        Invocation.of(
                        "predict --out",
                        folder.resolve("second"),
                        folder.resolve("first"),
                        dated("c.csv", values, 458, 470))
                .succeeds();
        for (String name : List.of("model.json", "forecast.csv")) {
            assertThat(folder.resolve("second").resolve(name))
                    .hasSameBinaryContentAs(folder.resolve("whole").resolve(name));
        }

        var file = new ExperimentFile(folder.resolve("e.toml"), Map.of(), Purpose.SIMULATE);
        Series all = SeriesFile.read(folder.resolve("all.csv"), Hints.NONE).series();
        ForecastModel unbroken = Forecaster.STANDARD
                .withSeasons(new Seasons(
                        SeriesFile.read(folder.resolve("a.csv"), Hints.NONE)
                                .ending()
                                .clock()
                                .seasons(),
                        false))
                .withReservoirs(Forecasts.reservoirs(file))
                .fit(all.rows(0, 400))
                .model();
        assertThat(ModelFile.read(folder.resolve("whole")).model()).isEqualTo(unbroken.after(all.rows(400, 470)));
    }

    @Test
    void aCycleGoesOnFromOneSavedFile() throws IOException {
        IntFunction<DoubleStream> cycle = rows -> IntStream.range(0, rows).mapToDouble(k -> (1 + 4 * (k % 3)) / 10.0);
        forecast(plain("a.csv", cycle.apply(600)), SMALL, "--horizon 6 ").succeeds();
        assertThat(lastColumn("f/forecast.csv")).containsExactly(cycle.apply(6).toArray(), within(1e-6));
        Path model = Files.move(folder.resolve("f/model.json"), folder.resolve("alone.json"));
        Invocation.of("predict --horizon 2 --out", folder.resolve("p"), model, plain("b.csv", cycle.apply(1)))
                .succeeds();
        assertThat(lastColumn("p/forecast.csv")).containsExactly(new double[] {0.5, 0.9}, within(1e-6));
        assertThat(Invocation.of("predict --out", folder.resolve("q"), model, plain("c.csv", cycle.apply(602)))
                        .succeeds()
                        .err())
                .contains("the first 600 rows");
        assertThat(lastColumn("q/predictions.csv")).containsExactly(new double[] {0.1, 0.5}, within(1e-6));
    }

    @Test
    void unfitSeriesAreRefusedBeforeAnythingIsWritten() throws IOException {
        forecast(plain("a.csv", DoubleStream.generate(() -> 3).limit(500)), "", "")
                .isRefused("a.csv: column \"column 1\" is constant, at 3.0");
        forecast(plain("a.csv", DoubleStream.iterate(0, x -> x + 1).limit(11)), "", "")
                .isRefused("too short: it has 11 rows");
        forecast(plain("a.csv", DoubleStream.iterate(0, x -> x + 1).limit(150)), "", "--horizon 400 ")
                .isRefused("a horizon of at most 150");
        forecast(folder.resolve("a.csv"), "", "--season 52 ")
                .isRefused("a season of 52 rows needs three times as many");
        forecast(folder.resolve("a.csv"), "", "--season yearly ").isRefused("--season");
        forecast(folder.resolve("a.csv"), "", "--season 2,3,4 ").isRefused("at most 2");
        forecast(Files.writeString(folder.resolve("a.csv"), "x\n1\nlow\n2\n"), "", "")
                .isRefused("a.csv:3: \"low\" is text");
        forecast(folder.resolve("absent.csv"), "", "").isRefused("there is no such file");
        assertThat(folder.resolve("f")).doesNotExist();
    }

    @Test
    void aDamagedOrNewerModelIsRefused() throws IOException {
        Path data = plain("a.csv", Arrays.stream(MackeyGlass.series(Rng.of(1), 200)));
        forecast(data, SMALL, "").succeeds();
        String text = Files.readString(folder.resolve("f/model.json"));
        Map<String, String> damages = Map.of(
                text.substring(0, text.length() / 2), "it is damaged",
                text.replace("\"format\" : 2", "\"format\" : 3"), "from a newer qrc",
                text.replace("\"qubits\" : 3", "\"qubits\" : 4"), "components of the state",
                text.replace("\"band\"", "\"bend\""), "it is damaged");
        for (var damage : damages.entrySet()) {
            Invocation.of(
                            "predict --out",
                            folder.resolve("p"),
                            Files.writeString(folder.resolve("m.json"), damage.getKey()),
                            data)
                    .isRefused(damage.getValue());
        }
    }

    @Test
    void generatedSeriesCanBeForecastFromSeveralColumns() throws IOException {
        Invocation.of("generate lorenz --rows 300 --out", folder.resolve("l.csv"))
                .succeeds();
        forecast(folder.resolve("l.csv"), SMALL, "")
                .isRefused("choose one with --column, from 1 \"x\", 2 \"y\", 3 \"z\"");
        forecast(folder.resolve("l.csv"), SMALL, "--column X --inputs y,z ").succeeds();
        assertThat(folder.resolve("f/series.csv")).content().startsWith("y,z,x\n");
        double[] errors = Invocation.scores(folder.resolve("f"), "nmse");
        assertThat(errors[errors.length - 1]).isLessThan(0.02);
    }

    private Path monthly(int rows, IntToDoubleFunction value) throws IOException {
        return Files.write(
                folder.resolve("m.csv"),
                Stream.concat(
                                Stream.of("month,sales"),
                                IntStream.range(0, rows)
                                        .mapToObj(k ->
                                                YearMonth.of(2010, 1).plusMonths(k) + "," + value.applyAsDouble(k)))
                        .toList());
    }

    @Test
    void threeYearsOfMonthsAreEnoughAndTheSeasonCanBeOverridden() throws IOException {
        Rng g = Rng.of(2);
        double[] months = g.normals(12);
        Path data = monthly(36, k -> 100 + 10 * months[k % 12] + 0.3 * g.normal());
        assertThat(forecast(data, SMALL, "--horizon 12 ").succeeds().out())
                .contains("The season is 12 rows long", "seasonal-naive");
        assertThat(lastColumn("f/forecast.csv"))
                .containsExactly(Arrays.stream(months).map(x -> 100 + 10 * x).toArray(), within(1.5));
        assertThat(Invocation.of("forecast --qubits 2 --season none --out", folder.resolve("none"), data)
                        .succeeds()
                        .out())
                .contains("No season is used")
                .doesNotContain("seasonal-naive");
        assertThat(Invocation.of("forecast --qubits 2 --season 6 --out", folder.resolve("six"), data)
                        .succeeds()
                        .out())
                .contains("The season is 6 rows long");
    }

    @Test
    void aSeasonalModelOnLogarithmsIsSavedWholeAndAnOutlierIsNamed() throws IOException {
        Rng g = Rng.of(3);
        double[] values = IntStream.range(0, 160)
                .mapToDouble(k ->
                        Math.exp(0.02 * k + 0.3 * Math.sin(Math.PI * k / 6) + 0.02 * g.normal()) * (k == 40 ? 1000 : 1))
                .toArray();
        assertThat(forecast(monthly(150, k -> values[k]), SMALL, "").succeeds().out())
                .contains(
                        "works on logarithms",
                        "as an outlier, and treated as a gap: row 41.",
                        "quantum features",
                        "95% interval");
        ForecastModel model = ModelFile.read(folder.resolve("f")).model();
        assertThat(model.predict().stream()
                        .mapToDouble(ForecastModel.Point::value)
                        .toArray())
                .containsExactly(lastColumn("f/forecast.csv"));
        assertThat(model.predict().getLast().value()).isCloseTo(values[159], withinPercentage(8));
    }

    @Test
    void errorsOfRoundingAreATie() throws IOException {
        assertThat(forecast(monthly(200, k -> 3.7 + 0.1 * k), SMALL, "")
                        .succeeds()
                        .out())
                .contains("ties with it")
                .doesNotContain("is clear at 95%");
    }
}
