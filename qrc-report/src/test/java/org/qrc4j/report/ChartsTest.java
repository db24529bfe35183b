package org.qrc4j.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartsTest {
    @ParameterizedTest
    @CsvSource({
        "1 2 4 8, true",
        "0.01 0.03 0.1 1, true",
        "100 100000, true",
        "1 5 10 15 20, false",
        "0.25 0.5 1, false",
        "-1 1 100, false"
    })
    void aSweepIsOnTheAxisThatSpreadsItEvenly(String values, boolean logarithmic) {
        assertThat(Scale.of(
                                "x",
                                Stream.of(values.split(" "))
                                        .map(Double::valueOf)
                                        .toList())
                        .logarithmic())
                .isEqualTo(logarithmic);
    }

    @Test
    void aBandKeepsToTheRangeOfItsScore() {
        var line = new Charts.Curve(
                "pair-loss", 0, List.of(new Charts.Mark(1, 0.9, 0.5, 1.3), new Charts.Mark(2, 0.1, -0.2, 0.4)));
        Plot plot = Charts.lines(
                List.of(line, new Charts.Curve("a<b", 1, line.marks().subList(0, 1))),
                Scale.linear(Labels.setting("dt", false)),
                Scale.linear("Accuracy").upTo(1));
        assertThat(plot.csv())
                .startsWith(
                        "series,Time per input Δt,Accuracy,low,high\npair-loss,1,0.9,0.5,1\npair-loss,2,0.1,0,0.4\n");
        assertThat(plot.svg("a"))
                .contains("width=\"325.0", "Pair loss", "a&lt;b")
                .doesNotContain("1.2<", "-0.2<");
    }

    @ParameterizedTest
    @CsvSource({
        "gamma, true, γ",
        "Omega_max, true, Ω max",
        "sigma, true, σ",
        "h, true, h",
        "designs.pair-loss.multiplier, false, Factor on the rates (Pair loss)",
        "first_delay, false, First delay"
    })
    void keysBecomeWordsAndSymbols(String key, boolean parameter, String label) {
        assertThat(Labels.setting(key, parameter)).isEqualTo(label);
    }
}
