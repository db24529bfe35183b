package org.qrc4j.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Eigenpair;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Backends;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Bond;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Family;
import org.qrc4j.model.Graph;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

class DiagnosticsTest {
    private static final Design COLLECTIVE = Design.of(Family.COLLECTIVE);

    private static Relaxation relaxation(Model model) {
        return Relaxation.of(model, 0.5, 12, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "local, 1, 1, 0.577669, 1e-6",
        "collective, 1, 1, 0.405438, 1e-6",
        "collective, 128, 1, 0.004923, 1e-6",
        "collective, 1, 1e-4, 2.39e-9, 1e-11",
        "collective, 0, 1, 0, 0"
    })
    void gapsMatchTheReference(String design, double rate, double scale, double gap, double tolerance) {
        assertThat(Relaxation.gap(
                        Fixtures.three(scale).model(Design.named(design).times(rate), 0), 0.5))
                .isCloseTo(gap, within(tolerance));
    }

    /// Permutation symmetry leaves a Catalan number of zero modes.
    @ParameterizedTest
    @CsvSource({"2, 2", "3, 5", "4, 14", "5, 42"})
    void uncoupledQubitsUnderCollectiveLossNeverForget(int qubits, int zeroModes) {
        Reservoir reservoir = Reservoir.STANDARD
                .withQubits(qubits)
                .withHamiltonian(Hamiltonian.STANDARD.withCouplings(Couplings.STANDARD.times(0)));
        Relaxation relaxation = relaxation(reservoir.model(COLLECTIVE, 1));
        assertThat(relaxation.gap()).isZero();
        assertThat(relaxation.steadyStates()).isEqualTo(zeroModes);
    }

    @Test
    void twoQubitsConserveTheSinglet() {
        assertThat(relaxation(Reservoir.STANDARD.withQubits(2).model(COLLECTIVE, 1))
                        .steadyStates())
                .isEqualTo(2);
        Inspection inspection =
                Inspection.of(Fixtures.machine(Fixtures.undriven(2, "0", 0.5, "Sm0 + Sm1"), State.ground(2)), 1, 1);
        assertThat(inspection.relaxation().steadyStates()).isEqualTo(4);
        assertThat(inspection.steadyState()).isNull();
        assertThat(inspection.forgetting().forgets()).isFalse();
    }

    @Test
    void iterationFindsThePapersSlowModes() {
        Map<Bond, Double> six = Couplings.STANDARD.draw(6, Rng.of(181031542));
        var block = Couplings.given(
                Graph.Shape.COMPLETE, Bond.complete(5).stream().map(six::get).toList());
        List<Relaxation.Mode> modes = relaxation(Reservoir.STANDARD
                        .withHamiltonian(Hamiltonian.STANDARD.withCouplings(block))
                        .model(COLLECTIVE, 0))
                .modes();
        assertThat(modes.get(0).decay()).isCloseTo(0.2308134207306411, within(1e-9));
        assertThat(modes.get(1).visibility()).isCloseTo(0.10786507325978485, within(1e-9));
        assertThat(modes.stream()
                        .mapToDouble(mode -> mode.visibility() * Math.exp(-10 * mode.decay()))
                        .sum())
                .isCloseTo(0.05479081190363704, within(1e-9));
    }

    @Property(tries = 12, seed = "1")
    void iterationAgreesWithTheWholeSpectrum(
            @ForAll @LongRange(min = 0, max = 1000) long seed,
            @ForAll Family family,
            @ForAll @IntRange(min = -3, max = 5) int power) {
        Model model = Reservoir.STANDARD.withQubits(4).model(Design.of(family).times(Math.pow(2, power)), seed);
        try (var generator = Backends.analytic(model).maps(model, Variables.all(0.5), 1)) {
            double[] decays = Eigenpair.of(Matrix.ofMap(256, generator::generator)).stream()
                    .mapToDouble(pair -> -pair.value().re())
                    .sorted()
                    .toArray();
            assertThat(Relaxation.gap(model, 0.5)).isCloseTo(decays[1], within(1e-9));
            State steady = Relaxation.steadyState(model, 0.5, 1);
            assertThat(generator.generator(IntStream.range(0, 256)
                            .mapToDouble(steady::expectation)
                            .toArray()))
                    .containsExactly(new double[256], within(1e-9));
        }
    }

    /// Free qubits have the gap of one alone.
    @Test
    void gapsWorkAtEightQubits() {
        String field =
                IntStream.range(0, 8).mapToObj(i -> "0." + (i + 1) + "*Z" + i).collect(Collectors.joining("+"));
        String[] jumps = IntStream.range(0, 8)
                .mapToObj(i -> (i == 5 ? "0.6" : "1") + "*Sm" + i)
                .toArray(String[]::new);
        assertThat(Relaxation.gap(Fixtures.undriven(8, field, 1, jumps), 0.5)).isCloseTo(0.18, within(1e-9));
    }

    @Test
    void activityIsThePapers() {
        long seed = 1727333941;
        List<Double> j = List.copyOf(
                Couplings.STANDARD.draw(5, Rng.of(seed, 20260727, 0)).values());
        Model model = Reservoir.STANDARD
                .withHamiltonian(Hamiltonian.STANDARD.withCouplings(Couplings.given(Graph.Shape.COMPLETE, j)))
                .model(COLLECTIVE.times(32), 0);
        assertThat(Activity.of(
                        Fixtures.machine(model, State.ground(5)),
                        Matrix.ofColumn(Rng.of(seed, 20260727, 1).uniforms(250)),
                        100))
                .isCloseTo(0.10181846421745486, within(1e-9));
    }

    @Test
    void onlyBalancedJumpsAreUnital() {
        assertThat(Stream.of(Family.values())
                        .filter(family -> Inspection.of(
                                        Fixtures.machine(Fixtures.three(Design.of(family)), State.ground(3)), 1, 1)
                                .coupling()
                                .unital()))
                .containsExactly(Family.DEPHASING);
        assertThat(Inspection.of(Fixtures.machine(Fixtures.undriven(1, "X0", 1, "Sm0", "Sp0"), State.ground(1)), 1, 1)
                        .coupling()
                        .unital())
                .isTrue();
    }

    /// Z relaxes as 1 − (1 − Z)·exp(−rate·dt), and Z1 picks up nothing, so the kernel is one decaying pattern.
    @Test
    void theResponseOfOneChannelDecaysAtItsRate() {
        var jumps = List.of(
                new Jump(PauliSum.raising(0), new Rate.Softplus(1e-9, 0, 0, 0)), new Jump(PauliSum.lowering(0), 0.4));
        Model model = Model.of(1, PauliSum.ZERO, List.of(PauliSum.parse("1e-3*X0")), jumps, 1);
        ResponseKernel kernel = ResponseKernel.of(Fixtures.machine(model, State.ground(1)), Fixtures.lehmer(1, 800), 1);
        assertThat(kernel.energies().get(0))
                .isCloseTo(Math.pow(2e-3 * (1 - Math.exp(-0.2)) / 0.2, 2), withinPercentage(0.1));
        assertThat(kernel.energies().get(5) / kernel.energies().get(4)).isCloseTo(Math.exp(-0.4), within(1e-3));
        assertThat(kernel.effectiveRank()).isCloseTo(1, within(1e-3));
    }

    @Test
    void aWashoutOf200IsTooShortForWeakCouplings() {
        Model model = Fixtures.three(0.1).model(COLLECTIVE, 0);
        Matrix inputs = Fixtures.lehmer(1, 1200);
        ToDoubleFunction<State> stm = start -> Memory.STM
                .score(inputs, Fixtures.washedOut(model, start, inputs), Protocol.STANDARD)
                .get("stm");
        assertThat(stm.applyAsDouble(State.ground(3))).isCloseTo(3.5585, within(1e-4));
        assertThat(stm.applyAsDouble(State.mixed(3))).isCloseTo(4.7002, within(1e-4));
        Machine machine = Fixtures.machine(model, State.ground(3));
        try (var brief = new Run(machine);
                var patient = new Run(machine)) {
            UnaryOperator<State> washed = start -> Fixtures.after(model, start, inputs.rows(0, 200));
            State fromGround = washed.apply(State.ground(3));
            assertThat(washed.apply(State.mixed(3)).traceDistance(fromGround)).isCloseTo(0.290, within(1e-3));
            assertThat(washed.apply(State.excited(3)).traceDistance(fromGround))
                    .as("a useless probe")
                    .isLessThan(1e-3);

            assertThat(Forgetting.of(brief, inputs::row, 200, 1).forgets()).isFalse();
            Matrix prefix = Fixtures.lehmer(7, 20_000);
            assertThat(Forgetting.of(patient, prefix::row, 20_000, 1).forgets()).isTrue();
            assertThat(stm.applyAsDouble(Fixtures.after(model, State.ground(3), prefix)))
                    .isCloseTo(5.1591, within(1e-4));
        }
    }

    @Test
    void theGapPredictsTheTimeToForget() {
        for (Design design : List.of(
                COLLECTIVE, COLLECTIVE.times(0.1), Design.FN.withDt(2), COLLECTIVE.withEncoding(Encoding.RESET))) {
            Model model = Fixtures.three(design);
            try (var run = new Run(Fixtures.machine(model, State.ground(3)))) {
                int inputs =
                        Forgetting.of(run, _ -> new double[] {0.3}, 20_000, 1).inputs();
                // The slowest mode starts with a tenth or so of the features' size, and must then agree five times
                // running.
                assertThat(inputs - 5.0)
                        .as(design.name())
                        .isCloseTo(
                                -Math.log(Forgetting.AGREEMENT / 0.1)
                                        / (Relaxation.gap(model, 0.3) * Fixtures.dt(model)),
                                withinPercentage(20));
            }
        }
    }

    /// Each step swaps the share sin²θ of qubit 1 for a fresh qubit, which leaves cos θ of its coherence.
    @ParameterizedTest
    @ValueSource(ints = {2, 4, 6})
    void underResetsTheGapIsThatOfTheWholeStep(int qubits) {
        Model model = Fixtures.withReset(Fixtures.undriven(
                qubits,
                "0.2*X0*X1 + 0.2*Y0*Y1",
                1.5,
                IntStream.range(2, qubits).mapToObj(site -> "Sm" + site).toArray(String[]::new)));
        Relaxation relaxation = Relaxation.of(model, 0, 12, 1);
        assertThat(relaxation.gap()).isCloseTo(-Math.log(Math.cos(0.6)) / 1.5, within(1e-9));
        assertThat(relaxation.steadyStates()).isOne();
        assertThat(Relaxation.steadyState(model, 1, 1).expectation(PauliSum.parse("Z1")))
                .isCloseTo(-1, within(1e-9));
    }

    @Test
    void aResetThatReachesEverythingOrNothingHasNoModesToList() {
        assertThat(Relaxation.gap(Fixtures.withReset(Fixtures.undriven(1, "Z0", 1)), 0.5))
                .isInfinite();
        Relaxation apart = Relaxation.of(Fixtures.withReset(Fixtures.undriven(2, "Z1", 1)), 0.5, 12, 1);
        assertThat(apart.gap()).isZero();
        assertThat(apart.steadyStates()).isEqualTo(2);
    }

    /// The iteration starts with the time 10 / (mean decay), over which these frequencies all turn whole circles.
    @ParameterizedTest
    @ValueSource(ints = {4, 6})
    void frequenciesThatOneTimeConfusesAreToldApart(int qubits) {
        double unit = 2 * Math.PI * (qubits / 2.0 / (1 - Math.pow(4, -qubits))) / 10;
        String hamiltonian = IntStream.range(0, qubits)
                .mapToObj(site -> (site + 1) * unit / 2 + "*Z" + site)
                .collect(Collectors.joining(" + "));
        Model model = Fixtures.undriven(
                qubits,
                hamiltonian,
                0.5,
                IntStream.range(0, qubits).mapToObj(site -> "Sm" + site).toArray(String[]::new));
        List<Relaxation.Mode> slowest = Relaxation.of(model, 0.5, 12, 1).modes().subList(0, 2 * qubits);
        assertThat(slowest).allSatisfy(mode -> assertThat(mode.decay()).isCloseTo(0.5, within(1e-8)));
        assertThat(slowest.stream()
                        .mapToDouble(mode -> mode.frequency() / unit)
                        .sorted()
                        .toArray())
                .containsExactly(
                        IntStream.rangeClosed(-qubits, qubits)
                                .filter(k -> k != 0)
                                .asDoubleStream()
                                .toArray(),
                        within(1e-8));
    }
}
