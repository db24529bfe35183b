package org.qrc4j.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.DenseBackend;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Targets;
import org.qrc4j.task.Evaluation;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

class MeasurementTest {
    private static Matrix measure(Model model, Measurement measurement, State start, Matrix inputs, Rng g) {
        return measurement.estimate(
                model,
                measurement.ensembles(model).stream()
                        .map(ensemble -> Fixtures.features(ensemble, start, inputs))
                        .toList(),
                g);
    }

    /// The authors' differences for their first reservoir, read from their figure to 1e-7.
    @ParameterizedTest
    @CsvSource({"0, 64, -0.1048536", "0, 4096, -0.3477574", "1, 64, -0.2501166", "1, 4096, 0.6070926"})
    void sampledMemoryIsThePapersShotForShot(int grouped, long shots, double gain) {
        Matrix inputs = Memory.STM.inputs(Reservoir.STANDARD.stream(Fixtures.FIRST_SEED), 1200);
        var grid = List.of(
                0.0, 1e-10, 1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4, Double.POSITIVE_INFINITY);
        Protocol protocol = Protocol.STANDARD.withSplit(480, 120, 400).withReadout(Readout.Selected.firstBest(grid));
        var targets = new Targets(Memory.STM.targets(inputs, protocol).values(), Collections.nCopies(20, 20));
        Measurement measurement =
                grouped == 1 ? new Measurement.Grouped(15 * shots) : new Measurement.Independent(shots);
        double[] stm = IntStream.range(0, 2)
                .mapToDouble(d -> {
                    Model model = Reservoir.STANDARD.model(
                            Design.of(d == 0 ? Family.LOCAL : Family.COLLECTIVE), Fixtures.FIRST_SEED);
                    Matrix exact =
                            Fixtures.washedOut(measurement.ensembles(model).getFirst(), State.ground(5), inputs);
                    Matrix noisy = measurement.estimate(
                            model, List.of(exact), Rng.of(20260723, Fixtures.FIRST_SEED, d, grouped, shots));
                    return Evaluation.of(noisy, targets, protocol, Metric.CAPACITY)
                            .total(Metric.CAPACITY);
                })
                .toArray();
        assertThat(stm[1] - stm[0]).isCloseTo(gain, within(1e-6));
    }

    @Property(tries = 20, seed = "1")
    void manyShotsGiveTheExactFeatures(@ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        List<Pauli> observables = IntStream.range(0, 7)
                .mapToObj(_ -> new Pauli(1 + (int) g.integer(63)))
                .toList();
        Model model = Fixtures.randomModel(g, 3, 1).withObservables(observables);
        Matrix inputs = Matrix.of(3, 2, (_, _) -> g.uniform());
        Matrix exact = Fixtures.features(model, State.ground(3), inputs);
        for (Measurement measurement : List.of(
                new Measurement.Independent(1_000_000_000_000L),
                new Measurement.Grouped(1_000_000_000_000L),
                new Measurement.Weak(1e-4, List.of()))) {
            assertThat(measure(model, measurement, State.ground(3), inputs, g).distance(exact))
                    .isLessThan(1e-5);
        }
    }

    @Property(tries = 10, seed = "2")
    void anyHermitianObservableIsMeasuredThroughItsStrings(@ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        List<Observable> observables = Stream.of("n1", "X0*X1 + Y0*Y1", "Z2", "0.3 - 2*Z2*X0 + Sp1*Sm2 + Sm1*Sp2")
                .map(text -> Observable.of(text, PauliSum.parse(text)))
                .toList();
        Model model = Fixtures.randomModel(g, 3, 1).withVirtualNodes(2).withObservables(observables);
        Matrix inputs = Matrix.of(3, 2, (_, _) -> g.uniform());
        Trajectory twin = DenseBackend.start(model, State.ground(3));
        Matrix exact = Matrix.ofRows(3, 8, k -> twin.step(inputs.row(k)));
        assertThat(Fixtures.features(model, State.ground(3), inputs).distance(exact))
                .isLessThan(1e-10);
        for (Measurement measurement : List.of(
                new Measurement.Independent(1_000_000_000_000L),
                new Measurement.Grouped(1_000_000_000_000L),
                new Measurement.Weak(1e-4, List.of()))) {
            assertThat(measure(model, measurement, State.ground(3), inputs, g).distance(exact))
                    .isLessThan(1e-5);
        }
    }

    @Test
    void groupedProbabilitiesAreCountsOfOutcomes() {
        Rng g = Rng.of(1);
        Model model = Fixtures.randomModel(g, 3, 1)
                .withVirtualNodes(1)
                .withObservables(Observable.probabilities(List.of(2, 0)));
        double[] counts = Vectors.times(
                measure(model, new Measurement.Grouped(37), State.haar(3, g), Matrix.zero(1, 2), g)
                        .row(0),
                37);
        assertThat(DoubleStream.of(counts).sum()).isCloseTo(37, within(1e-12));
        assertThat(DoubleStream.of(counts))
                .allMatch(count -> count > -1e-12 && Math.abs(count - Math.rint(count)) < 1e-12);
        assertThat(model.observables().stream()
                        .map(observable -> State.bits("100").expectation(observable.operator())))
                .containsExactly(0.0, 1.0, 0.0, 0.0);
        assertThat(model.featureNames().get(1)).isEqualTo("P(2=0 0=1)");
    }

    /// H turns Z into Y and back, so the ensemble that watches Z has its Y damped in between.
    @Test
    void weakMeasurementDampsWhatLiesOffItsAxis() {
        Model model = Fixtures.undriven(1, "X0", Math.PI / 4);
        Matrix features = measure(
                model, new Measurement.Weak(0.8, List.of()), State.ground(1), Matrix.ofColumn(0, 0, 0), Rng.of(1));
        double damping = Math.exp(-0.32);
        assertThat(features.column(2)).containsExactly(new double[] {0, -damping, 0}, within(1e-12));
        assertThat(features.column(1)).containsExactly(new double[] {-1, 0, damping}, within(1e-12));
    }

    /// The slow twin draws every outcome of a Bell pair. Variances of 4,000 rows agree to about 3%.
    @Test
    void weakNoiseIsThatOfItsOutcomes() {
        double strength = 0.7;
        Rng g = Rng.of(2);
        Model model = Fixtures.undriven(2, "0", 1)
                .withObservables(
                        Stream.of("Z0", "Z1", "Z0*Z1").map(Observables::parse).toList());
        Matrix drawn = measure(
                model,
                new Measurement.Weak(strength, 30),
                State.pure(new double[] {2, 0, 0, 1}, new double[4]),
                Matrix.of(4000, 1, (_, _) -> 0),
                g);
        Matrix twin = Matrix.ofRows(4000, 3, _ -> {
            double[] means = new double[3];
            for (int shot = 0; shot < 30; shot++) {
                int z = g.uniform() < 0.8 ? 1 : -1;
                double a = z + g.normal() / strength;
                double b = z + g.normal() / strength;
                Vectors.addTo(means, 1.0 / 30, new double[] {a, b, a * b});
            }
            return means;
        });
        for (double[] weights : new double[][] {{1, 0, 0}, {0, 0, 1}, {1, 1, 0}, {1, 0, -1}}) {
            double[] ours = drawn.times(Matrix.ofColumn(weights)).column(0);
            double[] theirs = twin.times(Matrix.ofColumn(weights)).column(0);
            assertThat(Vectors.mean(ours)).isCloseTo(Vectors.mean(theirs), within(0.05));
            assertThat(Vectors.variance(ours)).isCloseTo(Vectors.variance(theirs), withinPercentage(10));
        }
    }

    @Test
    void preparationsCountEveryReplayedInput() {
        Model model = Fixtures.three(Design.NONE);
        assertThat(new Measurement.Grouped(60).preparations(model, 5, 2, 3))
                .isEqualTo(Map.of("restart", 180.0 * (6 + 7 + 8), "rewind", 180.0 * 3 * 3));
        assertThat(new Measurement.Weak(1, 60).preparations(model, 5, 2, 3)).isEqualTo(Map.of("online", 180.0 * 8));
    }

    /// In the mixed state every outcome is ±1 with equal odds, so a mean over n runs has the variance 1/n.
    @Test
    void shotsAreTheRunsOfEachSetting() {
        Model model = Fixtures.undriven(3, "0", 1);
        Map<Measurement, Double> variances = Map.of(
                new Measurement.Independent(100),
                0.01,
                new Measurement.Grouped(100),
                0.01,
                new Measurement.Weak(0.5, 100),
                (1 + 1 / 0.25) / 100);
        variances.forEach((measurement, variance) -> assertThat(
                        Vectors.variance(measure(model, measurement, State.mixed(3), Matrix.zero(4000, 1), Rng.of(1))
                                .column(0)))
                .isCloseTo(variance, withinPercentage(8)));
    }

    @Test
    void eachSettingCanHaveItsOwnShots() {
        Model model = Fixtures.undriven(1, "0", 1);
        Matrix features = measure(
                model,
                new Measurement.Grouped(List.of(10L, 100L, 1000L)),
                State.mixed(1),
                Matrix.zero(4000, 1),
                Rng.of(1));
        IntStream.range(0, 3)
                .forEach(j -> assertThat(Vectors.variance(features.column(j)))
                        .isCloseTo(Math.pow(10, -1 - j), withinPercentage(8)));
        assertThatThrownBy(() -> measure(
                        model,
                        new Measurement.Grouped(List.of(10L, 100L)),
                        State.mixed(1),
                        Matrix.zero(1, 1),
                        Rng.of(1)))
                .hasMessageContaining("one for each of the 3 settings");
    }
}
