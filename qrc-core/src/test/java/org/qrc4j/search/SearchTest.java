package org.qrc4j.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
    /// SciPy's Nelder–Mead on minus this function, with xatol = 0.01, fatol = 0.001 and maxfev = cap.
    @ParameterizedTest
    @CsvSource({
        "9, -0.7499999999999982, 0.00146875",
        "10, -0.7499999999999982, 0.00146875",
        "11, -0.49499999999999655, 0.002859375",
        "40, 0.17930053710938276, 0.006221591949462889",
        "1000, 1.0013069049355399, 1.0027357745318464",
    })
    void theSimplexMovesAsSciPys(int cap, double x, double y) {
        ToDoubleFunction<List<Double>> f =
                p -> -100 * Math.pow(p.get(1) - p.get(0) * p.get(0), 2) - Math.pow(1 - p.get(0), 2);
        List<Double> best =
                NelderMead.maximise(f, List.of(List.of(-1.2, 0.0)), cap).point();
        assertThat(new double[] {best.get(0), best.get(1)}).containsExactly(new double[] {x, y}, within(1e-9));
    }

    /// Rosenbrock's valley has its top at (1, 1), and a plain gradient would take thousands of steps along it.
    @Test
    void lbfgsFollowsACurvedValleyAndNeverDescends() {
        List<Slope> trail = Lbfgs.maximise(
                _ -> p -> {
                    double bend = p[1] - p[0] * p[0];
                    return new Slope(p, -100 * bend * bend - Math.pow(1 - p[0], 2), new double[] {
                        400 * bend * p[0] + 2 * (1 - p[0]), -200 * bend
                    });
                },
                new double[] {-1.2, 1},
                0.5,
                100,
                100);
        assertThat(trail.getLast().point).containsExactly(new double[] {1, 1}, within(1e-6));
        assertThat(trail)
                .hasSizeLessThanOrEqualTo(100)
                .extracting(slope -> slope.value)
                .isSorted();
    }
}
