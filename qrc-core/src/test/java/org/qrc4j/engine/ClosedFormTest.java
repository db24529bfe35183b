package org.qrc4j.engine;

import static java.lang.Math.E;
import static java.lang.Math.exp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.qrc4j.Fixtures.undriven;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Kossakowski;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.PauliSum;

/// Systems with exact solutions, chosen so that a slip of a sign, a conjugate or the qubit order shows.
@Tag("width")
class ClosedFormTest {
    private static final String EXCITATIONS = "1 - 0.5*Z0 - 0.5*Z1";

    private static State evolve(Model model, State start) {
        return Fixtures.after(model, start, Matrix.ofColumn(0));
    }

    private static void expect(State state, String operator, double value) {
        assertThat(state.expectation(PauliSum.parse(operator))).as(operator).isCloseTo(value, within(1e-12));
    }

    private static State real(double... amplitudes) {
        return State.pure(amplitudes, new double[amplitudes.length]);
    }

    @Test
    void loweringLeadsToZero() {
        expect(evolve(undriven(1, "0", 1, "Sm0"), State.excited(1)), "Z0", 1 - 2 / E);
    }

    @Test
    void coherenceTurnsTheRightWayAsItDecays() {
        State state = evolve(undriven(1, "0.5*Z0", 1, "Sm0"), real(1, 1));
        expect(state, "X0", Math.cos(1) / Math.sqrt(E));
        expect(state, "Y0", Math.sin(1) / Math.sqrt(E));
    }

    @Test
    void aDrivenQubitSettles() {
        State state = evolve(undriven(1, "0.5*X0 + 0.5*Z0", 100, "Sm0"), State.ground(1));
        expect(state, "X0", 4.0 / 7);
        expect(state, "Y0", -2.0 / 7);
        expect(state, "Z0", 5.0 / 7);
    }

    @Test
    void theSingletIsDarkAndTheTripletBright() {
        Model model = undriven(2, "0", 1, "Sm0 + Sm1");
        expect(evolve(model, real(0, 1, -1, 0)), EXCITATIONS, 1);
        expect(evolve(model, real(0, 1, 1, 0)), EXCITATIONS, exp(-2));
    }

    @Test
    void theDefectiveCascadeIsExact() {
        expect(evolve(undriven(2, "0", 1, "Sm0 + Sm1"), State.excited(2)), EXCITATIONS, 4 * exp(-2));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 60})
    void oneExcitationSpreadsFromTheLeftQubit(double t) {
        State state = evolve(undriven(2, "0", t, "Sm0 + Sm1"), State.bits("10"));
        expect(state, "0.5 - 0.5*Z0", Math.pow(1 + exp(-t), 2) / 4);
        expect(state, "0.5 - 0.5*Z1", Math.pow(1 - exp(-t), 2) / 4);
    }

    @Test
    void aComplexJumpAndItsKossakowskiMatrixHaveTheSameDarkState() {
        Model jump = undriven(2, "0", 1, "Sm0 + 1j*Sm1");
        List<Complex> c = List.of(Complex.ONE, Complex.I);
        var gamma = ComplexMatrix.of(2, 2, (i, j) -> c.get(i).times(c.get(j).conjugate()));
        for (Model model : List.of(
                jump, jump.withJumps(Kossakowski.jumps(List.of(PauliSum.lowering(0), PauliSum.lowering(1)), gamma)))) {
            expect(evolve(model, State.pure(new double[] {0, 0, 1, 0}, new double[] {0, 1, 0, 0})), EXCITATIONS, 1);
            expect(evolve(model, State.bits("10")), "X0*Y1", (1 - exp(-2)) / 2);
        }
    }

    @Test
    void qubitsAtAnExceptionalPointStayIndependent() {
        State state = evolve(undriven(3, "0.125*(X0 + X1 + X2)", 2, "Sm0", "Sm1", "Sm2"), State.ground(3));
        double z = 8.0 / 9 + (1.0 / 9 + 2.0 / 12) * exp(-1.5);
        expect(state, "Z0", z);
        expect(state, "Z0*Z1*Z2", z * z * z);
    }

    @Test
    void resetReplacesQubitZero() {
        State state = Fixtures.after(Fixtures.withReset(undriven(3, "0", 1)), State.ground(3), Matrix.ofColumn(0.25));
        expect(state, "Z0", 0.5);
        expect(state, "X0", Math.sqrt(3) / 2);
        expect(state, "Z1 + Z2", 2);
    }

    @Test
    void aLongFastIntervalNeedsNoTuning() {
        Matrix features = Fixtures.features(undriven(1, "100*X0", 100, "Sm0"), State.ground(1), Matrix.ofColumn(0));
        assertThat(features.get(0, 2)).isCloseTo(1.0 / 80001, within(1e-12));
    }

    @Test
    void aShortPulseIsNotSteppedOver() {
        Model model = Model.of(1, PauliSum.ZERO, List.of(PauliSum.parse("X0").times(Math.PI)), List.of(), 0.5);
        Matrix features = Fixtures.features(model, State.ground(1), Matrix.of(1000, 1, (k, _) -> k == 500 ? 1 : 0));
        assertThat(features.column(2))
                .containsExactly(
                        IntStream.range(0, 1000)
                                .mapToDouble(k -> k < 500 ? 1 : -1)
                                .toArray(),
                        within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 5, 4000})
    void timeAveragesAreExact(double t) {
        try (var simulator = new Simulator(undriven(1, "0", t, "Sm0"))) {
            assertThat(simulator.start(State.excited(1)).integrate(new double[1], new double[0])[2] / t)
                    .isCloseTo(1 - 2 * (1 - exp(-t)) / t, within(1e-10));
        }
    }

    /// Cyclic jumps give the dissipator complex eigenvalues, which the plan does not foresee.
    @Test
    void aSpectrumOutsideThePlanIsStillRight() {
        Model model = undriven(2, "0", 200, "Sp1*(1+Z0)", "Sp0*(1-Z1)", "Sm1*(1-Z0)", "Sm0*(1+Z1)");
        State state = evolve(model, State.ground(2));
        expect(state, "Z0", 0);
        expect(state, "Z1", 0);
        expect(evolve(Fixtures.withDt(model, 0.25), State.ground(2)), "Z0 + Z1", 2 * exp(-1) * Math.cos(1));
    }
}
