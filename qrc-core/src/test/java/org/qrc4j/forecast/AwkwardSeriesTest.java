package org.qrc4j.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Reservoir;
import org.qrc4j.random.Rng;
import org.qrc4j.seasonal.Seasons;
import org.qrc4j.task.MackeyGlass;

/// Series as practitioners have them: short, seasonal, noisy, intermittent, or with an outlier.
class AwkwardSeriesTest {
    private static final Forecaster QUICK = Forecaster.STANDARD
            .withHorizon(12)
            .withReservoirs(Reservoirs.STANDARD
                    .withReservoir(Reservoir.STANDARD.withQubits(2), 1)
                    .withDesigns(List.of(Design.of(Family.LOCAL)))
                    .withDts(1.0)
                    .withVirtualNodes(2));

    private static double[] values(int rows, IntToDoubleFunction value) {
        return IntStream.range(0, rows).mapToDouble(value).toArray();
    }

    private static double[] related(Rng g, int rows, double share) {
        return DoubleStream.iterate(g.normal() / Math.sqrt(1 - share * share), x -> share * x + g.normal())
                .limit(rows)
                .toArray();
    }

    private static double wave(int row, int period) {
        return Math.sin(2 * Math.PI * row / period);
    }

    private static Forecast fit(double[] values) {
        Forecast forecast = QUICK.fit(Series.of(values));
        assertThat(forecast.model().predict()).allMatch(point -> point.band().contains(point.value()));
        return forecast;
    }

    private static double error(Forecast forecast, Contender contender) {
        return forecast.skill(contender).multiStepNmse();
    }

    private static double[] generated(int seed) {
        Rng g = Rng.of(seed);
        int rows = 80 + (int) g.integer(221);
        double[] noise = related(g, rows, g.uniform(0, 0.9));
        return switch (seed % 5) {
            case 0 -> noise;
            case 1 ->
                DoubleStream.iterate(100, x -> x + 0.1 + g.normal()).limit(rows).toArray();
            case 2 -> values(rows, k -> 50 + 10 * wave(k, 12) + noise[k]);
            case 3 -> values(rows, k -> Math.exp(0.01 * k + 0.2 * wave(k, 7) + 0.03 * noise[k]));
            default -> values(rows, _ -> g.uniform() < 0.3 ? 1 + (double) g.integer(8) : 0);
        };
    }

    /// `-Dqrc.series=100` gives the figure of the manual.
    @Test
    void theBandsOfShortSeriesHoldWhatTheyClaim() {
        assertThat(IntStream.range(0, Integer.getInteger("qrc.series", 40))
                        .mapToDouble(seed -> fit(generated(seed)).coverage())
                        .average()
                        .orElseThrow())
                .isBetween(0.86, 0.95);
    }

    @Test
    void aGrowingSeasonIsForecastOnLogarithms() {
        Rng g = Rng.of(1);
        IntToDoubleFunction truth = k -> 100 * Math.exp(0.012 * k + 0.25 * wave(k, 12));
        Forecast forecast = fit(values(144, k -> truth.applyAsDouble(k) * Math.exp(0.03 * g.normal())));
        assertThat(forecast.sarima().name()).startsWith("log").endsWith(")12");
        assertThat(forecast.model().predict().getLast().value())
                .isCloseTo(truth.applyAsDouble(155), withinPercentage(5));
        assertThat(error(forecast, Contender.RESERVOIR)).isLessThan(0.15 * error(forecast, Contender.SEASONAL_NAIVE));
    }

    /// The noise alone would give a ratio of one half.
    @Test
    void aWeekOfHalfHoursBeatsLastWeeksValue() {
        Rng g = Rng.of(2);
        Forecast forecast = fit(values(8 * 336, k -> (60 + 20 * wave(k, 48)) * (k % 336 < 240 ? 1 : 0.7) + g.normal()));
        assertThat(forecast.sarima().seasons()).contains(336);
        assertThat(error(forecast, Contender.RESERVOIR)).isLessThan(0.7 * error(forecast, Contender.SEASONAL_NAIVE));
    }

    @Property(tries = 8, seed = "1")
    void noStepIsFarWorseThanItsNeighbours(@ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        List<Double> errors = fit(values(200, k -> 10 + wave(k, 12) + 0.35 * g.normal()))
                .skill(Contender.RESERVOIR)
                .errors();
        assertThat(Collections.max(errors)).isLessThan(1.7 * Collections.min(errors));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 80, 350})
    void oneOutlierChangesLittleAndIsNamed(int row) {
        Rng g = Rng.of(3);
        double[] values = values(500, k -> 20 + 5 * wave(k, 24) + 0.4 * g.normal());
        Forecast clean = fit(values);
        values[row] = 9000;
        Forecast spoilt = fit(values);
        assertThat(clean.outliers()).isEmpty();
        assertThat(spoilt.outliers()).containsExactly(row);
        assertThat(error(spoilt, Contender.RESERVOIR))
                .isCloseTo(error(clean, Contender.RESERVOIR), withinPercentage(5));
    }

    @Test
    void anOutlierNearTheEndLeavesTheForecastButANewLevelMovesIt() {
        Rng g = Rng.of(4);
        double[] values =
                DoubleStream.iterate(0, x -> x + g.normal()).limit(300).toArray();
        double last = values[299];
        ForecastModel model = fit(values).model();
        assertThat(model.after(Series.of(last + 500, last)).predict().getFirst().value())
                .isCloseTo(last, within(2.0));
        assertThat(model.after(Series.of(values(8, _ -> last + 500)))
                        .predict()
                        .getFirst()
                        .value())
                .isCloseTo(last + 500, within(10.0));
    }

    @Property(tries = 8, seed = "2")
    void theBandOfAnIntermittentSeriesStartsAtZero(@ForAll @IntRange(min = 0, max = 1000) int seed) {
        assertThat(fit(generated(5 * seed + 4)).model().predict())
                .allMatch(point -> point.band().low() == 0 && point.band().high() > 3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-9, -3})
    void valuesWithoutAUsefulLogarithmDoNotBlowUpAModelOfLogarithms(double low) {
        double[] noise = related(Rng.of(5), 600, 0.9);
        double[] values = values(600, k -> k >= 520 && k < 530 ? low : 20 * Math.exp(wave(k, 8) + 0.15 * noise[k]));
        Forecast forecast = fit(values);
        assertThat(forecast.sarima().logarithms()).isTrue();
        assertThat(error(forecast, Contender.RESERVOIR)).isLessThan(error(forecast, Contender.PERSISTENCE));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-80, 1e80})
    void theUnitChangesNoScore(double unit) {
        for (double[] values : List.of(generated(2), generated(3), MackeyGlass.series(Rng.of(1), 400))) {
            Forecast plain = fit(values);
            Forecast scaled = fit(Vectors.times(values, unit));
            for (Skill skill : plain.skills()) {
                assertThat(scaled.skill(skill.contender()).uses()).isEqualTo(skill.uses());
                assertThat(error(scaled, skill.contender())).isCloseTo(skill.multiStepNmse(), withinPercentage(0.1));
            }
            assertThat(scaled.quantumGainInterval().low())
                    .isCloseTo(plain.quantumGainInterval().low(), within(1e-3));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 7, 12, 52})
    void threeSeasonsAreEnough(int period) {
        Rng g = Rng.of(period);
        double[] shape = g.normals(period);
        ForecastModel model = QUICK.withHorizon(period)
                .withSeasons(new Seasons(List.of(period), false))
                .fit(Series.of(values(3 * period, k -> shape[k % period] + 0.02 * g.normal())))
                .model();
        assertThat(model.predict().stream()
                        .mapToDouble(ForecastModel.Point::value)
                        .toArray())
                .containsExactly(shape, within(0.12));
    }

    @Property(tries = 40, seed = "3")
    void anyShortSeriesWithGapsIsRefusedOrForecast(
            @ForAll @IntRange(min = 12, max = 70) int rows,
            @ForAll @IntRange(min = 1, max = 12) int horizon,
            @ForAll Method method) {
        Rng g = Rng.of(rows, horizon);
        Series series =
                Series.of(values(rows, k -> g.uniform() < 0.15 ? Double.NaN : 5 + 2 * wave(k, 4) + 0.1 * g.normal()));
        Forecaster forecaster = QUICK.withHorizon(horizon).withMethod(method);
        try {
            forecaster.check(series);
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("give more rows");
            return;
        }
        assertThat(forecaster.fit(series).model().predict())
                .allMatch(point -> point.band().contains(point.value()) && Math.abs(point.value() - 5) < 10);
    }

    @Test
    void theTestRowsChangeNoSeasonScaleOrOutlier() {
        double[] values = generated(3);
        values[30] *= 100;
        Forecast before = fit(values);
        Arrays.setAll(values, k -> k < before.parts().test() ? values[k] : -wave(k, 5));
        Forecast after = fit(values);
        assertThat(after.sarima()).isEqualTo(before.sarima());
        assertThat(after.model())
                .usingRecursiveComparison()
                .ignoringFields("snapshot")
                .isEqualTo(before.model());
    }
}
