package org.qrc4j.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The expected values are NumPy 2.5's.
class RngTest {
    @Test
    void streamsStartAsNumPys() {
        assertThat(Rng.of(0).next64()).isEqualTo(0xa30febcfd9c2825fL);
        assertThat(Rng.of(4294967301L).next64()).isEqualTo(0xc6323ec321deb8d1L);
        assertThat(Rng.of(20260723, 518677875, 1, 0, 64).next64()).isEqualTo(0x914b79f5d0fa2162L);
        assertThat(Rng.child(3, 1139865066, 659918).next64()).isEqualTo(0x82fd872cd5ed9408L);
        assertThat(Rng.child(1, 2024).normal()).isEqualTo(2.2140161197647896);
    }

    @Test
    void aSavedHalfWordSurvivesOtherDraws() {
        Rng g = Rng.of(2024);
        assertThat(g.integer(Integer.MAX_VALUE)).isEqualTo(518677875);
        assertThat(g.uniform()).isEqualTo(0.21432320123825765);
        assertThat(g.integer(Integer.MAX_VALUE)).isEqualTo(1451336746);
        assertThat(g.integer(2)).isZero();
        assertThat(g.normal()).isEqualTo(-0.9731795154745656);
        assertThat(g.integer(24)).isEqualTo(7);
    }

    @Test
    void boundedIntegersRejectAsNumPys() {
        Rng g = Rng.of(7);
        assertThat(LongStream.generate(() -> g.integer(3221225473L)).limit(12).toArray())
                .startsWith(2013573439L)
                .endsWith(383593176L);
    }

    @Test
    void normalsTakeTheTailAndTheWedgesAsNumPys() {
        double[] normals = Rng.of(2024).normals(200_000);
        assertThat(normals[23]).isEqualTo(0.16378857220098098);
        assertThat(normals[1693]).isCloseTo(-3.762074412672512, within(1e-15));
        assertThat(normals[199_999]).isEqualTo(-0.2170357995614738);
    }

    @Test
    void theZigguratTablesFollowTheirRecurrence() {
        double area = 0.004928673233974655;
        double x = Ziggurat.TAIL;
        for (int i = Ziggurat.LAYERS - 1; i >= 1; i--) {
            double f = Math.exp(-x * x / 2);
            assertThat(Ziggurat.W[i] * 0x1p52).isCloseTo(x, within(1e-12));
            assertThat(Ziggurat.F[i]).isCloseTo(f, within(1e-12));
            double next = i == 1 ? 0 : Math.sqrt(-2 * Math.log(area / x + f));
            assertThat(Ziggurat.K[i] * 0x1p-52).isCloseTo(next / x, within(1e-12));
            x = next;
        }
    }

    /// One different count among the 20,000 would change the sum.
    @ParameterizedTest
    @CsvSource({
        "10, 0.3, 4, 60154",
        "64, 0.9, 57, 1151706",
        "1000, 0.01, 11, 200356",
        "100, 0.45, 52, 901886",
        "1024, 0.5, 497, 10238103",
        "262144, 0.37, 96910, 1939827433",
        "1000000000, 0.999, 998999127, 19980000157713"
    })
    void binomialsAreNumPys(long trials, double p, long last, long sum) {
        Rng g = Rng.of(7);
        long[] counts =
                LongStream.generate(() -> g.binomial(trials, p)).limit(20_000).toArray();
        assertThat(counts).endsWith(last);
        assertThat(LongStream.of(counts).sum()).isEqualTo(sum);
    }

    @Test
    void multinomialsAreNumPys() {
        Rng g = Rng.of(7);
        assertThat(g.multinomial(960, new double[] {0.1, 0, 0.25, 0.05, 0.6})).containsExactly(102, 0, 228, 40, 590);
        assertThat(g.multinomial(3, new double[] {0.9, 0.05, 0.05})).containsExactly(2, 1, 0);
        assertThat(g.uniform()).isEqualTo(0.3030324268193135);
    }
}
