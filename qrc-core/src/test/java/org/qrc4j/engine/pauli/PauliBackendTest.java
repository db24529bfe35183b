package org.qrc4j.engine.pauli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Change;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;

class PauliBackendTest {
    /// The plan is for a spectrum a tenth as wide, so its series fails until the step has been halved a few times.
    @Test
    void aPoorPlanCostsNoAccuracy() {
        Model model = Fixtures.three(Design.of(Family.COLLECTIVE).withDt(8));
        double[] expected =
                Fixtures.features(model, State.ground(3), Matrix.ofColumn(0.3)).row(0);
        try (var step = new CompiledStep(model, Accuracy.STANDARD, 1)) {
            long vector = step.space.newVector();
            step.space.set(vector, State.ground(3)::expectation);
            Set<Integer> pieces = new HashSet<>();
            Plan poor = Plan.of(0.08, 8, 1, Accuracy.STANDARD);
            step.propagator()
                    .cross(
                            vector,
                            step.propagator().generator().weights(Variables.all(0.3)),
                            8,
                            poor,
                            (plan, _, _) -> pieces.add(plan.pieces),
                            false);
            double[] found = new double[expected.length];
            step.observed.read(vector, found, 0);
            assertThat(pieces).allMatch(count -> count > poor.pieces);
            assertThat(found).containsExactly(expected, within(1e-10));
        }
    }

    @Test
    void checkpointsChangeNoBit() {
        Model model = Fixtures.three(Design.of(Family.COLLECTIVE).withEncoding(Encoding.RESET));
        Matrix inputs = Fixtures.lehmer(1, 30);
        Rng g = Rng.of(4);
        Matrix byFeature = Matrix.of(30, model.features(), (_, _) -> g.normal());
        List<Change> changes = List.of(Change.ofJump(PauliSum.parse("Sm0 + Sm1"), PauliSum.parse("Z2")));
        try (var whole = new CheckpointedRun(model, List.of(State.ground(3)), inputs, Accuracy.STANDARD, 1 << 20, 0);
                var cut = new CheckpointedRun(model, List.of(State.ground(3)), inputs, Accuracy.STANDARD, 0, 0)) {
            double[] expected = whole.derivatives(byFeature, changes);
            assertThat(expected).doesNotContain(0);
            assertThat(cut.derivatives(byFeature, changes)).isEqualTo(expected);
            assertThat(cut.derivatives(byFeature, changes)).as("asked again").isEqualTo(expected);
            try (var simulator = new Simulator(model, Accuracy.STANDARD, 1, new PauliBackend())) {
                Trajectory run = simulator.start(State.ground(3));
                assertThat(cut.features())
                        .isEqualTo(Matrix.ofRows(inputs.rows(), model.features(), k -> run.step(inputs.row(k))));
            }
        }
    }
}
