package org.qrc4j.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.random.Rng;

/// The expected values are SciPy's and NumPy's.
class StatisticsTest {
    private static final double[] D = {0.3, -0.1, 0.5, 0.2, 0.9, -0.4, 0.7, 0.25};

    @Test
    void intervalsAreStudents() {
        Interval interval = Estimate.of(D).interval();
        assertThat(interval.low()).isCloseTo(-0.055580933731689874, within(1e-12));
        assertThat(interval.high()).isCloseTo(0.6430809337316898, within(1e-12));
        assertThat(new Estimate(20, 0, 1).interval(210).high()).isCloseTo(4.512931737106608, within(1e-10));
        assertThat(Estimate.of(1).interval().low()).isNaN();
    }

    @Test
    void theSignTestDropsZeros() {
        assertThat(PairedTests.sign(Arrays.copyOf(D, 11))).isCloseTo(0.2890625, within(1e-13));
    }

    @Property(tries = 100, seed = "1")
    void theExactSignFlipCountsEveryPattern(
            @ForAll @LongRange(min = 0) long seed, @ForAll @IntRange(min = 1, max = 11) int n) {
        Rng g = Rng.of(seed);
        // Whole numbers make ties, which is where counting goes wrong.
        double[] d = IntStream.range(0, n).mapToDouble(_ -> g.integer(7) - 2.0).toArray();
        double observed = Math.abs(Arrays.stream(d).sum());
        long count = IntStream.range(0, 1 << n)
                .filter(signs -> Math.abs(IntStream.range(0, n)
                                .mapToDouble(i -> (signs >> i & 1) == 0 ? d[i] : -d[i])
                                .sum())
                        >= observed)
                .count();
        assertThat(PairedTests.exactSignFlip(d)).isEqualTo((double) count / (1 << n));
    }

    @Test
    void resamplingDrawsAsNumPyWould() {
        assertThat(PairedTests.sampledSignFlip(D, Rng.of(5))).isEqualTo(10162 / 100_001.0);
        Interval interval = Bootstrap.mean(D, Rng.of(5));
        assertThat(new double[] {interval.low(), interval.high()})
                .containsExactly(new double[] {0.025, 0.5625}, within(1e-14));
    }

    @Test
    void holmStepsDownAndNeverFalls() {
        assertThat(PairedTests.holm(0.04, 0.01, 0.03, 0.9))
                .containsExactly(new double[] {0.09, 0.04, 0.09, 0.9}, within(1e-15));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-13, 1e-9, 1, 1e9})
    void theExactAndTheSampledTestAgreeInAnyUnit(double unit) {
        double[] draws = Rng.of(5).normals(33);
        double[] clear = Arrays.stream(draws).map(d -> unit * (d + 2)).toArray();
        assertThat(PairedTests.signFlip(Arrays.copyOf(clear, 32))).isLessThan(1e-4);
        assertThat(PairedTests.signFlip(clear)).isLessThan(1e-4);
        double[] unclear = Arrays.stream(draws).limit(32).map(d -> unit * d).toArray();
        assertThat(PairedTests.sampledSignFlip(unclear, Rng.of(0)))
                .isCloseTo(PairedTests.exactSignFlip(unclear), within(0.01));
    }
}
