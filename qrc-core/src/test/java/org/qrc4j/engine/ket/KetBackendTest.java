package org.qrc4j.engine.ket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backends;
import org.qrc4j.engine.DenseBackend;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.engine.pauli.ConjugationBackend;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Scope;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Operation;
import org.qrc4j.step.RandomUnitary;

class KetBackendTest {
    private static Model model(Rng g, int qubits) {
        Supplier<Operator> part = () -> Operator.of(PauliSum.sum(
                2 * qubits,
                _ -> PauliSum.of(new Pauli((int) g.integer(1L << (2 * qubits)))).times(g.normal())));
        Operator h = part.get()
                .plus(part.get().times(Operator.parse("sin(3*s) + f1")))
                .plus(Operator.parse("exp(1j*s1)*Sp0 + exp(-1j*s1)*Sm0 + 7"));
        int site = (int) g.integer(qubits - 1);
        List<Operation> step = List.of(
                Operation.evolve(Formula.parse("s + 0.1"), (int) g.integer(3)),
                Operation.gate(
                        "cu3", Stream.of("s", "f0", "2").map(Formula::parse).toList(), qubits - 1, site),
                Operation.read(),
                new RandomUnitary(List.of(site + 1, site), List.of(1L))
                        .bound(new Binding(g.integer(99), InputRange.UNIT)),
                Operation.evolve(Formula.of(g.uniform(0.1, 6)), 1));
        return new Model(
                qubits,
                h,
                List.of(),
                step,
                Stream.concat(
                                Observables.standard(qubits).stream(),
                                Stream.of("n0*Y1 + X2*Y3", "Y0*Y1*Y2")
                                        .map(text -> Observable.of(text, PauliSum.parse(text))))
                        .toList());
    }

    @Test
    void aMixedStateTakesAnotherBackEndAndCanGoBackToAKet() {
        Model model = model(Rng.of(2), 4);
        try (var kets = new Simulator(model, Accuracy.STANDARD, 1, new KetBackend())) {
            Trajectory run = kets.start(State.ground(4));
            for (State start : List.of(State.of(4, i -> i == 0 ? 1 : i == 6 ? 0.5 : 0), State.bits("1101"))) {
                assertThat(run.restart(start).step(0.3, 0.8))
                        .containsExactly(DenseBackend.start(model, start).step(0.3, 0.8), within(1e-11));
            }
        }
    }

    @Property(tries = 6, seed = "18")
    @net.jqwik.api.Tag("width")
    void featuresAndStatesAreThoseOfTheDensityMatrix(
            @ForAll @IntRange(min = 4, max = 6) int qubits, @ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Model model = model(g, qubits);
        try (var kets = new Simulator(model, Accuracy.STANDARD, 1, new KetBackend());
                var twins = new Simulator(model, Accuracy.STANDARD, 1, new ConjugationBackend())) {
            Trajectory run = kets.start(State.ground(qubits));
            for (State start : List.of(State.haar(qubits, g), State.bits("1101" + "0".repeat(qubits - 4)))) {
                Trajectory twin = twins.start(start);
                run.restart(start);
                for (int k = 0; k < 2; k++) {
                    double[] input = g.uniforms(2);
                    assertThat(run.step(input)).containsExactly(twin.step(input), within(1e-11));
                }
                assertThat(run.state().traceDistance(twin.state())).isLessThan(1e-11);
            }
        }
    }

    @Tag("width")
    @Test
    void aStepAgreesWithDenseMatrices() {
        Rng g = Rng.of(1);
        Model model = model(g, 4);
        State start = State.haar(4, g);
        assertThat(Backends.cheapest(model)).isInstanceOf(KetBackend.class);
        assertThat(Fixtures.features(model, start, Matrix.ofRows(new double[] {0.3, 0.8}))
                        .row(0))
                .containsExactly(DenseBackend.start(model, start).step(0.3, 0.8), within(1e-12));
    }

    /// Each qubit precesses by 10 radians a step about a tilted axis, and nothing damps an error.
    @Test
    void aLongRunStaysRight() {
        var model = new Model(
                5,
                Scope.of(5).operator("sum(i, 3*X[i] + 8*s*Z[i])"),
                List.of(),
                Encoding.DRIVE.step(1, 1),
                List.of(Observables.parse("Z1")));
        try (var simulator = new Simulator(model, Accuracy.STANDARD, 1, new KetBackend())) {
            Trajectory run = simulator.start(State.ground(5));
            assertThat(IntStream.rangeClosed(1, 10_000)
                            .mapToDouble(t -> Math.abs(run.step(0.5)[0] - (0.64 + 0.36 * Math.cos(10.0 * t))))
                            .max()
                            .orElseThrow())
                    .isLessThan(1e-10);
        }
    }

    @Tag("width")
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aKetSmallerThanTheKernelsVectorsAgreesWithDenseMatrices(int qubits) {
        var model = new Model(
                qubits,
                Scope.of(qubits).operator("sum(i, (1 + i)*X[i] + s*Y[i]) + Z0"),
                List.of(),
                Encoding.DRIVE.step(3, 2),
                Observables.standard(qubits));
        State start = State.haar(qubits, Rng.of(1));
        try (var simulator = new Simulator(model, Accuracy.STANDARD, 1, new KetBackend())) {
            assertThat(simulator.start(start).step(0.3))
                    .containsExactly(DenseBackend.start(model, start).step(0.3), within(1e-12));
        }
    }

    /// The first and the last site form a pair, and the others precess on their own.
    @Test
    void twentyQubitsGiveTheClosedFormOnAnyThreadsAndAfterARestore() {
        var model = new Model(
                20,
                Operator.parse("s*Y0*X19 + 0.3*X16 + 0.4*Z16"),
                List.of(),
                Encoding.DRIVE.step(1, 1),
                Stream.of("Z19", "X0*X19", "Z16")
                        .map(text -> (Observable) Observables.parse(text))
                        .toList());
        Machine machine = Machine.of(model, State.ground(20), Measurement.EXACT);
        try (var one = new Run(machine, Accuracy.STANDARD, 1);
                var three = new Run(machine, Accuracy.STANDARD, 3)) {
            assertThat(three.step(0.2)).isEqualTo(one.step(0.2));
            assertThat(three.restart().restore(one.save()).step(0.5))
                    .containsExactly(
                            new double[] {Math.cos(1.4), Math.sin(1.4), 0.64 + 0.36 * Math.cos(2)}, within(1e-12));
        }
    }

    @Test
    void whatNeedsADensityMatrixIsRefusedBeyondThirteenQubits() {
        Reservoir large = Reservoir.STANDARD.withQubits(14);
        assertThatThrownBy(() -> large.model(Design.of(Family.LOCAL), 1))
                .hasMessageContaining("loss, noise or a reset");
        assertThatThrownBy(() -> large.model(Design.FN, 1)).hasMessageContaining("at most 13");
        assertThatThrownBy(() -> State.mixed(14)).hasMessageContaining("a mixed state");
    }

    @Test
    void samplesGiveTheSameBitsOnAnyThreads() {
        Machine machine =
                new Episode(3, 1, 0, false).of(Machine.of(Reservoir.STANDARD, Design.NONE, 1, Measurement.EXACT));
        Rng g = Rng.of(1);
        Matrix samples = Matrix.of(70, 3, (_, _) -> g.uniform());
        try (var one = new Run(machine, Accuracy.STANDARD, 1);
                var three = new Run(machine, Accuracy.STANDARD, 3)) {
            assertThat(three.run(samples))
                    .isEqualTo(Matrix.ofRows(70, machine.features(), k -> one.step(samples.row(k))));
        }
    }
}
