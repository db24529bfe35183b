package org.qrc4j.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.RidgeQr;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.Lags;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Reservoir;
import org.qrc4j.random.Rng;
import org.qrc4j.seasonal.Sarima;
import org.qrc4j.task.MackeyGlass;

class ForecasterTest {
    /// Three qubits and few candidates, for speed.
    private static final Reservoirs SMALL = Reservoirs.STANDARD
            .withReservoir(Reservoir.STANDARD.withQubits(3), 1)
            .withDesigns(List.of(Design.of(Family.LOCAL)))
            .withDts(0.5, 2.0)
            .withVirtualNodes(2);

    private static final Forecaster QUICK = Forecaster.STANDARD.withHorizon(6).withReservoirs(SMALL);

    private static double[] chaos(int rows) {
        return MackeyGlass.series(Rng.of(1), rows);
    }

    private static double[] values(ForecastModel model) {
        return model.predict().stream().mapToDouble(ForecastModel.Point::value).toArray();
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void aCycleIsContinuedAndNotJustRepeated(Method method) {
        double[] cycle =
                IntStream.range(0, 600).mapToDouble(k -> 0.1 + 0.4 * (k % 3)).toArray();
        assertThat(values(QUICK.withMethod(method).fit(Series.of(cycle)).model()))
                .containsExactly(new double[] {0.1, 0.5, 0.9, 0.1, 0.5, 0.9}, within(1e-6));
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void theTestRowsChangeNothingThatIsFittedOrChosen(Method method) {
        double[] values = chaos(500);
        Forecast before = QUICK.withMethod(method).fit(Series.of(values));
        Rng g = Rng.of(2);
        Arrays.setAll(values, k -> k < before.parts().test() ? values[k] : k % 7 == 0 ? Double.NaN : 50 * g.normal());
        Forecast after = QUICK.withMethod(method).fit(Series.of(values));

        assertThat(after.model())
                .usingRecursiveComparison()
                .ignoringFields("snapshot")
                .isEqualTo(before.model());
        Function<Forecast, List<?>> choices = forecast -> forecast.skills().stream()
                .map(skill -> List.of(skill.settings(), skill.ridge(), skill.uses()))
                .toList();
        assertThat(choices.apply(after)).isEqualTo(choices.apply(before));
        assertThat(after.skill(Contender.RESERVOIR).outside()).isGreaterThan(0.9);
    }

    @Test
    void theReservoirAddsToALinearModelWhereTheSeriesIsNotLinear() {
        Forecast forecast = QUICK.withHorizon(1)
                .fit(Series.of(DoubleStream.iterate(0.3, x -> 3.9 * x * (1 - x))
                        .limit(600)
                        .toArray()));
        Skill reservoir = forecast.skill(Contender.RESERVOIR);
        assertThat(reservoir.uses()).isEqualTo(Contender.RESERVOIR);
        assertThat(forecast.quantumGain())
                .isCloseTo(
                        1 - reservoir.nmse(1) / forecast.skill(Contender.LINEAR).nmse(1), within(1e-9))
                .isStrictlyBetween(
                        forecast.quantumGainInterval().low(),
                        forecast.quantumGainInterval().high());
        assertThat(forecast.quantumGainInterval().low()).isGreaterThan(0.8);
        assertThat(forecast.skill(Contender.ESN).features()
                        - (int) forecast.skill(Contender.ESN).settings().get("lags", Integer.class))
                .isEqualTo(forecast.model().reservoir().features());
    }

    @Test
    void aForecastUsesNoLaterRow() {
        double[] values = chaos(500);
        Forecast before = QUICK.fit(Series.of(values));
        values[450] += 0.1;
        Forecast after = QUICK.fit(Series.of(values));
        for (Contender contender : EnumSet.complementOf(EnumSet.of(Contender.SEASONAL_NAIVE))) {
            Matrix own = after.skill(contender).predictions();
            assertThat(own.rows(0, 51))
                    .isEqualTo(before.skill(contender).predictions().rows(0, 51));
            assertThat(own.get(51, 0))
                    .isNotEqualTo(before.skill(contender).predictions().get(51, 0));
        }
    }

    @ParameterizedTest
    @MethodSource("measurements")
    void stoppingAndGoingOnEqualsAnUnbrokenRun(Measurement measurement) {
        Series all = Series.of(chaos(440));
        ForecastModel model = QUICK.withReservoirs(SMALL.withMeasurement(measurement))
                .fit(all.rows(0, 400))
                .model();
        assertThat(model.after(all.rows(400, 417)).after(all.rows(417, 440)))
                .isEqualTo(model.after(all.rows(400, 440)));
    }

    static Stream<Measurement> measurements() {
        return Stream.of(Measurement.EXACT, new Measurement.Grouped(1_000_000), new Measurement.Weak(0.3, List.of()));
    }

    @Test
    void theReportedErrorsAreThoseOfTheStreamingModel() {
        double[] values = chaos(500);
        values[430] = Double.NaN;
        Forecast forecast = QUICK.fit(Series.of(values));
        ForecastModel model = forecast.model();
        var feed = new SeriesRun(
                Machines.withLags(model.reservoir(), model.lags(), 1),
                model.rule().scalings(),
                1,
                Accuracy.STANDARD);
        List<Double> squares = new ArrayList<>();
        try (var predictor = new Predictor(feed, model.rule())) {
            for (int k = 0; k < 497; k++) {
                predictor.step(values[k]);
                if (k >= 399 && k + 3 != 430) {
                    squares.add(Math.pow(predictor.forecast()[2] - values[k + 3], 2));
                }
            }
        }
        double variance = Vectors.variance(
                Arrays.stream(values, 400, 500).filter(Double::isFinite).toArray());
        assertThat(forecast.skill(Contender.RESERVOIR).nmse(3))
                .isCloseTo(
                        squares.stream().mapToDouble(x -> x).average().orElseThrow() / variance,
                        withinPercentage(1e-8));
    }

    /// x ← 0.8 x + noise can be forecast h steps ahead to 1 − 0.64^h of its variance, and persistence gets 2 (1 −
    /// 0.8^h).
    @Test
    void anAutoregressiveProcessHasItsKnownErrorsAndBand() {
        Rng g = Rng.of(3);
        double[] values =
                DoubleStream.iterate(0, x -> 0.8 * x + g.normal()).limit(20_000).toArray();
        Forecast forecast =
                QUICK.withHorizon(3).withReservoirs(SMALL.withDts(2.0)).fit(Series.of(values));
        for (int h = 1; h <= 3; h++) {
            assertThat(forecast.skill(Contender.LINEAR).nmse(h)).isCloseTo(1 - Math.pow(0.64, h), withinPercentage(8));
            assertThat(forecast.skill(Contender.RESERVOIR).nmse(h))
                    .isCloseTo(1 - Math.pow(0.64, h), withinPercentage(8));
            assertThat(forecast.skill(Contender.PERSISTENCE).nmse(h))
                    .isCloseTo(2 * (1 - Math.pow(0.8, h)), withinPercentage(8));
        }
        assertThat(forecast.model().band().offsets().getFirst().high()).isCloseTo(1.645, within(0.15));
        assertThat(forecast.coverage()).isCloseTo(0.9, within(0.03));
        assertThat(forecast.quantumGainInterval().low()).isLessThan(0.005);
    }

    @Test
    void aTrendIsFollowedBeyondTheTrainingRange() {
        DoubleUnaryOperator truth = k -> 300 + 0.05 * k + 3 * Math.sin(k / 4);
        Forecast forecast = QUICK.fit(Series.of(
                IntStream.range(0, 800).mapToDouble(truth::applyAsDouble).toArray()));
        assertThat(forecast.model().rule().scalings().getLast().levels()).isFalse();
        assertThat(values(forecast.model()))
                .containsExactly(
                        IntStream.range(800, 806)
                                .mapToDouble(truth::applyAsDouble)
                                .toArray(),
                        within(0.01));
    }

    @Property(tries = 5, seed = "1")
    void aRandomWalkIsNotOverfitted(@ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Forecast forecast = QUICK.fit(Series.of(
                DoubleStream.iterate(0, x -> x + g.normal()).limit(1000).toArray()));
        assertThat(forecast.skill(Contender.RESERVOIR).nmse(1))
                .isLessThan(1.05 * forecast.skill(Contender.PERSISTENCE).nmse(1));
    }

    @Test
    void gapsKeepTheirPlaceAndLeaveEverythingFinite() {
        Rng g = Rng.of(4);
        double[] values = IntStream.range(0, 900)
                .mapToDouble(k -> k < 3 || k > 897 || g.uniform() < 0.05 ? Double.NaN : Math.sin(k / 3.0))
                .toArray();
        Forecast forecast = QUICK.fit(Series.of(values));
        assertThat(forecast.scores()).allMatch(score -> Double.isFinite(score.value()));
        assertThat(forecast.skill(Contender.RESERVOIR).nmse(1))
                .isLessThan(0.1 * forecast.skill(Contender.PERSISTENCE).nmse(1));
        assertThat(values(forecast.model()))
                .containsExactly(
                        IntStream.range(900, 906)
                                .mapToDouble(k -> Math.sin(k / 3.0))
                                .toArray(),
                        within(0.35));
    }

    @Test
    void aFurtherInputIsUsed() {
        double[] cause = Rng.of(5).normals(601);
        var series = new Series(List.of("cause", "effect"), Matrix.of(600, 2, (k, c) -> cause[k + 1 - c]));
        Forecast forecast = QUICK.fit(series);
        assertThat(forecast.skill(Contender.LINEAR).nmse(1)).isLessThan(1e-10);
        assertThat(forecast.skill(Contender.RESERVOIR).nmse(1)).isLessThan(0.05);
        assertThat(forecast.skill(Contender.RESERVOIR).nmse(2)).isGreaterThan(0.8);
    }

    /// The logistic map is chaotic, so a long loop must lose it; it may not leave the range of the data.
    @Test
    void longForecastsStayBoundedAndClosedLoopsCountTheirClips() {
        Rng g = Rng.of(6);
        double[] values = DoubleStream.iterate(0.3, x -> 3.999 * x * (1 - x))
                .limit(600)
                .map(x -> x + 0.01 * g.normal())
                .toArray();
        Forecast direct = QUICK.withHorizon(50).fit(Series.of(values));
        assertThat(direct.skill(Contender.RESERVOIR).nmse(50)).isLessThan(1.3);
        assertThat(direct.skill(Contender.RESERVOIR).clipped()).isNaN();
        Forecast loop = QUICK.withHorizon(50).withMethod(Method.CLOSED_LOOP).fit(Series.of(values));
        assertThat(Arrays.stream(values(loop.model()))).allMatch(x -> Math.abs(x) < 2);
        // A wave that swells in the test rows leaves the training range, and its forecasts with it.
        double[] wave = IntStream.range(0, 600)
                .mapToDouble(k -> Math.sin(0.3 * k) * (k < 480 ? 1 : 2))
                .toArray();
        Skill swelling = QUICK.withHorizon(5)
                .withMethod(Method.CLOSED_LOOP)
                .fit(Series.of(wave))
                .skill(Contender.LINEAR);
        assertThat(swelling.clipped()).isBetween(0.2, 0.8);
    }

    @Test
    void aLevelThatWasNeverNegativeIsForecastAsNoLessThanZero() {
        double[] wave =
                IntStream.range(0, 100).mapToDouble(k -> 2 + Math.sin(k)).toArray();
        BiFunction<double[], Sarima, Scaling> scaling =
                (values, base) -> Scaling.of(Series.of(values), 0, Parts.of(100, 1), base, Double.POSITIVE_INFINITY);
        for (Sarima base : List.of(Sarima.NONE, Sarima.PERSISTENCE)) {
            assertThat(scaling.apply(wave, base).forecast(-9, 2, 2)).isZero();
            assertThat(scaling.apply(wave, base).forecast(-9, 2, -2))
                    .as("once it has been")
                    .isNegative();
            assertThat(scaling.apply(Arrays.stream(wave).map(x -> x - 1.5).toArray(), base)
                            .forecast(-9, 2, 2))
                    .isNegative();
        }
        double[] falling = IntStream.range(0, 100).mapToDouble(k -> 101 - k).toArray();
        assertThat(scaling.apply(falling, Sarima.PERSISTENCE).forecast(-9, 2, 2))
                .as("a trend may cross 0")
                .isNegative();
    }

    @Test
    void aLoopThatWouldGrowIsClippedAtEveryStep() {
        var scalings = List.of(new Scaling(Sarima.NONE, 0, 1, Double.POSITIVE_INFINITY, true));
        // The one feature is 1.6 x − 0.8, so this readout doubles x.
        var rule = new ForecastReadout(scalings, Method.CLOSED_LOOP, 4, Matrix.ofRows(new double[] {1.25, 0.5}));
        try (var predictor =
                new Predictor(new SeriesRun(new Lags(1, 1, false), scalings, 0, Accuracy.STANDARD), rule)) {
            predictor.step(0.3);
            assertThat(predictor.forecast()).containsExactly(new double[] {0.6, 1.2, 2, 2}, within(1e-12));
            assertThat(predictor.clippedShare()).isEqualTo(2.0 / 3);
            assertThat(predictor.next()).isCloseTo(0.6, within(1e-12));
        }
    }

    @Property(tries = 200, seed = "2")
    void valuesOutsideTheRangeAreCompressedAndNotClipped(@ForAll @DoubleRange(min = -1e4, max = 1e4) double x) {
        assertThat(Scaling.bounded(x)).isStrictlyBetween(0.0, Scaling.bounded(x + 0.01));
        assertThat(Scaling.bounded(x)).isLessThan(1);
    }

    /// The twin factorises each target's own rows.
    @Property(tries = 5, seed = "3")
    void theStreamingRegressionMatchesAFactorisation(@ForAll @IntRange(min = 30, max = 5000) int rows) {
        Rng g = Rng.of(rows);
        Matrix x = Matrix.of(rows, 5, (_, j) -> j == 4 ? 1 : g.normal());
        Matrix y = Matrix.of(rows, 2, (k, t) -> g.uniform() < 0.3 * t ? Double.NaN : x.get(k, t) + g.normal());
        var regression = new Regression(4, 2);
        IntStream.range(0, rows).forEach(k -> regression.add(Arrays.copyOf(x.row(k), 4), y.row(k)));
        for (int t = 0; t < 2; t++) {
            Matrix column = y.columns(t);
            int[] known = IntStream.range(0, rows)
                    .filter(k -> !Double.isNaN(column.get(k, 0)))
                    .toArray();
            var qr = new RidgeQr(5, 1, 0);
            qr.add(
                    x.transpose().columns(known).transpose(),
                    column.transpose().columns(known).transpose());
            assertThat(regression.weights(t, 1e-13)).containsExactly(qr.weights(0), within(1e-10));
        }
    }
}
