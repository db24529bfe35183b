package org.qrc4j.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;

class TrajectoryTest {
    @ParameterizedTest
    @CsvSource({
        "local, 1, 0.5, 0.5, 0.318451112802",
        "collective, 1, 0.5, 0.5, 0.388834442020",
        "collective, 128, 0.5, 0.5, 0.982780086889",
        "collective, 1, 0.01, 0.5, 0.997562846053",
        "collective, 1, 20, 0.5, 0.392298909149",
        "collective, 1, 0.5, 10, 0.528032042969",
        "collective, 128, 20, 0.5, 0.559352223154",
        "collective, 0, 20, 0.5, -0.175699698973"
    })
    void threeQubitsMatchTheReferenceEvenWhenStiff(String design, double rate, double dt, double h, double z0) {
        Model model = Fixtures.three(Design.named(design).times(rate).withDt(dt).withField(h));
        assertThat(Fixtures.features(model, State.ground(3), Matrix.ofColumn(0, 1, 0.25))
                        .get(2, 6))
                .isCloseTo(z0, within(1e-11));
    }

    @ParameterizedTest
    @CsvSource({
        "local, 0, 0.073219620720, -0.194877968961, 0.578479394751, -0.108682295724, 0.317119005250",
        "local, 199, 0.030613849837, -0.039808367268, 0.381258321817, -0.229877311752, 0.113493902087",
        "collective, 199, 0.053797501012, -0.102472811081, 0.271054487392, -0.231564854243, 0.094367631807"
    })
    void thePapersFirstReservoirHasItsFeatures(
            String design, int row, double x0, double y0, double z0, double x0x1, double z3z4) {
        Model model = Reservoir.STANDARD.model(Design.named(design), Fixtures.FIRST_SEED);
        Matrix inputs =
                Matrix.ofColumn(Reservoir.STANDARD.stream(Fixtures.FIRST_SEED).uniforms(200));
        assertThat(Fixtures.features(model, State.ground(5), inputs)
                        .columns(0, 5, 10, 15, 44)
                        .row(row))
                .containsExactly(new double[] {x0, y0, z0, x0x1, z3z4}, within(1e-10));
    }

    /// Weak or no damping lets errors pile up, and strong collective loss leaves slow modes that do the same.
    @ParameterizedTest
    @CsvSource({
        "none, 1, 4",
        "fn, 1, 4",
        "local, 0.01, 2",
        "local, 1, 1",
        "collective, 1, 2",
        "collective, 1, 4",
        "collective, 16, 3",
        "collective, 128, 4",
        "exchange, 1, 5"
    })
    void theStandardAccuracyHoldsOverALongRun(String design, double strength, int qubits) {
        Model model =
                Reservoir.STANDARD.withQubits(qubits).model(Design.named(design).times(strength), 3);
        Matrix inputs = Fixtures.lehmer(1, 2000);
        Matrix standard = Fixtures.features(model, State.ground(qubits), inputs).rows(200, 2000);
        assertThat(standard.distance(Fixtures.washedOut(model, State.ground(qubits), inputs)))
                .isLessThan(1e-10);
    }

    @Test
    void aSavedStateContinuesBitForBit() {
        Model model = Fixtures.three(Design.of(Family.COLLECTIVE));
        Matrix inputs = Fixtures.lehmer(1, 200);
        State saved;
        try (var simulator = new Simulator(model)) {
            Trajectory run = simulator.start(State.ground(3));
            IntStream.range(0, 90).forEach(k -> run.step(inputs.row(k)));
            saved = run.state();
        }
        assertThat(Fixtures.features(model, saved, inputs.rows(90, 200)))
                .isEqualTo(Fixtures.features(model, State.ground(3), inputs).rows(90, 200));
    }

    @Test
    void threadsChangeNoBit() {
        Model model = Reservoir.STANDARD
                .withQubits(8)
                .model(Design.of(Family.COLLECTIVE).withEncoding(Encoding.RESET), 1);
        List<Matrix> features = new ArrayList<>();
        for (int threads : new int[] {1, 3}) {
            try (var run = new Run(Fixtures.machine(model, State.ground(8)), Accuracy.STANDARD, threads)) {
                features.add(run.run(Fixtures.lehmer(1, 3)));
            }
        }
        assertThat(features.get(1)).isEqualTo(features.get(0));
    }

    /// Far-apart pairs that do not interact evolve as they would alone, which checks sizes beyond the dense twin.
    @Test
    void aLargeSystemOfSeparatePairsFactorises() {
        Model large = Fixtures.undriven(
                9,
                "X0*Y8 + 0.3*Z8 + 0.7*X3*X6 + Z3 + 0.4*Y1*Z7 + X2*Z5 + Y4",
                0.7,
                "Sm0 + 0.5j*Sm8",
                "Sm3*Sp6",
                "Sm1",
                "Sm4");
        Model left = Fixtures.undriven(2, "X0*Y1 + 0.3*Z1", 0.7, "Sm0 + 0.5j*Sm1");
        Model right = Fixtures.undriven(2, "0.7*X0*X1 + Z0", 0.7, "Sm0*Sp1");
        assertThat(read(large, "Z0*Z8*Z3")).isCloseTo(read(left, "Z0*Z1") * read(right, "Z0"), within(1e-10));
        assertThat(read(large, "X0*X8*Y3*X6")).isCloseTo(read(left, "X0*X1") * read(right, "Y0*X1"), within(1e-10));
    }

    private static double read(Model model, String observable) {
        return Fixtures.features(
                        model.withObservables(List.of(Observables.parse(observable))),
                        State.ground(model.qubits()),
                        Matrix.ofColumn(0))
                .get(0, 0);
    }

    @Test
    void dephasingFadesToExactlyNothing() {
        Matrix features = Fixtures.washedOut(
                Fixtures.three(Design.of(Family.DEPHASING)), State.ground(3), Fixtures.lehmer(1, 5000));
        assertThat(features.row(features.rows() - 1)).containsOnly(0);
    }

    @Test
    void theMixedStateStaysOnlyUnderBalancedJumps() {
        Matrix inputs = Matrix.ofColumn(0.3);
        assertThat(Fixtures.features(
                                Fixtures.undriven(1, "X0", 1, "Sm0", "Sp0").withVirtualNodes(3), State.mixed(1), inputs)
                        .row(0))
                .containsOnly(0);
        assertThat(Fixtures.features(Fixtures.undriven(1, "0", 1, "Sm0"), State.mixed(1), inputs)
                        .get(0, 2))
                .isCloseTo(1 - Math.exp(-1), within(1e-10));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.5, 7, Double.NaN})
    void inputsOutsideTheUnitIntervalAreRefused(double s) {
        for (Design design : List.of(Design.of(Family.LOCAL), Design.FN)) {
            assertThatThrownBy(() -> Fixtures.features(Fixtures.three(design), State.ground(3), Matrix.ofColumn(s)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("an input must be between 0 and 1");
        }
    }

    @Test
    void absurdScalesAreRefusedAtOnce() {
        assertThatThrownBy(() ->
                        Fixtures.features(Fixtures.undriven(1, "1e200*X0", 1), State.ground(1), Matrix.ofColumn(0)))
                .hasMessageContaining("shorten dt");
    }

    @Test
    void aClosedSimulatorCannotBeUsed() {
        var simulator = new Simulator(Fixtures.three(Design.NONE));
        Trajectory run = simulator.start(State.ground(3));
        simulator.close();
        assertThatThrownBy(() -> run.step(0.5)).isInstanceOf(IllegalStateException.class);
    }
}
