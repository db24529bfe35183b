package org.qrc4j.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.qrc4j.Fixtures;
import org.qrc4j.InputException;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;

/// Each operation against what a textbook says of it. `benchmarks/peer/circuits.py` holds every gate against Qiskit
/// Aer.
class OperationTest {
    private static final State TILTED = State.pure(new double[] {2, 1}, new double[] {0, 1});

    private static State after(State start, double s, Operation... step) {
        return Fixtures.after(
                new Model(start.qubits(), Operator.ZERO, List.of(), List.of(step), List.of()),
                start,
                Matrix.ofColumn(s));
    }

    private static double[] bloch(State state) {
        return Stream.of("X0", "Y0", "Z0")
                .mapToDouble(axis -> state.expectation(PauliSum.parse(axis)))
                .toArray();
    }

    /// The tilted state has the Bloch vector (2, 2, 1)/3.
    @ParameterizedTest
    @CsvSource({
        "amplitude-damping, 0.8, 0.64, 0.36",
        "dephasing, 0.28, 1, 0",
        "depolarising, 0.64, 0.64, 0",
        "Depolarizing, 0.64, 0.64, 0"
    })
    void channelsShrinkTheBlochVector(String name, double across, double along, double shift) {
        assertThat(bloch(after(TILTED, 0.6, Operation.channel(name, Formula.parse("s^2"), 0))))
                .containsExactly(new double[] {across * 2 / 3, across * 2 / 3, along / 3 + shift}, within(1e-15));
    }

    @ParameterizedTest
    @CsvSource({"rx, 2, -1, 2", "ry, 1, 2, -2", "rz, -2, 2, 1", "p, -2, 2, 1"})
    void rotationsAreRightHanded(String name, double x, double y, double z) {
        assertThat(bloch(after(TILTED, 0.5, Operation.gate(name, List.of(Formula.parse("pi*s")), 0))))
                .containsExactly(new double[] {x / 3, y / 3, z / 3}, within(1e-15));
    }

    @Test
    void theFirstSiteIsTheControlAndTheLeftmostFactor() {
        ComplexMatrix cx = ComplexMatrix.of(Matrix.of(4, 4, (i, j) -> j == (i < 2 ? i : i ^ 1) ? 1 : 0));
        for (Operation flip : List.of(Operation.gate("cx", List.of(), 2, 0), Operation.unitary(cx, 2, 0))) {
            assertThat(after(State.bits("001"), 0, flip)).isEqualTo(State.bits("101"));
            assertThat(after(State.bits("100"), 0, flip).traceDistance(State.bits("100")))
                    .isZero();
        }
    }

    @Test
    void measuringOrResettingHalfOfABellPairLeavesTheOtherMixed() {
        State bell = State.pure(new double[] {1, 0, 0, 1}, new double[4]);
        State measured = after(bell, 0, Operation.measure(1));
        assertThat(measured.expectation(PauliSum.parse("Z0*Z1"))).isCloseTo(1, within(1e-15));
        assertThat(measured.purity()).isCloseTo(0.5, within(1e-15));
        State reset = after(bell, 0.2, Operation.reset(Formula.input(0), 1));
        assertThat(bloch(reset)).containsOnly(0);
        assertThat(reset.expectation(PauliSum.parse("X1 + 10*Z1"))).isCloseTo(6.8, within(1e-14));
    }

    /// Without the repair, this matrix would stretch the state by 4% over the run.
    @Test
    void aMatrixInSinglePrecisionIsMadeUnitary() {
        ComplexMatrix rough =
                ComplexMatrix.of(Matrix.of(2, 2, (i, j) -> (1 + 2e-7) * (i == j ? 0.6 : i > j ? 0.8 : -0.8)));
        var model = new Model(1, Operator.ZERO, List.of(), List.of(Operation.unitary(rough, 0)), List.of());
        assertThat(Fixtures.after(model, TILTED, Matrix.zero(100_000, 1)).purity())
                .isCloseTo(1, within(1e-10));
    }

    static Stream<Arguments> mistakes() {
        ComplexMatrix half = ComplexMatrix.of(Matrix.of(2, 2, (i, j) -> i == j ? 0.5 : 0));
        Map<String, ThrowingCallable> mistakes = Map.of(
                "must be unitary", () -> Operation.unitary(half, 0),
                "must preserve the trace", () -> Operation.kraus(List.of(half, half), 0),
                "must be of size 4 x 4", () -> Operation.unitary(half, 0, 1),
                "1 is given twice", () -> Operation.gate("cx", List.of(), 1, 1),
                "population must be between 0 and 1", () -> Operation.reset(Formula.of(1.5), 0),
                "the number of angles of rx must be 1", () -> Operation.gate("rx", List.of(), 0),
                "operation 2 (measure) acts on site 3", () -> after(TILTED, 0, Operation.read(), Operation.measure(3)),
                "step 1 of the run: operation 2 (reset): population must be between 0 and 1, but is 1.2",
                        () -> after(TILTED, 0.6, Operation.read(), Operation.reset(Formula.parse("2*s"), 0)),
                "operation 1 (gate): angle must be a finite number",
                        () -> after(TILTED, 0, Operation.gate("rx", List.of(Formula.parse("log(s)")), 0)),
                "jumps act only during an evolve",
                        () -> Reservoir.STANDARD
                                .withStep(List.of(Operation.read()))
                                .model(Design.of(Family.LOCAL), 1));
        return mistakes.entrySet().stream().map(mistake -> Arguments.of(mistake.getKey(), mistake.getValue()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void mistakesAreRefusedByName(String message, ThrowingCallable action) {
        assertThatThrownBy(action).isInstanceOf(InputException.class).hasMessageContaining(message);
    }
}
