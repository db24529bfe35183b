package org.qrc4j.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.qrc4j.Fixtures;
import org.qrc4j.RandomSteps;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.State;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Backaction;

/// The adjoint against finite differences of plain runs. The build repeats these at 128, 256 and 512 bits.
@Tag("width")
class AdjointTest {
    @Property(tries = 25, seed = "1")
    void smallModelsMatchFiniteDifferences(
            @ForAll @IntRange(min = 1, max = 3) int qubits, @ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Model model = Fixtures.randomModel(g, qubits, g.integer(4) == 0 ? 40 : 1);
        compare(g.integer(3) == 0 ? model.withBackaction(new Backaction(Axis.X.on(0), 0.7)) : model, 4, g);
    }

    /// These sizes need several passes, and from 6 qubits on several copies of each.
    @Property(tries = 3, seed = "2")
    void largerModelsDoToo(@ForAll @IntRange(min = 4, max = 6) int qubits) {
        Rng g = Rng.of(qubits);
        compare(
                Fixtures.withDt(Fixtures.randomModel(g, qubits, 1), qubits < 6 ? 0.3 : 0.05)
                        .withVirtualNodes(2),
                1,
                g);
    }

    /// Long inputs are crossed in several pieces, with nodes in each.
    @net.jqwik.api.Example
    void longInputsDoToo() {
        Rng g = Rng.of(3);
        compare(
                Fixtures.three(Design.of(Family.COLLECTIVE).times(0.2).withDt(12))
                        .withVirtualNodes(5),
                2,
                g);
    }

    @Property(tries = 12, seed = "3")
    void stepsOfAllOperationsDoToo(
            @ForAll @IntRange(min = 1, max = 3) int qubits, @ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        compare(new RandomSteps(g, qubits, false).model(), 3, g);
    }

    /// One qubit under loss at the rate γ has Z = 1 − e^(−γt) from the mixed state, which dephasing alone leaves still.
    @net.jqwik.api.Example
    void aFadedStateStillHasItsGradient() {
        Model model = Fixtures.undriven(1, "0", 0.7, "Z0");
        try (var run = new Adjoint(model, State.mixed(1), Matrix.ofColumn(0), Accuracy.STANDARD)) {
            assertThat(run.derivatives(
                            Matrix.ofRows(new double[] {0, 0, 1}),
                            List.of(Change.ofRate(PauliSum.lowering(0), Change.Weight.CONSTANT))))
                    .containsExactly(new double[] {0.7}, within(1e-9));
        }
    }

    private static void compare(Model model, int steps, Rng g) {
        int qubits = model.qubits();
        Matrix inputs = Matrix.of(steps, model.channels(), (_, _) -> g.uniform());
        Matrix byFeature = Matrix.of(steps, model.features(), (_, _) -> g.normal());
        State start = State.haar(qubits, g);
        PauliSum energy = Fixtures.randomOperator(g, qubits, 4, 3, true);
        PauliSum jump = Fixtures.randomOperator(g, qubits, 3, 2, false);
        PauliSum added = Fixtures.randomOperator(g, qubits, 3, 2, false);
        var rate = new Rate.Softplus(0.5, 2, -1, 0);
        BiFunction<PauliSum, Rate, Model> with = (operator, r) -> model.withJumps(
                Stream.concat(model.jumps().stream(), Stream.of(new Jump(jump, r), new Jump(operator, 1)))
                        .toList());
        Model base = with.apply(jump, rate);
        List<DoubleFunction<Model>> families = List.of(
                e -> changed(base, energy.times(e), PauliSum.ZERO),
                e -> changed(base, PauliSum.ZERO, energy.times(e)),
                e -> with.apply(jump.plus(added.times(e)), rate),
                e -> with.apply(jump, rate.times(1 + e)));
        List<Change> changes = List.of(
                Change.ofHamiltonian(energy, Change.Weight.CONSTANT),
                Change.ofHamiltonian(energy, input -> input[0]),
                Change.ofJump(jump, added),
                Change.ofRate(jump, input -> rate.formula().at(Variables.all(input[0]))));

        double[] expected = families.stream()
                .mapToDouble(family -> Fixtures.derivative(1e-3 / Math.max(1, Fixtures.dt(model)), e -> {
                    try (var run = new Run(Fixtures.machine(family.apply(e), start), Accuracy.ROUNDING, 1)) {
                        return Vectors.dot(
                                run.run(inputs).reshaped(1).row(0),
                                byFeature.reshaped(1).row(0));
                    }
                }))
                .toArray();
        try (var run = new Adjoint(base, start, inputs, Accuracy.STANDARD)) {
            assertThat(run.derivatives(byFeature, changes))
                    .containsExactly(expected, within(1e-7 * Math.max(1, Math.sqrt(Vectors.dot(expected, expected)))));
        }
    }

    private static Model changed(Model model, PauliSum fixed, PauliSum drive) {
        return new Model(
                model.qubits(),
                model.hamiltonian().plus(Operator.of(fixed)).plus(Operator.of(Formula.input(0), drive)),
                model.jumps(),
                model.step(),
                model.observables());
    }
}
