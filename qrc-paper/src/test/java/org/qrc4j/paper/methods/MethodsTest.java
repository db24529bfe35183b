package org.qrc4j.paper.methods;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class MethodsTest {
    @Test
    void bisectionStopsEarlyOrKeepsTheNearest() {
        var low = new Bisection.Probe(1, 1);
        var high = new Bisection.Probe(256, 256);
        assertThat(Bisection.nearest(x -> x, 15, low, high, 3, 0).argument()).isEqualTo(16);
        assertThat(Bisection.nearest(x -> x, 5, low, high, 30, 0.25).argument()).isEqualTo(4);
        assertThatThrownBy(() -> Bisection.nearest(x -> x, 300, low, high, 3, 0))
                .hasMessageContaining("between the values at the ends");
    }

    @Test
    void rankCorrelationsShareTies() {
        double[] x = {1, 2, 3, 4};
        assertThat(Correlation.slope(x, new double[] {5, 7, 9, 11})).isCloseTo(2, within(1e-14));
        assertThat(Correlation.spearman(x, new double[] {10, 20, 20, 90})).isCloseTo(Math.sqrt(0.9), within(1e-14));
        assertThat(Correlation.spearmanP(x, new double[] {9, 3, 2, 0})).isEqualTo(2.0 / 24);
    }
}
