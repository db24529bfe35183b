package org.qrc4j.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Journal;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Workers;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;
import org.qrc4j.task.DelayTask;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Tasks;

class DesignerTest {
    private static final Setup THREE = Setup.STANDARD
            .withReservoir(Reservoir.STANDARD.withQubits(3))
            .withDesigns(Design.of(Family.LOCAL), Design.of(Family.COLLECTIVE))
            .withTasks(Memory.STM);
    private static final Search BRIEF = Search.STANDARD.withStarts(2).withSteps(24);
    private static final List<Long> SEEDS = Experiment.seeds(2024, 2);

    @ParameterizedTest
    @MethodSource("org.qrc4j.design.GradientTest#spaces")
    void aDesignKeepsItsBudgetAndForgets(CouplingSpace space) {
        Designed designed =
                new Designer(THREE, BRIEF.withSpace(space).withStrength(0.5).withSteps(8), SEEDS.subList(0, 1)).run();
        Model model = THREE.reservoir().model(designed.designs().getFirst(), SEEDS.getFirst());
        assertThat(Jump.budget(model.jumps(), 3)).isCloseTo(6, within(1e-9));
        assertThat(designed.results()
                        .table()
                        .values("", "designed", Score.FORGETS)
                        .values())
                .containsExactly(1.0);
        if (space instanceof CouplingSpace.Mixtures(var _, int rank)) {
            assertThat(Kossakowski.of(model.jumps()).spectrum()).hasSizeLessThanOrEqualTo(rank);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stm", "narma10"})
    void itBeatsBothOfThePapersDesigns(String task) {
        assertThat(new Designer(THREE.withTasks(Tasks.named(task)), BRIEF, SEEDS)
                        .run()
                        .gains())
                .hasSize(2)
                .allSatisfy(gain -> assertThat(gain.effect().wins()).isEqualTo(2));
    }

    @Test
    void oneDesignForAllOwesNothingToTheTestedReservoirs() {
        Search search = BRIEF.withEnsemble(3).withSteps(4);
        assertThat(jumps(new Designer(THREE, search, List.of(1L)).run()))
                .isEqualTo(jumps(new Designer(THREE, search, List.of(2L, 3L)).run()));
    }

    @Test
    void theSearchNeverDrawsTheTestInputs() {
        Set<Double> drawn = ConcurrentHashMap.newKeySet();
        var runner = new Runner(Workers.threads(1), Journal.NONE, (stage, _, _) -> {
            if (stage.equals("scoring") && drawn.isEmpty()) {
                drawn.addAll(Watched.DRAWN);
            }
        });
        new Designer(THREE.withTasks(new Watched()), BRIEF.withSteps(4), SEEDS.subList(0, 1)).run(runner);
        List<Double> tested = Arrays.stream(
                        THREE.reservoir().stream(SEEDS.getFirst()).uniforms(1200))
                .boxed()
                .toList();
        assertThat(Watched.DRAWN).containsAll(tested);
        assertThat(drawn).hasSizeGreaterThan(1000).doesNotContainAnyElementsOf(tested);
    }

    /// Short-term memory that notes every input it draws.
    private record Watched() implements DelayTask {
        static final Set<Double> DRAWN = ConcurrentHashMap.newKeySet();

        @Override
        public double input(Rng g) {
            double s = g.uniform();
            DRAWN.add(s);
            return s;
        }

        @Override
        public int delays() {
            return 5;
        }

        @Override
        public double target(double[] u, int k, int delay) {
            return u[k - delay];
        }

        @Override
        public String name() {
            return "watched";
        }

        @Override
        public String title() {
            return name();
        }
    }

    /// Qubit 1 is coupled to nothing, so no jump on qubit 0 can make it forget.
    @Test
    void aDesignThatDoesNotForgetIsNeverReturned() {
        var apart = new Hamiltonian.Expression(PauliSum.parse("Z0 + Z1"), List.of(PauliSum.parse("X0 + X1")));
        Setup setup = THREE.withReservoir(Reservoir.STANDARD.withQubits(2).withHamiltonian(apart));
        Search search =
                BRIEF.withSteps(4).withSpace(CouplingSpace.of(List.of(PauliSum.lowering(0), PauliSum.parse("Z0"))));
        assertThatThrownBy(() -> new Designer(setup, search, SEEDS).run())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no design in this space was found to forget");
    }

    private static List<Jump> jumps(Designed designed) {
        return THREE.reservoir().model(designed.designs().getFirst(), 0).jumps();
    }
}
