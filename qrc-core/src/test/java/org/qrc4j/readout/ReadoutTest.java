package org.qrc4j.readout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Evaluation;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Parity;
import org.qrc4j.task.Protocol;

class ReadoutTest {
    private static final Matrix INPUTS = Fixtures.lehmer(1, 1200);

    private static Map<String, Double> stm(Model model, Protocol protocol) {
        return Memory.STM.score(INPUTS, Fixtures.washedOut(model, State.ground(3), INPUTS), protocol);
    }

    private static Protocol ridge(double ridge) {
        return Protocol.STANDARD.withReadout(new Readout.Fixed(ridge));
    }

    /// The tolerance is the last digit of the reference value.
    @ParameterizedTest
    @CsvSource({
        "local, 1, 0.5, 1e-8, 6.035847, 1e-6",
        "collective, 1, 0.5, 1e-8, 6.882727, 1e-6",
        "local, 16, 0.5, 1e-8, 1.9895, 1e-4",
        "local, 16, 0.5, 0, 3.0948, 1e-4",
        "local, 1, 0.05, 1e-8, 6.4011, 1e-4",
        "local, 1, 0.05, 0, 7.3843, 1e-4"
    })
    void memoryMatchesTheReference(
            String design, double rate, double h, double ridge, double expected, double tolerance) {
        assertThat(stm(Fixtures.three(Design.named(design).times(rate).withField(h)), ridge(ridge))
                        .get("stm"))
                .isCloseTo(expected, within(tolerance));
    }

    @Test
    void noReadoutLearnsFromDephasing() {
        Model model = Fixtures.three(Design.of(Family.DEPHASING));
        for (Protocol protocol : List.of(Protocol.STANDARD, Protocol.SELECTED, ridge(0), ridge(1e-40))) {
            assertThat(stm(model, protocol).get("stm")).isZero();
        }
    }

    @Test
    void featuresThatASymmetryForbidsAreExactlyZero() {
        var h = PauliSum.parse("0.8*X0*X1 - 0.5*X0*X2 + 0.3*X1*X2 + 0.5*(X0+X1+X2)");
        Model model =
                Model.of(3, h, List.of(PauliSum.parse("0.5*(X0+X1+X2)")), Fixtures.jumps("Sm0", "Sm1", "Sm2"), 0.5);
        assertThat(Readout.Selected.varying(Fixtures.washedOut(model, State.ground(3), INPUTS), 600))
                .hasSize(12);
        assertThat(stm(model, Protocol.STANDARD).get("stm")).isCloseTo(4.436743, within(1e-6));
    }

    @Test
    void parityIsScoredOnHeldOutRows() {
        Matrix bits = Matrix.of(1200, 1, (k, _) -> INPUTS.get(k, 0) > 0.5 ? 1 : 0);
        Matrix x =
                Fixtures.washedOut(Fixtures.three(Design.of(Family.LOCAL)).withVirtualNodes(15), State.ground(3), bits);
        assertThat(Parity.STANDARD.score(bits, x, Protocol.STANDARD).get("parity"))
                .isCloseTo(3.1926, within(1e-4));
        // At ridge 0 the fit reaches down to rounding, where two programs differ.
        assertThat(Parity.STANDARD.score(bits, x, ridge(0)).get("parity")).isCloseTo(3.7352, within(0.02));
        Evaluation few = Parity.STANDARD.evaluate(bits.rows(0, 700), x.rows(0, 500), ridge(0).withSplit(100, 0, 400));
        assertThat(few.total(Metric.CAPACITY)).isLessThan(3);
    }

    @Test
    void chanceCapacityIsReportedApart() {
        assertThat(Metric.chanceCapacity(400)).isCloseTo(0.03736366823383143, within(1e-8));
        assertThat(stm(Fixtures.three(Design.of(Family.LOCAL)), Protocol.STANDARD)
                        .get("stm-thresholded"))
                .isCloseTo(5.985, within(1e-3));
        Map<String, Double> delayLine =
                Memory.STM.score(INPUTS, Matrix.of(1000, 5, (k, j) -> INPUTS.get(199 + k - j, 0)), Protocol.STANDARD);
        assertThat(delayLine.get("stm")).isCloseTo(5.044, within(1e-3));
        assertThat(delayLine.get("stm-thresholded")).isCloseTo(5, within(1e-9));
    }

    /// The mean of 40 has a standard error of about 0.003.
    @Test
    void unrelatedFeaturesScoreAtChance() {
        Rng g = Rng.of(1);
        double[] scores = IntStream.range(0, 40)
                .mapToDouble(_ -> Memory.STM
                        .evaluate(INPUTS, Matrix.of(1000, 45, (_, _) -> g.normal()), Protocol.STANDARD)
                        .total(Metric.CAPACITY))
                .toArray();
        assertThat(Vectors.mean(scores)).isCloseTo(20.0 / 399, within(0.01));
    }

    @Test
    void capacityForgivesWhatTheErrorDoesNot() {
        double[] y = INPUTS.column(0);
        double[] p = Arrays.stream(y).map(value -> 100 - 5 * value).toArray();
        assertThat(Metric.CAPACITY.of(y, p)).isCloseTo(1, within(1e-12));
        assertThat(Metric.NMSE.of(y, p)).isGreaterThan(1e4);
        assertThat(stm(Fixtures.three(Design.of(Family.LOCAL)), Protocol.STANDARD))
                .containsKey("stm-nmse");
    }

    @ParameterizedTest
    @EnumSource(names = {"CAPACITY", "NMSE"})
    void aConstantTargetIsAnError(Metric metric) {
        assertThatThrownBy(() -> metric.of(new double[] {0.1, 0.1, 0.1}, new double[] {1, 2, 3}))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("constant");
    }

    @Test
    void repeatedFeaturesNeedNoRidge() {
        Fit fit = new Readout.Fixed(0)
                .fit(
                        Matrix.of(4, 2, (k, _) -> k + 1),
                        Targets.of(Matrix.ofColumn(3, 5, 7, 9)),
                        new Split(4, 0, 0),
                        Metric.MSE);
        assertThat(fit.predict(Matrix.ofRows(new double[] {5, 5})).get(0, 0)).isCloseTo(11, within(1e-12));
    }

    /// The slow twin of both solvers: at the optimum, Xᵀ(Xw − y) + λw = 0 on each target's own rows.
    @Property(tries = 40, seed = "1")
    void weightsSolveTheNormalEquations(
            @ForAll @LongRange(min = 0) long seed,
            @ForAll @IntRange(min = 1, max = 40) int columns,
            @ForAll boolean tiny) {
        Rng g = Rng.of(seed);
        double ridge = tiny ? 1e-12 : 0.3;
        Matrix x = Matrix.of(30, columns, (_, _) -> g.normal());
        var targets = new Targets(Matrix.of(30, 3, (_, _) -> g.normal()), List.of(4, 0, 9));
        Fit fit = new Readout.Fixed(ridge).fit(x, targets, new Split(25, 0, 5), Metric.MSE);
        for (int t = 0; t < 3; t++) {
            int first = targets.firstRows().get(t);
            double[] residual = Vectors.minus(
                    fit.predict(x.rows(first, 25)).column(t),
                    targets.values().rows(first, 25).column(t));
            for (int j = 0; j <= columns; j++) {
                assertThat(Vectors.dot(Fit.withBias(x.rows(first, 25)).column(j), residual)
                                + ridge * fit.weights().get(j, t))
                        .isCloseTo(0, within(1e-9));
            }
        }
    }

    @Test
    void theTestRowsChangeNoFit() {
        Rng g = Rng.of(2);
        Matrix x = Matrix.of(1000, 8, (_, _) -> g.normal());
        Matrix other = x.rows(0, 600).above(Matrix.of(400, 8, (_, _) -> g.normal()));
        assertThat(Memory.STM.evaluate(INPUTS, other, Protocol.SELECTED).fit())
                .isEqualTo(Memory.STM.evaluate(INPUTS, x, Protocol.SELECTED).fit());
    }

    /// The twin solves the normal equations of each target on its own rows.
    @ParameterizedTest
    @ValueSource(doubles = {1e-3, 2})
    void manyMoreFeaturesThanRowsGiveTheSameWeights(double ridge) {
        Rng g = Rng.of(5);
        Matrix x = Matrix.of(30, 90, (_, j) -> j == 4 ? 1 : g.normal());
        var targets = new Targets(Matrix.of(30, 2, (_, _) -> g.normal()), List.of(0, 7));
        for (Readout readout : List.of(new Readout.Fixed(ridge), Readout.Selected.firstBest(List.of(ridge)))) {
            var split = new Split(20, 5, 5);
            Matrix weights = readout.fit(x, targets, split, Metric.MSE).weights();
            for (int t = 0; t < 2; t++) {
                Matrix rows = Fit.withBias(x).rows(7 * t, readout.fittedRows(split));
                Matrix y = targets.rows(7 * t, readout.fittedRows(split)).columns(t);
                Matrix expected = rows.transpose()
                        .times(rows)
                        .plus(Matrix.of(91, 91, (i, j) -> i == j ? ridge : 0))
                        .solvePositive(rows.transpose().times(y));
                assertThat(weights.columns(t).distance(expected)).isLessThan(1e-9);
            }
        }
    }
}
