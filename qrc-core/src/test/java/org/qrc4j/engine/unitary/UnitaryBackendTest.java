package org.qrc4j.engine.unitary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backends;
import org.qrc4j.engine.DenseBackend;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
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
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Scope;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Operation;

class UnitaryBackendTest {
    /// Any sites are reset, and then come readings and evolutions in any order.
    private static Model model(Rng g, int qubits, double size) {
        PauliSum h = PauliSum.sum(
                3 * qubits,
                _ -> PauliSum.of(new Pauli((int) g.integer(1L << (2 * qubits)))).times(size * g.normal()));
        List<Operation> step = new ArrayList<>();
        for (int k = 0; k <= g.integer(3); k++) {
            step.add(Operation.reset(
                    Formula.parse(List.of("s", "sin(s1 + f0)^2", "0", "0.3").get((int) g.integer(4))),
                    (int) g.integer(qubits)));
        }
        for (int k = 0; k < 3; k++) {
            step.add(
                    k == 1 || g.uniform() < 0.5
                            ? Operation.evolve(Formula.of(g.uniform()), (int) g.integer(3))
                            : Operation.read());
        }
        return new Model(
                qubits,
                Operator.of(h),
                List.of(),
                step,
                Stream.concat(
                                Observables.standard(qubits).stream(),
                                Stream.of(Observable.of("sum", PauliSum.parse("n0 + 0.5*Y0"))))
                        .toList());
    }

    private static double[] components(State state) {
        return IntStream.range(0, 1 << (2 * state.qubits()))
                .mapToDouble(state::expectation)
                .toArray();
    }

    @Property(tries = 40, seed = "18")
    void featuresAndStatesAreThoseOfTheTwin(
            @ForAll @IntRange(min = 1, max = 5) int qubits, @ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Model model = model(g, qubits, 1);
        State start = State.haar(qubits, g);
        Trajectory twin = DenseBackend.start(model, start);
        try (var simulator = new Simulator(model, Accuracy.STANDARD, 1, new UnitaryBackend())) {
            Trajectory run = simulator.start(start);
            assertThat(run.state()).isEqualTo(start);
            for (int k = 0; k < 4; k++) {
                double[] input = g.uniforms(model.channels());
                assertThat(run.step(input)).containsExactly(twin.step(input), within(1e-12));
                assertThat(components(run.state())).containsExactly(components(twin.state()), within(1e-12));
            }
        }
    }

    /// The reset site is coupled to nothing, so the others precess for ever, here by 10 radians a step in a tilted
    /// basis.
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 5})
    void anUndampedPartStaysRightOverALongRun(int qubits) {
        Operator h = Scope.of(qubits).operator("sum(i, 3*X[i+1] + 4*Z[i+1])");
        var model = new Model(qubits, h, List.of(), Encoding.RESET.step(1, 1), List.of(Observables.parse("Z1")));
        try (var simulator = new Simulator(model, Accuracy.STANDARD, 1, new UnitaryBackend())) {
            Trajectory run = simulator.start(State.ground(qubits));
            assertThat(IntStream.rangeClosed(1, 10_000)
                            .mapToDouble(t -> Math.abs(run.step(0.3)[0] - (0.64 + 0.36 * Math.cos(10.0 * t))))
                            .max()
                            .orElseThrow())
                    .isLessThan(1e-10);
        }
    }

    @Test
    void manyStepsAtOnceAreTheSameSteps() {
        Machine machine = Machine.of(
                Reservoir.STANDARD.withQubits(4).withDt(10).withVirtualNodes(3).withCopies(2),
                Design.FN,
                1,
                Measurement.EXACT);
        Matrix inputs = Matrix.ofColumn(Rng.of(1).uniforms(120));
        try (var run = new Run(machine)) {
            Matrix oneByOne = Matrix.ofRows(120, machine.features(), k -> run.step(inputs.row(k)));
            assertThat(run.restart()
                            .skip(inputs.rows(0, 45))
                            .run(inputs.rows(45, 120))
                            .distance(oneByOne.rows(45, 120)))
                    .isLessThan(1e-14);
        }
    }

    @Test
    void itIsChosenWhereItIsCheaperAndCanRun() {
        Reservoir slow = Reservoir.STANDARD.withDt(10).withVirtualNodes(10);
        assertThat(Backends.cheapest(slow.model(Design.FN, 1))).isInstanceOf(UnitaryBackend.class);
        for (Model model : List.of(
                slow.model(Design.NONE, 1),
                slow.withEncoding(Encoding.RESET).model(Design.of(Family.LOCAL), 1),
                slow.withQubits(13).model(Design.FN, 1),
                slow.withQubits(9).withDt(0.01).model(Design.FN, 1))) {
            assertThat(Backends.cheapest(model)).isNotInstanceOf(UnitaryBackend.class);
        }
    }
}
