package org.qrc4j.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Journal;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Workers;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Ladder;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Scope;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Operation;
import org.qrc4j.task.DataTask;
import org.qrc4j.task.Dataset;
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

    @Test
    void theDefaultServesShotsAtTheReferencesBudget() {
        Setup setup = THREE.withDesigns(Design.of(Family.COLLECTIVE).times(3));
        Designed safe = new Designer(setup, BRIEF, SEEDS.subList(0, 1)).run();
        Designed exact = new Designer(setup, BRIEF.withShots(0), SEEDS.subList(0, 1)).run();
        assertThat(Jump.budget(
                        setup.reservoir()
                                .model(safe.designs().getFirst(), SEEDS.getFirst())
                                .jumps(),
                        3))
                .isCloseTo(36, within(1e-9));
        ShotCurves.Saving saving = safe.byShots().saving(Memory.STM).orElseThrow();
        assertThat(saving.score())
                .isGreaterThan(exact.byShots().saving(Memory.STM).orElseThrow().score());
        // The reference's curve crosses that score at the number of shots that is claimed.
        var curve = safe.byShots().curve("collective", Memory.STM);
        long needed = Math.round(saving.factor() * 10_000);
        assertThat(saving.factor()).isGreaterThan(2);
        assertThat(curve.headMap(needed).lastEntry().getValue().estimate().mean())
                .isLessThan(saving.score());
        assertThat(curve.tailMap(needed).firstEntry().getValue().estimate().mean())
                .isGreaterThanOrEqualTo(saving.score());
    }

    @Test
    void aDesignKeepsToTheDevicesLimits() {
        var limits = new DeviceLimits(List.of(Set.of(0, 1), Set.of(1, 2)), List.of(0.6), 6);
        Search search = BRIEF.withSteps(12)
                .withSpace(CouplingSpace.ONE_BODY.withRank(2))
                .withLimits(limits)
                .withBounds(Map.of("dt", new Bounds(0.6, 0.7)));
        Designed designed = new Designer(THREE, search, SEEDS.subList(0, 1)).run();
        List<Jump> jumps = THREE.reservoir()
                .model(designed.designs().getFirst(), SEEDS.getFirst())
                .jumps();
        assertThat(jumps)
                .hasSizeBetween(1, 2)
                .allMatch(jump -> (jump.operator().constant().support() & 5) != 5);
        var terms = jumps.stream()
                .flatMap(jump -> Ladder.coefficients(jump.operator().constant()).terms().entrySet().stream())
                .toList();
        assertThat(terms).hasSizeBetween(1, 6);
        assertThat(terms.stream()
                        .collect(Collectors.groupingBy(
                                Map.Entry::getKey,
                                Collectors.summingDouble(term -> term.getValue().absSquared())))
                        .values())
                .allMatch(rate -> rate <= 0.6 + 1e-10);
        assertThat(Jump.budget(jumps, 3)).isLessThanOrEqualTo(12);
        assertThat(designed.designs().getFirst().dt()).isBetween(0.6, 0.7);
    }

    /// The readout sees sin(a s) alone, and the target is sin(2s).
    @Test
    void anAngleIsFoundAndItsErrorsCostScore() {
        Scope scope = Scope.of(1).withParameter("a", Formula.of(0.5));
        Matrix u = Matrix.ofColumn(Rng.of(1).uniforms(200));
        Setup setup = Setup.STANDARD
                .withReservoir(Reservoir.STANDARD
                        .withQubits(1)
                        .withObservables(List.of(Observables.parse("X0")))
                        .withStep(List.of(
                                Operation.reset(Formula.of(0), 0),
                                Operation.gate("ry", List.of(scope.formula("a*s")), 0))))
                .withDesigns(Design.NONE)
                .withTasks(DataTask.of(
                        "sine", Dataset.stream(u, Matrix.of(200, 1, (k, _) -> Math.sin(2 * u.get(k, 0))))));
        Search search = BRIEF.withSpace(CouplingSpace.NONE).withBounds(Map.of("a", new Bounds(0, 3)));
        assertThat(new Designer(setup, search, List.of(1L))
                        .run()
                        .finds()
                        .getFirst()
                        .numbers()
                        .get("a"))
                .isCloseTo(2, within(0.01));
        Results missed = new Designer(
                        setup.withMeasurement(new Measurement.Grouped(100_000_000)),
                        search.withErrors(Map.of("a", 0.05)),
                        List.of(1L))
                .run()
                .underErrors();
        double[] errors = missed.summaries().stream()
                .filter(summary -> summary.design().equals(Designer.NAME))
                .mapToDouble(summary -> summary.estimate().mean())
                .toArray();
        assertThat(Arrays.stream(errors).skip(1).average().orElseThrow()).isGreaterThan(3 * errors[0]);
    }
}
