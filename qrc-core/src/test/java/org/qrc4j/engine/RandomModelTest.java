package org.qrc4j.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.pauli.PauliBackend;
import org.qrc4j.model.Design;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// The engine against its dense twin. The build repeats these at 128, 256 and 512 bits.
@Tag("width")
class RandomModelTest {
    @net.jqwik.api.Example
    void theRequestedWidthIsInUse() {
        assertThat(PauliBackend.vectorBits())
                .isEqualTo(Integer.getInteger("qrc4j.vectorBits", PauliBackend.vectorBits()));
    }

    @Property(tries = 40, seed = "1")
    void smallModelsMatchTheMatrixExponential(
            @ForAll @IntRange(min = 1, max = 3) int qubits, @ForAll @LongRange(min = 0) long seed) {
        compare(Fixtures.randomModel(Rng.of(seed), qubits, 2), Accuracy.STANDARD, 4, 1e-10);
    }

    @Property(tries = 12, seed = "2")
    void stiffModelsMatchTheMatrixExponential(
            @ForAll @IntRange(min = 1, max = 3) int qubits, @ForAll @LongRange(min = 0) long seed) {
        compare(Fixtures.randomModel(Rng.of(seed), qubits, 500), Accuracy.STANDARD, 2, 1e-10);
    }

    /// Several of these have a series that fails, and is redone in halves.
    @Property(tries = 30, seed = "7")
    void longStiffStepsMatchTheMatrixExponential(@ForAll @LongRange(min = 0) long seed) {
        Model model = Fixtures.randomModel(Rng.of(seed), 2, 60);
        compare(Fixtures.withDt(model, 4 * Fixtures.dt(model)), Accuracy.STANDARD, 1, 1e-10);
    }

    /// The twin's own squarings cost it a digit.
    @Property(tries = 10, seed = "3")
    void roundingAccuracyReachesRounding(
            @ForAll @IntRange(min = 1, max = 3) int qubits, @ForAll @LongRange(min = 0) long seed) {
        compare(Fixtures.randomModel(Rng.of(seed), qubits, 1), Accuracy.ROUNDING, 3, 1e-13);
    }

    /// These sizes need several passes, and from 6 qubits on several copies of each.
    @Property(tries = 4, seed = "4")
    void largerModelsMatchTheMasterEquation(@ForAll @IntRange(min = 4, max = 7) int qubits) {
        compare(
                Fixtures.withDt(Fixtures.randomModel(Rng.of(qubits), qubits, 1), qubits < 7 ? 0.4 : 0.1)
                        .withVirtualNodes(2),
                Accuracy.STANDARD,
                1,
                1e-10);
    }

    @net.jqwik.api.Example
    void termsOnEverySiteAtOnceMatch() {
        Rng g = Rng.of(5);
        var jumps = List.of(new Jump(Fixtures.randomOperator(g, 5, 6, 12, false), 0.3));
        compare(
                Model.of(5, Fixtures.randomOperator(g, 5, 20, 12, true), List.of(), jumps, 0.3),
                Accuracy.STANDARD,
                1,
                1e-10);
    }

    /// A collective jump has many terms on few masks.
    @Property(tries = 2, seed = "6")
    void sumsOverAllSitesMatch(@ForAll @IntRange(min = 5, max = 6) int qubits) {
        Rng g = Rng.of(qubits);
        PauliSum shared = PauliSum.sum(
                qubits,
                i -> PauliSum.lowering(i)
                        .times(new Complex(g.normal(), g.normal()))
                        .plus(PauliSum.of(Axis.Z.on(i)).times(0.2)));
        compare(
                Reservoir.STANDARD
                        .withQubits(qubits)
                        .withDt(0.1)
                        .model(Design.NONE, 1)
                        .withJumps(List.of(new Jump(shared, 0.5))),
                Accuracy.STANDARD,
                1,
                1e-10);
    }

    private static void compare(Model model, Accuracy accuracy, int steps, double tolerance) {
        Rng g = Rng.of(99);
        double[] re = g.normals(1 << model.qubits());
        double[] im = g.normals(1 << model.qubits());
        Trajectory twin = DenseBackend.start(model, State.pure(re, im));
        try (var simulator = new Simulator(model, accuracy, 1)) {
            Trajectory run = simulator.start(State.pure(re, im));
            for (int k = 0; k < steps; k++) {
                double[] input = g.uniforms(model.channels());
                assertThat(run.step(input)).containsExactly(twin.step(input), within(tolerance));
            }
            Model strings =
                    model.withObservables(Stream.generate(() -> new Pauli((int) g.integer(1L << (2 * model.qubits()))))
                            .limit(16)
                            .toList());
            Matrix again = Matrix.of(1, model.channels(), (_, _) -> g.uniform());
            assertThat(Fixtures.features(strings, run.state(), again).row(0))
                    .containsExactly(DenseBackend.start(strings, run.state()).step(again.row(0)), within(1e-10));
        }
    }
}
