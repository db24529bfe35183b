package org.qrc4j.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.Fixtures;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Targets;

class TaskTest {
    @Test
    void narmaFollowsItsStatedRecurrence() {
        // Each target has settled after ten times its order.
        double[] u = Rng.of(1).uniforms(40);
        double[] y = new Narma(3, 0.5).targets(u).values().column(0);
        assertThat(y[35])
                .isCloseTo(
                        0.3 * y[34] + 0.05 * y[34] * (y[32] + y[33] + y[34]) + 1.5 * 0.25 * u[32] * u[34] + 0.1,
                        within(1e-15));
        assertThat(Narma.NARMA10.targets(new double[2000]).values().get(1999, 0))
                .isCloseTo(0.7 - Math.sqrt(0.29), within(1e-14));
    }

    @Test
    void narmaTwoIsTheSecondOrderSystemOfTheField() {
        double[] u = Rng.of(1).uniforms(40);
        double[] y = ((Narma) Tasks.named("narma2")).targets(u).values().column(0);
        assertThat(y[35])
                .isCloseTo(0.4 * y[34] + 0.4 * y[34] * y[33] + 0.6 * Math.pow(0.2 * u[35], 3) + 0.1, within(1e-15));
    }

    @ParameterizedTest
    @CsvSource({"2, 0", "2, 200", "5, 30", "20, 0", "20, 200"})
    void narmaHasSettledInEveryRowThatIsUsed(int order, int washout) {
        Targets targets = new Narma(order, 0.2).targets(Matrix.zero(1200, 1), Protocol.STANDARD.withWashout(washout));
        double[] y = targets.values().column(0);
        assertThat(y[targets.firstRows().getFirst()]).isCloseTo(y[y.length - 1], withinPercentage(0.1));
        assertThat(targets.firstRows().getFirst() == 0).isEqualTo(washout == 200);
    }

    /// The features are the inputs of 1, 2 and 70 steps before, which no stop at the first empty delays would find.
    @Test
    void theWholeMemoryReachesPastDelaysThatHaveNone() {
        Matrix u = Memory.STM.inputs(Rng.of(2), 1200);
        for (int[] delays : new int[][] {{1, 2, 70, 130}, {150}}) {
            Matrix features = Matrix.of(1000, delays.length, (k, j) -> u.get(200 + k - delays[j], 0));
            for (Protocol protocol :
                    List.of(Protocol.STANDARD, Protocol.SELECTED, Protocol.STANDARD.withFullTargets())) {
                // Among 1,500 empty delays, one may pass for a capacity of 0.04 by chance.
                assertThat(Memory.STM.score(u, features, protocol).get("stm-total"))
                        .isBetween(delays.length - 1e-3, delays.length + 0.05);
            }
        }
    }

    /// The twin asks for 250 delays outright.
    @Test
    void theWholeMemoryIsThatOfAllDelaysAboveChance() {
        Model model = Fixtures.three(Design.of(Family.COLLECTIVE).times(8));
        Matrix u = Memory.STM.inputs(Rng.of(3), 1200);
        Matrix x = Fixtures.washedOut(model, State.ground(3), u);
        Map<String, Double> scores = new Memory(4).score(u, x, Protocol.STANDARD);
        assertThat(scores.get("stm-total"))
                .isGreaterThan(scores.get("stm") + 1)
                .isCloseTo(new Memory(250).score(u, x, Protocol.STANDARD).get("stm-thresholded"), within(1e-6));
    }

    @Test
    void narmaRefusesToDiverge() {
        assertThat(Narma.NARMA10.targets(Rng.of(1).uniforms(100_000)).values().get(99_999, 0))
                .isBetween(0.1, 0.4);
        assertThatThrownBy(() -> new Narma(10, 1).targets(Rng.of(1).uniforms(1000)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("diverges");
        assertThatThrownBy(() -> Tasks.named("narma25")).hasMessageContaining("diverge at any input scale");
    }

    @Test
    void narmaTargetsAreCutUnlessAskedFor() {
        Matrix inputs = Fixtures.lehmer(1, 1200);
        Matrix x = Fixtures.washedOut(Fixtures.three(Design.of(Family.LOCAL)), State.ground(3), inputs);
        assertThat(Narma.NARMA10.score(inputs, x, Protocol.STANDARD).get("narma10"))
                .isCloseTo(0.408, within(5e-4));
        // The reference for full targets still trains from row 10.
        var full = new Targets(
                Narma.NARMA10
                        .targets(inputs, Protocol.STANDARD.withFullTargets())
                        .values(),
                List.of(10));
        assertThat(Evaluation.of(x, full, Protocol.STANDARD, Metric.NMSE).total(Metric.NMSE))
                .isCloseTo(0.401, within(5e-4));
    }

    /// The first reservoir of the paper's activity match.
    @Test
    void fullTargetsLoseNoRow() {
        long seed = 1727333941;
        Reservoir reservoir = Reservoir.STANDARD.withHamiltonian(
                Hamiltonian.STANDARD.withCouplings(Couplings.drawn(Rng.of(seed, 20260727, 0), 5)));
        Matrix inputs = Narma.NARMA10.inputs(Rng.of(seed, 20260727, 11), 1200);
        Matrix x = Fixtures.washedOut(
                reservoir.model(Design.of(Family.LOCAL).times(0.2786530200636943), 0), State.ground(5), inputs);
        assertThat(Narma.NARMA10
                        .score(inputs, x, Protocol.STANDARD.withFullTargets())
                        .get("narma10"))
                .isCloseTo(0.2206728776057371, within(1e-6));
    }

    @Test
    void mackeyGlassIsBitExact() {
        assertThat(MackeyGlass.series(Reservoir.STANDARD.stream(Fixtures.FIRST_SEED), 950))
                .startsWith(0.7468364374617766)
                .endsWith(1.0354478346610383);
    }

    @Property(tries = 200, seed = "1")
    void theTenthPowerIsCorrectlyRounded(
            @ForAll @DoubleRange(min = 0.1, max = 1.6) @net.jqwik.api.constraints.Scale(16) double a) {
        assertThat(MackeyGlass.tenthPower(a))
                .isEqualTo(new BigDecimal(a).pow(10).doubleValue());
    }

    @Test
    void mackeyGlassIsScaledByItsKnownRowsAlone() {
        for (long seed = 0; seed < 24; seed++) {
            var range = Arrays.stream(MackeyGlass.MG150
                            .pose(Rng.of(seed), Protocol.STANDARD)
                            .inputs()
                            .column(0))
                    .summaryStatistics();
            assertThat(List.of(range.getMin(), range.getMax())).containsExactly(0.0, 1.0);
        }
    }

    @Test
    void aRunawayLoopIsClippedAndSaysSo() {
        Task.Problem problem = MackeyGlass.MG150.pose(Rng.of(1), Protocol.STANDARD);
        Map<String, Double> scores =
                problem.scorer().apply(new Task.Response(problem.inputs().rows(200, 800), _ -> new double[] {50}));
        assertThat(scores.get("mg150-clipped")).isEqualTo(149.0 / 150);
        assertThat(scores.get("mg150")).isBetween(scores.get("mg150-constant"), 1.0);
    }

    /// Each feature is one basis function, and a capacity can never exceed the number of features.
    @Test
    void processingCapacityFindsEachDegree() {
        Matrix u = Fixtures.lehmer(3, 1200);
        Matrix features = Matrix.ofRows(1000, 4, k -> {
            DoubleUnaryOperator x = delay -> 2 * u.get(200 + k - (int) delay, 0) - 1;
            double now = x.applyAsDouble(0);
            return new double[] {
                x.applyAsDouble(7),
                now * x.applyAsDouble(3),
                Math.pow(x.applyAsDouble(2), 2),
                5 * now * now * now - 3 * now
            };
        });
        Map<String, Double> scores = ProcessingCapacity.STANDARD.score(u, features, Protocol.STANDARD);
        assertThat(Stream.of("ipc-degree1", "ipc-degree2", "ipc-degree3", "ipc")
                        .mapToDouble(scores::get)
                        .toArray())
                .containsExactly(new double[] {1, 2, 1, 4}, within(0.06));
        assertThat(scores.get("ipc-raw")).isGreaterThan(4.3);
    }

    /// SciPy's solve_ivp, at a tolerance of 1e-12.
    @Test
    void lorenzFollowsItsEquations() {
        assertThat(Lorenz.advance(new double[] {1, 1, 20}, 10))
                .containsExactly(new double[] {1.33595405, 2.02192484, 15.46558864}, within(1e-5));
    }

    @Test
    void lorenzTargetsLieAheadOfTheInputs() {
        Task.Problem problem = new Lorenz(2).pose(Rng.of(1), Protocol.STANDARD);
        Matrix ahead = new Lorenz(2)
                .pose(Rng.of(1), Protocol.STANDARD.withSplit(600, 0, 402))
                .inputs()
                .rows(202, 1202);
        assertThat(problem.scorer().apply(new Task.Response(ahead, row -> row)).get("lorenz"))
                .isLessThan(1e-12);
        assertThat(problem.scorer()
                        .apply(new Task.Response(problem.inputs().rows(200, 1200), row -> row))
                        .get("lorenz"))
                .isGreaterThan(0.3);
    }
}
