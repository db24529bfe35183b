package org.qrc4j.engine.pauli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.RandomSteps;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.Backends;
import org.qrc4j.engine.DenseBackend;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Family;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Scope;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Measure;

/// The two ways to evolve by dense matrices.
@Tag("width")
@net.jqwik.api.Tag("width")
class DenseMethodsTest {
    private static void assertLikeTheTwin(Backend backend, Model model, Rng g) {
        State start = State.haar(model.qubits(), g);
        Trajectory twin = DenseBackend.start(model, start);
        try (var simulator = new Simulator(model, Accuracy.STANDARD, 1, backend)) {
            Trajectory run = simulator.start(start);
            for (int k = 0; k < 3; k++) {
                double[] input = g.uniforms(model.channels());
                assertThat(run.step(input)).containsExactly(twin.step(input), within(1e-11));
            }
            assertThat(run.state().traceDistance(twin.state())).isLessThan(1e-11);
        }
    }

    private static Model with(Model model, Operator hamiltonian, List<Jump> jumps) {
        return new Model(model.qubits(), hamiltonian, jumps, model.step(), model.observables());
    }

    @Property(tries = 20, seed = "18")
    void denseMapsMatchTheTwin(@ForAll @IntRange(min = 1, max = 3) int qubits, @ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Model model = new RandomSteps(g, qubits, true).model();
        assertLikeTheTwin(new DenseMapBackend(), model, g);
        assertLikeTheTwin(
                new DenseMapBackend(),
                with(
                        model,
                        Operator.of(model.hamiltonian().at(0.3).times(40)),
                        List.of(new Jump(PauliSum.lowering(0), 0.7))),
                g);
    }

    @Property(tries = 20, seed = "18")
    void conjugationMatchesTheTwin(
            @ForAll @IntRange(min = 1, max = 3) int qubits, @ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Model model = new RandomSteps(g, qubits, true).model();
        for (Operator hamiltonian : List.of(
                model.hamiltonian(),
                Operator.of(model.hamiltonian().at(0.3).times(40)),
                Scope.of(qubits).operator("sum(i, (i + s)*X[i] + 9*Z[i])"),
                Operator.ZERO)) {
            assertLikeTheTwin(new ConjugationBackend(), with(model, hamiltonian, List.of()), g);
        }
    }

    @Test
    void largerSystemsMatchTheTwin() {
        Reservoir reservoir = Reservoir.STANDARD.withVirtualNodes(3).withEncoding(Encoding.RESET);
        assertLikeTheTwin(new DenseMapBackend(), reservoir.model(Design.of(Family.COLLECTIVE), 1), Rng.of(1));
        assertLikeTheTwin(new ConjugationBackend(), reservoir.withQubits(6).model(Design.NONE, 1), Rng.of(1));
    }

    /// Site 1 precesses by 10 radians a step about a tilted axis, and nothing damps an error.
    @ParameterizedTest
    @ValueSource(strings = {"3*X1 + 4*Z1", "3*Y1 + 4*Z1", "3*X1 + 8*s*Z1"})
    void anUndampedPartStaysRightOverALongRun(String own) {
        var model = new Model(
                3,
                Operator.parse(own + " + 0.7*X0*Z2"),
                List.of(),
                Encoding.RESET.step(1, 1),
                List.of(Observables.parse("Z1")));
        for (Backend backend : List.of(new DenseMapBackend(), new ConjugationBackend())) {
            try (var simulator = new Simulator(model, Accuracy.STANDARD, 1, backend)) {
                Trajectory run = simulator.start(State.ground(3));
                assertThat(IntStream.rangeClosed(1, 10_000)
                                .mapToDouble(t -> Math.abs(run.step(0.5)[0] - (0.64 + 0.36 * Math.cos(10.0 * t))))
                                .max()
                                .orElseThrow())
                        .isLessThan(1e-10);
            }
        }
    }

    @Test
    void theyAreChosenForLongSteps() {
        Reservoir slow = Reservoir.STANDARD.withDt(100).withEncoding(Encoding.RESET);
        assertThat(Backends.cheapest(slow.withQubits(4).model(Design.of(Family.LOCAL), 1)))
                .isInstanceOf(DenseMapBackend.class);
        assertThat(Backends.cheapest(slow.withQubits(7).model(Design.NONE, 1).withBackaction(new Measure(List.of(1)))))
                .isInstanceOf(ConjugationBackend.class);
        assertThat(Backends.cheapest(Reservoir.STANDARD.model(Design.of(Family.LOCAL), 1)))
                .isInstanceOf(PauliBackend.class);
    }
}
