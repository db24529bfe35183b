package org.qrc4j.seasonal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;

class FilterTest {
    private static final Sarima.Factor DIFFERENCE = new Sarima.Factor(1, 1, 0);

    private static Filter after(Sarima model, double... values) {
        var filter = new Filter(model);
        Arrays.stream(values).forEach(filter::step);
        return filter;
    }

    /// The twin is the conditional mean of a Gaussian process, from its whole covariance matrix.
    @Property(tries = 30, seed = "1")
    void aStationaryFactorGivesTheBestLinearForecastFromTheFirstRowOn(
            @ForAll @DoubleRange(min = -0.95, max = 0.95) double ar,
            @ForAll @DoubleRange(min = -1, max = 1) double ma,
            @ForAll @IntRange(min = 1, max = 5) int lag,
            @ForAll @IntRange(min = 1, max = 25) int rows) {
        IntToDoubleFunction covariance = apart -> apart % lag != 0
                ? 0
                : (apart == 0
                                ? 1 - 2 * ar * ma + ma * ma
                                : (1 - ar * ma) * (ar - ma) * Math.pow(ar, Math.floorDiv(apart, lag) - 1))
                        / (1 - ar * ar);
        Rng g = Rng.of(rows);
        double[] values = IntStream.range(0, rows)
                .mapToDouble(k -> k > 0 && g.uniform() < 0.2 ? Double.NaN : g.normal())
                .toArray();
        int[] known =
                IntStream.range(0, rows).filter(k -> !Double.isNaN(values[k])).toArray();
        Matrix weights = Matrix.of(
                        known.length, known.length, (i, j) -> covariance.applyAsDouble(Math.abs(known[i] - known[j])))
                .solvePositive(Matrix.of(known.length, 1, (i, _) -> values[known[i]]));
        assertThat(after(new Sarima(null, List.of(new Sarima.Factor(lag, ar, ma))), values)
                        .forecast(8))
                .containsExactly(
                        Matrix.of(8, known.length, (h, j) -> covariance.applyAsDouble(rows + h - known[j]))
                                .times(weights)
                                .column(0),
                        within(1e-9));
    }

    /// The values are those of SARIMAX in statsmodels 0.15, with the same coefficients.
    @Test
    void aProductOfFactorsAgreesWithStatsmodels() {
        double[] values = new double[400];
        long state = 1;
        double walk = 0;
        for (int k = 0; k < values.length; k++) {
            state = state * 48271 % Integer.MAX_VALUE;
            walk += (double) state / Integer.MAX_VALUE - 0.5;
            values[k] = walk + Math.sin(Math.PI * k / 2);
        }
        var model = new Sarima(null, List.of(DIFFERENCE, new Sarima.Factor(4, 1, 0.6), new Sarima.Factor(1, 0.5, 0.3)));
        assertThat(model.name()).isEqualTo("(1,1,1)(0,1,1)4");
        assertThat(after(model, values).forecast(6))
                .containsExactly(
                        new double[] {-2.582424585, -1.701852482, -2.992406739, -4.084998841, -3.377867247, -2.467304540
                        },
                        within(1e-8));
    }

    @Property(tries = 300, seed = "3")
    void regularGapsMakeNoFilterUnstable(
            @ForAll @DoubleRange(min = -0.5, max = 0.99) double ar,
            @ForAll @DoubleRange(min = -0.9, max = 1) double ma,
            @ForAll @DoubleRange(min = 0, max = 1) double level,
            @ForAll @IntRange(min = 2, max = 9) int every) {
        double[] values = IntStream.range(0, 2000)
                .mapToDouble(k -> k > 20 && k % every == 0 ? Double.NaN : Math.sin(k * k))
                .toArray();
        var last = new Sarima.Factor(1, ar, ma);
        for (var factors : List.of(
                List.of(DIFFERENCE, last),
                List.of(DIFFERENCE, new Sarima.Factor(4, 1, level), last),
                List.of(DIFFERENCE, new Sarima.Factor(1, 1, level), new Sarima.Factor(1, 0, ma)))) {
            assertThat(after(new Sarima(null, factors), values).next())
                    .as(factors.toString())
                    .isCloseTo(0, within(100.0));
        }
    }

    @Test
    void aGapIsFilledByItsForecast() {
        assertThat(after(Sarima.naive(3), 1, 2, 3, 4, Double.NaN, 6).forecast(4))
                .containsExactly(4, 2, 6, 4);
    }

    @Test
    void aRestoredFilterGoesOnAlike() {
        var model = new Sarima(null, List.of(DIFFERENCE, new Sarima.Factor(5, 1, 0.4)));
        Filter first = after(model, Rng.of(1).normals(23));
        var second = new Filter(model);
        second.restore(first.state());
        assertThat(second.step(0.5)).isEqualTo(first.step(0.5));
        assertThat(second.forecast(7)).containsExactly(first.forecast(7));
    }

    @Property(tries = 200, seed = "2")
    void everyValueHasALogarithmThatLeadsBack(@ForAll @DoubleRange(min = -100, max = 1000) double x) {
        var logarithm = new Logarithm(2, 300);
        assertThat(logarithm.inverse(logarithm.of(x))).isCloseTo(x, within(1e-10));
        assertThat(logarithm.of(Math.clamp(x, 2, 300))).isEqualTo(Math.log(Math.clamp(x, 2, 300)));
    }
}
