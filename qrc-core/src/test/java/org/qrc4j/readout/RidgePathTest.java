package org.qrc4j.readout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;

class RidgePathTest {
    private static final List<Double> RIDGES = List.of(0.0, 1e-10, 1e-4, 10.0, Double.POSITIVE_INFINITY);

    /// Tall, square and wide, and with columns that repeat each other.
    @Property(tries = 60, seed = "18")
    void targetsThatLackRowsAreFittedAsIfAlone(
            @ForAll @IntRange(min = 1, max = 90) int columns,
            @ForAll @IntRange(min = 1, max = 90) int rank,
            @ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Matrix features =
                Matrix.of(50, rank, (_, _) -> g.normal()).times(Matrix.of(rank, columns, (_, _) -> g.normal() / rank));
        Matrix values = Matrix.of(50, 4, (_, _) -> g.normal());
        List<Integer> firstRows = List.of(2, 9, 5, 9);
        List<Fit> fits = RidgePath.fit(Regressors.all(features), new Targets(values, firstRows), 40, RIDGES);
        for (int t = 0; t < firstRows.size(); t++) {
            int first = firstRows.get(t);
            List<Fit> alone = RidgePath.fit(
                    Regressors.all(features.rows(first, 40)),
                    Targets.of(values.rows(first, 40).columns(t)),
                    40 - first,
                    RIDGES);
            for (int r = 0; r < RIDGES.size(); r++) {
                assertThat(fits.get(r).predict(features).column(t))
                        .as("ridge %s", RIDGES.get(r))
                        .containsExactly(alone.get(r).predict(features).column(0), within(1e-7));
            }
        }
    }
}
