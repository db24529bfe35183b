package org.qrc4j.io.results;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.Resources;
import org.qrc4j.Sha256;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.forecast.Band;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.forecast.ForecastReadout;
import org.qrc4j.forecast.Method;
import org.qrc4j.forecast.Scaling;
import org.qrc4j.forecast.Snapshot;
import org.qrc4j.io.codec.Codec;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.series.Clock;
import org.qrc4j.io.series.Dates;
import org.qrc4j.io.series.Hints;
import org.qrc4j.io.series.SeriesEnd;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.io.series.Tail;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.model.InitialState;
import org.qrc4j.seasonal.Logarithm;
import org.qrc4j.seasonal.Sarima;
import org.qrc4j.statistics.Interval;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// `model.json`: a fitted model, and where its series ended.
///
/// @param model ready to forecast or to take further rows
/// @param ending the last time and rows, by which later rows are recognised
public record ModelFile(ForecastModel model, SeriesEnd ending) {
    /// The layout that `docs/files.md` describes. Later programs must open every earlier one.
    public static final int FORMAT = 2;

    private static final long MAX_BYTES = 1L << 30;

    static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    // These records are the format. They stand apart from the library's types, so that those can change.

    record Stored(
            int format,
            String version,
            List<Map<String, Object>> copies,
            Map<String, Object> measurement,
            long seed,
            List<StoredColumn> columns,
            String method,
            List<StoredReadout> readouts,
            List<List<Double>> band,
            double zeroBelow,
            StoredState state) {}

    record StoredColumn(
            String name,
            @Nullable List<Double> logarithm,
            List<StoredFactor> factors,
            double low,
            double high,
            @Nullable Double jump,
            boolean nonNegative) {}

    record StoredFactor(int lag, double ar, double ma) {}

    record StoredReadout(List<Double> weights) {}

    record StoredState(
            long rows,
            List<Double> latest,
            List<Double> filters,
            List<Double> features,
            List<Double> components,
            String fingerprint,
            @Nullable String time,
            @Nullable String zone,
            @Nullable String unit,
            long step,
            int days,
            String dateOrder,
            List<String> gaps,
            StoredTail tail) {}

    record StoredTail(List<Double> values, @Nullable Double count, double step) {}

    public void write(ResultFolder folder) {
        folder.write("model.json", text(Resources.version()));
    }

    /// The SHA-256 of the model, whichever program wrote it.
    @Internal
    public String digest() {
        return Sha256.of(text("").getBytes(StandardCharsets.UTF_8));
    }

    private String text(String version) {
        ForecastReadout rule = model.rule();
        var stored = new Stored(
                FORMAT,
                version,
                model.reservoir().models().stream().map(Codec::write).toList(),
                Codec.write(model.reservoir().measurement()),
                model.seed(),
                IntStream.range(0, model.columns().size())
                        .mapToObj(c -> {
                            Scaling scaling = rule.scalings().get(c);
                            Logarithm logarithm = scaling.base().logarithm();
                            return new StoredColumn(
                                    model.columns().get(c),
                                    logarithm == null ? null : List.of(logarithm.low(), logarithm.high()),
                                    scaling.base().factors().stream()
                                            .map(f -> new StoredFactor(f.lag(), f.ar(), f.ma()))
                                            .toList(),
                                    scaling.low(),
                                    scaling.high(),
                                    Double.isFinite(scaling.jump()) ? Double.valueOf(scaling.jump()) : null,
                                    scaling.nonNegative());
                        })
                        .toList(),
                Names.of(rule.method()),
                IntStream.range(0, rule.weights().rows())
                        .mapToObj(h -> new StoredReadout(list(rule.weights().rows(h, h + 1))))
                        .toList(),
                model.band().offsets().stream()
                        .map(step -> List.of(step.low(), step.high()))
                        .toList(),
                model.band().zeroBelow(),
                stored(model.snapshot()));
        return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(stored) + "\n";
    }

    private static List<Double> list(Matrix row) {
        return Arrays.stream(row.row(0)).boxed().toList();
    }

    private StoredState stored(Snapshot snapshot) {
        Long time = ending.time();
        Clock clock = ending.clock();
        ZoneId zone = ending.zone();
        return new StoredState(
                snapshot.rows(),
                list(snapshot.latest()),
                list(snapshot.filters()),
                list(snapshot.features()),
                list(snapshot.state()),
                HexFormat.of().toHexDigits(ending.fingerprint()),
                time == null ? null : Dates.instant(time).toString(),
                zone == null ? null : zone.getId(),
                clock == null ? null : Names.of(clock.unit()),
                clock == null ? 0 : clock.step(),
                clock == null ? 0 : clock.days(),
                Names.of(ending.order()),
                ending.gaps(),
                new StoredTail(
                        ending.tail().values(),
                        ending.tail().count(),
                        ending.tail().step()));
    }

    /// The file itself, or the one in a result folder.
    @Internal
    public static Path locate(Path path) {
        return Files.isDirectory(path) ? path.resolve("model.json") : path;
    }

    /// Reads the file of any released format, or that in the result folder `path`.
    public static ModelFile read(Path path) {
        Path file = locate(path);
        try {
            Require.that(Files.size(file) <= MAX_BYTES, "a model's size", "at most 1 GB", Files.size(file) + " bytes");
            JsonNode tree = JSON.readTree(Files.readAllBytes(file));
            int format = tree.path("format").asInt(0);
            if (format > FORMAT) {
                throw new InputException("this model has format " + format + ", from a newer qrc; upgrade to read it");
            }
            return of(JSON.treeToValue(format == 1 ? ModelFormatOne.upgraded((ObjectNode) tree) : tree, Stored.class));
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        } catch (InputException e) {
            throw e.at(file.toString());
        } catch (RuntimeException _) {
            throw new InputException(
                            "this is not a model as qrc forecast writes it, or it is damaged; give a whole model.json")
                    .at(file.toString());
        }
    }

    private static ModelFile of(Stored stored) {
        StoredState state = stored.state;
        var rule = new ForecastReadout(
                stored.columns.stream()
                        .map(c -> new Scaling(
                                new Sarima(
                                        c.logarithm == null
                                                ? null
                                                : new Logarithm(c.logarithm.get(0), c.logarithm.get(1)),
                                        c.factors.stream()
                                                .map(f -> new Sarima.Factor(f.lag, f.ar, f.ma))
                                                .toList()),
                                c.low,
                                c.high,
                                Objects.requireNonNullElse(c.jump, Double.POSITIVE_INFINITY),
                                c.nonNegative))
                        .toList(),
                Names.parse("method", stored.method, Method.class),
                stored.band.size(),
                stored.readouts.stream()
                        .map(readout -> row(readout.weights))
                        .reduce(Matrix::above)
                        .orElseThrow());
        Long time = state.time == null ? null : Dates.micros(Instant.parse(state.time));
        return new ModelFile(
                new ForecastModel(
                        stored.columns.stream().map(StoredColumn::name).toList(),
                        new QuantumMachine(
                                stored.copies.stream()
                                        .map(copy -> new QuantumMachine.Copy(
                                                Codec.model(copy), InitialState.Standard.GROUND, 0))
                                        .toList(),
                                Codec.measurement(stored.measurement)),
                        stored.seed,
                        rule,
                        new Band(
                                stored.band.stream()
                                        .map(step -> new Interval(step.get(0), step.get(1)))
                                        .toList(),
                                stored.zeroBelow),
                        new Snapshot(
                                state.rows,
                                row(state.latest),
                                row(state.filters),
                                row(state.components),
                                row(state.features))),
                new SeriesEnd(
                        state.rows,
                        HexFormat.fromHexDigitsToLong(state.fingerprint),
                        time,
                        state.zone == null ? null : ZoneId.of(state.zone),
                        time == null || state.unit == null
                                ? null
                                : new Clock(Names.parse("unit", state.unit, Clock.Unit.class), state.step, state.days),
                        Names.parse("date order", state.dateOrder, Hints.DateOrder.class),
                        List.copyOf(state.gaps),
                        new Tail(state.tail.values, state.tail.count, state.tail.step)));
    }

    private static Matrix row(List<Double> values) {
        return Matrix.of(1, values.size(), (_, j) -> Require.finite("a number of the model", values.get(j)));
    }

    /// `predictions.csv`: the one-step forecast of each row that this model went on to.
    @Internal
    public void writePredictions(ResultFolder folder, SeriesFile read, Matrix predictions) {
        Csv.write(
                folder,
                "predictions.csv",
                List.of("row", "date", "observed", "predicted"),
                IntStream.range(0, read.series().rows())
                        .mapToObj(k -> List.of(
                                model.snapshot().rows() + k + 1,
                                read.dates().isEmpty() ? "" : read.dates().get(k),
                                read.series().target(k),
                                predictions.get(k, 0))));
    }

    /// `forecast.csv`.
    public void writeForecast(ResultFolder folder, List<ForecastModel.Point> points) {
        Csv.write(
                folder,
                "forecast.csv",
                List.of("step", "date", "low", "high", "value"),
                IntStream.range(0, points.size())
                        .mapToObj(h -> List.of(
                                h + 1,
                                ending.dateAfter(h + 1),
                                points.get(h).band().low(),
                                points.get(h).band().high(),
                                points.get(h).value())));
    }
}
