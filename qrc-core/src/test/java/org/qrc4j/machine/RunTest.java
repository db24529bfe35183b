package org.qrc4j.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.diagnostics.Forgetting;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Operation;

class RunTest {
    private static final Design LOCAL = Design.of(Family.LOCAL);
    private static final Matrix INPUTS = Fixtures.lehmer(1, 12);

    /// One qubit, turned afresh at each step, so that its Z is the cosine of `angle`.
    private static Reservoir rotor(String angle) {
        return Reservoir.STANDARD
                .withQubits(1)
                .withObservables(List.of(Observables.parse("Z0")))
                .withStep(List.of(
                        Operation.reset(Formula.of(0), 0), Operation.gate("rx", List.of(Formula.parse(angle)), 0)));
    }

    private static Matrix features(Machine machine) {
        try (var run = new Run(machine, Accuracy.STANDARD, 1, Rng.of(3))) {
            return run.run(INPUTS);
        }
    }

    /// The twin draws the same shots, and feeds back column 1 of the joined row to both copies.
    @Test
    void featuresAreFedBackAsMeasured() {
        Matrix features =
                features(Machine.of(rotor("s + 2*f1").withCopies(2), Design.NONE, 1, new Measurement.Independent(20)));
        Rng g = Rng.of(3);
        for (int k = 0; k < INPUTS.rows(); k++) {
            double z = Math.cos(INPUTS.get(k, 0) + (k == 0 ? 0 : 2 * features.get(k - 1, 1)));
            assertThat(features.row(k))
                    .containsExactly(
                            DoubleStream.generate(() -> g.binomial(20, (1 + z) / 2) / 10.0 - 1)
                                    .limit(2)
                                    .toArray(),
                            within(1e-15));
        }
        assertThat(features.column(0)).isNotEqualTo(features.column(1));
    }

    @Test
    void copiesAreReservoirsWithDrawsOfTheirOwn() {
        Reservoir one = Reservoir.STANDARD.withQubits(2).withInitialState(InitialState.Standard.HAAR);
        Machine three = Machine.of(one.withCopies(3), LOCAL, 7, Measurement.EXACT);
        List<Long> seeds = one.withCopies(3).copySeeds(7);
        assertThat(seeds).startsWith(7L).doesNotHaveDuplicates();
        assertThat(features(three))
                .isEqualTo(seeds.stream()
                        .map(seed -> Fixtures.features(one.model(LOCAL, seed), one.start(seed), INPUTS))
                        .reduce(Matrix::beside)
                        .orElseThrow());
        assertThat(three.featureNames()).startsWith("X0#1").endsWith("Z0*Z1#3").hasSize(27);
    }

    static Stream<Machine> machines() {
        Reservoir loop = Reservoir.STANDARD
                .withQubits(2)
                .withHamiltonian(new Hamiltonian.Expression(Operator.parse("X0*X1 + (s + f10)*X0 + Z1"), List.of()))
                .withCopies(2);
        Machine weak = Machine.of(loop.withVirtualNodes(2), LOCAL, 1, new Measurement.Weak(0.5, 100));
        return Stream.of(
                weak,
                Machine.of(loop, LOCAL, 1, new Measurement.Grouped(100)),
                new EchoState(9, 1, 0.9, 1, 0.5, 1),
                new SideBySide(List.of(weak, new Lags(3, 1, true))));
    }

    @ParameterizedTest
    @MethodSource("machines")
    void aSavedRunGoesOnBitForBit(Machine machine) {
        try (var first = new Run(machine);
                var second = new Run(machine)) {
            second.restore(first.skip(INPUTS).save());
            for (int k = 0; k < 4; k++) {
                assertThat(second.step(Rng.of(k), INPUTS.row(k)))
                        .isEqualTo(first.step(Rng.of(k), INPUTS.row(k)))
                        .hasSameSizeAs(machine.featureNames());
            }
        }
    }

    @Test
    void anyThreadMayCloseARunThatIsUnderWay() throws InterruptedException {
        var run = new Run(Machine.of(Reservoir.STANDARD, LOCAL, 1, Measurement.EXACT));
        var started = new CountDownLatch(1);
        CompletableFuture<Void> driving = CompletableFuture.runAsync(
                () -> Stream.generate(() -> run.step(0.5)).forEach(_ -> started.countDown()));
        started.await();
        run.close();
        run.close();
        assertThatThrownBy(driving::join)
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
    }

    @Test
    void aRefusedStepChangesNothing() {
        Reservoir reservoir = Reservoir.STANDARD
                .withQubits(2)
                .withStep(List.of(Operation.evolve(Formula.of(1), 1), Operation.reset(Formula.parse("2*s"), 0)));
        try (var run = new Run(Machine.of(reservoir, LOCAL, 1, Measurement.EXACT))) {
            double[] before = run.skip(Matrix.ofColumn(0.1, 0.2)).save();
            assertThatThrownBy(() -> run.step(0.9)).hasMessageStartingWith("step 3 of the run: operation 2 (reset)");
            assertThat(run.save()).isEqualTo(before);
        }
    }

    private static Forgetting forgetting(Reservoir reservoir) {
        Matrix inputs = Fixtures.lehmer(2, 5000);
        try (var run = new Run(Machine.of(reservoir, Design.NONE, 1, Measurement.EXACT))) {
            return Forgetting.of(run, inputs::row, inputs.rows(), 1);
        }
    }

    /// The state is reset at every step, so all memory lies in z ← cos(s + a·z), which contracts at a = 0.5 and is
    /// chaotic at 6.
    @Test
    void aLoopCanRememberWhatTheStateHasForgotten() {
        assertThat(forgetting(rotor("s")).inputs()).isEqualTo(5);
        assertThat(forgetting(rotor("s + 0.5*f0")).inputs()).isBetween(15, 35);
        assertThat(forgetting(rotor("s + 6*f0")).forgets()).isFalse();
    }

    /// From its own start, this loop never feeds back a negative number.
    @Test
    void theProbeKeepsToWhatTheModelAllows() {
        Reservoir reservoir = Reservoir.STANDARD
                .withQubits(2)
                .withObservables(List.of(Observables.parse("Z1")))
                .withStep(List.of(
                        Operation.reset(Formula.parse("s*f0/4"), 0),
                        Operation.read(),
                        Operation.gate("swap", List.of(), 0, 1)));
        IntStream.range(0, 10).forEach(seed -> {
            try (var run = new Run(Machine.of(reservoir, Design.NONE, 1, Measurement.EXACT))) {
                assertThat(Forgetting.of(run, _ -> new double[] {0.5}, 1000, seed)
                                .forgets())
                        .isTrue();
            }
        });
    }
}
