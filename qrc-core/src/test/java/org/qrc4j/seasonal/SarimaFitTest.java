package org.qrc4j.seasonal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.qrc4j.random.Rng;

class SarimaFitTest {
    private static Sarima fit(int rows, IntToDoubleFunction value) {
        return SarimaFit.of(IntStream.range(0, rows).mapToDouble(value).toArray(), Seasons.UNKNOWN)
                .getFirst();
    }

    @Property(tries = 12, seed = "1")
    void aSeasonOfAnyShapeIsFoundUnderATrend(@ForAll @IntRange(min = 2, max = 60) int period) {
        Rng g = Rng.of(period);
        double[] shape = g.normals(period);
        shape[0] += 3;
        assertThat(fit(100 + 8 * period, k -> 0.05 * k + shape[k % period] + 0.2 * g.normal())
                        .seasons())
                .containsExactly(period);
    }

    @Test
    void aYearIsNotMistakenForItsStrongerQuarters() {
        Rng g = Rng.of(2);
        assertThat(fit(
                                240,
                                k -> (k % 3 == 2 ? 10 : 0)
                                        + (k % 6 == 5 ? 3 : 0)
                                        + (k % 12 == 7 ? -4 : 0)
                                        + 0.3 * g.normal())
                        .seasons())
                .contains(12);
    }

    @Test
    void twoUnrelatedSeasonsAreFound() {
        Rng g = Rng.of(3);
        double[] shape = g.normals(30);
        assertThat(fit(700, k -> 2 * Math.sin(2 * Math.PI * k / 7) + shape[k % 30] + 0.2 * g.normal())
                        .seasons())
                .containsExactly(7, 30);
    }

    @Property(tries = 10, seed = "2")
    void aRandomWalkHasNoSeason(@ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        double[] walk = DoubleStream.iterate(0, x -> x + g.normal()).limit(200).toArray();
        assertThat(fit(200, k -> walk[k]).seasons()).isEmpty();
    }

    @Test
    void theCoefficientsOfAKnownProcessAreRecovered() {
        double[] e = Rng.of(4).normals(4000);
        double[] x = new double[e.length];
        for (int k = 13; k < x.length; k++) {
            x[k] = x[k - 1] + x[k - 12] - x[k - 13] + e[k] - 0.4 * e[k - 1] - 0.6 * e[k - 12] + 0.24 * e[k - 13];
        }
        Sarima model = SarimaFit.of(x, Seasons.of(12)).getFirst();

        assertThat(model.factors().stream()
                        .mapToDouble(Sarima.Factor::ma)
                        .filter(ma -> ma != 0)
                        .toArray())
                .containsExactly(new double[] {0.6, 0.4}, within(0.04));
    }
}
