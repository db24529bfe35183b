package org.qrc4j.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.qrc4j.Fixtures;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Protocol;

class ModelTest {
    private static List<Jump> jumps(Environment environment) {
        return Reservoir.STANDARD.model(Design.of("any", environment), 1).jumps();
    }

    @Property(tries = 60, seed = "1")
    void everyFamilyHasTheCommonBudget(
            @ForAll Family family, @ForAll @IntRange(min = 2, max = 8) int qubits, @ForAll Graph.Shape graph) {
        Reservoir reservoir = Reservoir.STANDARD
                .withQubits(qubits)
                .withHamiltonian(Hamiltonian.STANDARD.withCouplings(Couplings.random(graph, 1)));
        assertThat(Jump.budget(reservoir.model(Design.of(family), 1).jumps(), qubits))
                .isCloseTo(qubits * Math.pow(2, qubits - 1), within(1e-10));
    }

    @Test
    void kossakowskiMatricesAreThoseOfThePaper() {
        assertThat(Kossakowski.of(jumps(Family.LOCAL)).matrix().re())
                .isEqualTo(Matrix.of(5, 5, (i, j) -> i == j ? 1 : 0));
        var collective = Kossakowski.of(jumps(Family.COLLECTIVE));
        assertThat(collective.basis()).containsExactly("Sm0", "Sm1", "Sm2", "Sm3", "Sm4");
        assertThat(collective.spectrum())
                .singleElement()
                .satisfies(value -> assertThat(value).isCloseTo(5, within(1e-13)));
        assertThat(Kossakowski.of(Fixtures.jumps("Sm0 + 1j*Sm1")).matrix().get(0, 1))
                .isEqualTo(new Complex(0, -1));
    }

    @ParameterizedTest
    @EnumSource(Family.class)
    void theKossakowskiTraceIsTheBudget(Family family) {
        assertThat(16
                        * Kossakowski.of(jumps(family)).spectrum().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum())
                .isCloseTo(80, within(1e-11));
    }

    @Property(tries = 50, seed = "2")
    void aKossakowskiMatrixSurvivesItsJumps(
            @ForAll @LongRange(min = 0) long seed, @ForAll @IntRange(min = 1, max = 4) int rank) {
        Rng g = Rng.of(seed);
        List<PauliSum> basis =
                IntStream.range(0, 4).mapToObj(PauliSum::lowering).toList();
        List<Jump> drawn = IntStream.range(0, rank)
                .mapToObj(_ ->
                        new Jump(PauliSum.sum(4, i -> basis.get(i).times(new Complex(g.normal(), g.normal()))), 1))
                .toList();
        ComplexMatrix gamma = Kossakowski.of(drawn).matrix();
        var again = Kossakowski.of(Kossakowski.jumps(basis, gamma));
        assertThat(again.spectrum()).hasSize(rank);
        assertThat(again.matrix().re().distance(gamma.re())
                        + again.matrix().im().distance(gamma.im()))
                .isLessThan(1e-12);
    }

    @Test
    void aMixtureInterpolatesTheMatrices() {
        Matrix gamma = Kossakowski.of(jumps(Family.LOCAL.mixedWith(Family.COLLECTIVE, 0.8)))
                .matrix()
                .re();
        assertThat(gamma.distance(Matrix.of(5, 5, (i, j) -> i == j ? 1 : 0.8))).isLessThan(1e-15);
    }

    @Test
    void statesHaveTheirTextbookDistances() {
        State plus = State.pure(new double[] {1, 1}, new double[2]);
        assertThat(State.ground(3).traceDistance(State.excited(3))).isCloseTo(1, within(1e-14));
        assertThat(State.haar(3, Rng.of(1)).traceDistance(State.mixed(3))).isCloseTo(7.0 / 8, within(1e-14));
        assertThat(plus.traceDistance(State.ground(1))).isCloseTo(Math.sqrt(0.5), within(1e-14));
        assertThat(State.of(State.bits("011").densityMatrix()).traceDistance(State.bits("011")))
                .isZero();
        assertThat(State.bits("011").densityMatrix().get(3, 3)).isEqualTo(Complex.ONE);
    }

    @Test
    void zeroEnergiesZeroRatesAndOneQubitAreValid() {
        Model idle = Model.of(1, PauliSum.ZERO, List.of(), List.of(new Jump(PauliSum.lowering(0), 0)), 1);
        assertThat(Fixtures.features(idle, State.excited(1), Matrix.ofColumn(0, 1))
                        .row(1))
                .containsExactly(new double[] {0, 0, -1}, within(1e-15));
    }

    static Stream<Arguments> mistakes() {
        List<PauliSum> basis = List.of(PauliSum.lowering(0), PauliSum.lowering(1));
        return Stream.of(
                mistake("rate must be", () -> new Jump(PauliSum.lowering(0), -1)),
                mistake("dt must be", () -> Reservoir.STANDARD.withDt(-0.5)),
                mistake("washout must be", () -> Protocol.STANDARD.withWashout(-1)),
                mistake("hamiltonian must be Hermitian", () -> Fixtures.undriven(1, "Sm0", 1)),
                mistake("acts on site 3", () -> Fixtures.undriven(3, "0", 1, "Sm3")),
                mistake(
                        "least eigenvalue of kossakowski",
                        () -> Kossakowski.jumps(basis, ComplexMatrix.of(Matrix.of(2, 2, (i, j) -> i == j ? 1 : 1.5)))),
                mistake(
                        "kossakowski must be Hermitian",
                        () -> Kossakowski.jumps(basis, ComplexMatrix.of(Matrix.of(2, 2, (i, j) -> i <= j ? 1 : 0)))),
                mistake("trace must be 1", () -> State.of(ComplexMatrix.of(Matrix.of(2, 2, (i, j) -> i == j ? 1 : 0)))),
                mistake("no jump to scale", () -> jumps(Environment.NONE.atStrength(1))),
                mistake(
                        "no jump to scale",
                        () -> jumps(Environment.of(Fixtures.jumps("0*Sm0")).atStrength(1))),
                mistake("has none", () -> Reservoir.STANDARD.withQubits(1).model(Design.of(Family.PAIR_LOSS), 1)),
                mistake("GB of memory", () -> Reservoir.STANDARD.withQubits(20).model(Design.of(Family.LOCAL), 1)));
    }

    private static Arguments mistake(String message, ThrowingCallable action) {
        return Arguments.of(message, action);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void mistakesAreRefusedByName(String message, ThrowingCallable action) {
        assertThatThrownBy(action).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void aJumpThatIsScaledToAStrengthHasItsInputStretchedOnce() {
        Reservoir reservoir = Reservoir.STANDARD.withQubits(1).withInputRange(new InputRange(1, 3));
        Environment environment = Environment.of(List.of(new Jump(PauliSum.lowering(0), Rate.of(Formula.parse("s")))));
        Formula rate = reservoir
                .model(Design.of("a", environment.atStrength(1)), 0)
                .jumps()
                .getFirst()
                .rate()
                .formula();
        assertThat(Stream.of(0.0, 1.0).map(s -> rate.at(Variables.all(s))))
                .satisfiesExactly(
                        low -> assertThat(low).isCloseTo(0.5, within(1e-12)),
                        high -> assertThat(high).isCloseTo(1.5, within(1e-12)));
    }
}
