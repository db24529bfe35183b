package org.qrc4j.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.RandomSteps;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Trial;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Scope;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Readout;
import org.qrc4j.step.Operation;
import org.qrc4j.task.DataTask;
import org.qrc4j.task.Dataset;
import org.qrc4j.task.Equalisation;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Parity;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.RandomInputTask;
import org.qrc4j.task.Tasks;

class GradientTest {
    private static final long SEED = Fixtures.FIRST_SEED;
    private static final Setup THREE =
            Setup.STANDARD.withReservoir(Reservoir.STANDARD.withQubits(3)).withTasks(Memory.STM);
    private static final Search FREE = Search.STANDARD.withFree(FreeSetting.values());
    private static final Objective.StreamSplit HELD_OUT = new Objective.StreamSplit(25, 80, 40);

    static Stream<CouplingSpace> spaces() {
        return Stream.of(
                CouplingSpace.LOCAL_RATES,
                CouplingSpace.INPUT_RATES,
                CouplingSpace.LOWERING.withRank(1),
                CouplingSpace.LOWERING.withRank(2),
                CouplingSpace.ONE_BODY,
                CouplingSpace.of(Stream.of("Sm0", "3*Sm1*Sm2", "X0*Z1 + 0.5j*Sm2", "Sm0 + Z1 + 0.2")
                        .map(PauliSum::parse)
                        .toList()));
    }

    @ParameterizedTest
    @MethodSource("spaces")
    void everySpaceMatchesFiniteDifferences(CouplingSpace space) {
        compare(THREE, FREE.withSpace(space), HELD_OUT);
        compare(THREE, Search.STANDARD.withSpace(space), new Objective.StreamSplit(25, 100, 0));
    }

    static Stream<Setup> setups() {
        Rng g = Rng.of(5);
        Matrix u = Matrix.of(150, 2, (_, _) -> g.uniform());
        Dataset samples = Dataset.samples(u, 2, Matrix.of(150, 1, (k, _) -> Math.sin(5 * u.get(k, 0) * u.get(k, 1))));
        Matrix states = Matrix.ofRows(
                150,
                4,
                _ -> IntStream.range(0, 4)
                        .mapToDouble(State.haar(1, g)::expectation)
                        .toArray());
        Reservoir general = THREE.reservoir()
                .withObservables(Stream.concat(
                                Observable.probabilities(List.of(2, 0)).stream().skip(1),
                                Stream.of(Observable.of("hop", PauliSum.parse("X0*X1 + 0.5*Y0*Y1 + 1"))))
                        .toList());
        Setup ridged = THREE.withProtocol(Protocol.STANDARD.withReadout(new Readout.Fixed(1e-3)));
        return Stream.of(
                THREE.withTasks(Equalisation.STANDARD)
                        .withReservoir(general.withBackground(List.of(Jump.parse("0.4*Z0 + 0.2*Sm1")))),
                THREE.withReservoir(general).withMeasurement(new Measurement.Grouped(4096)),
                THREE.withReservoir(general).withMeasurement(new Measurement.Independent(4096)),
                ridged.withTasks(DataTask.of(
                        "stream",
                        Dataset.stream(u.reshaped(300), Matrix.of(300, 1, (k, _) -> Math.sin(9 * u.get(k / 2, 0)))))),
                ridged.withTasks(DataTask.of("samples", samples)).withMeasurement(new Measurement.Weak(0.5, 100_000L)),
                ridged.withTasks(DataTask.of(
                        "classes",
                        samples.withStates(states)
                                .readAtTheEnd()
                                .withLabels(IntStream.range(0, 150)
                                        .mapToObj(k -> u.get(k, 0) + states.get(k, 2) > 0.5 ? "a" : "b")
                                        .toList()))),
                THREE.withTasks(Narma.NARMA10),
                THREE.withTasks(Parity.STANDARD).withReservoir(THREE.reservoir().withVirtualNodes(2)),
                THREE.withTasks(Memory.STM, Narma.NARMA10, new Parity(2))
                        .withMeasurement(new Measurement.Independent(10_000)),
                THREE.withMeasurement(new Measurement.Grouped(4096))
                        .withReservoir(THREE.reservoir().withVirtualNodes(2)),
                THREE.withMeasurement(new Measurement.Weak(0.5, 100_000L)),
                THREE.withReservoir(THREE.reservoir().withEncoding(Encoding.RESET)));
    }

    @ParameterizedTest
    @MethodSource("setups")
    void everyObjectiveDoesToo(Setup setup) {
        compare(setup, FREE.withSpace(CouplingSpace.ONE_BODY.withRank(2)), HELD_OUT);
    }

    @Test
    void thePapersReservoirDoesToo() {
        compare(Setup.STANDARD.withTasks(Memory.STM), FREE, new Objective.StreamSplit(20, 120, 40));
    }

    private static final Scope NAMED = Stream.of("a", "b", "c")
            .reduce(Scope.of(3), (scope, name) -> scope.withParameter(name, Formula.of(0.4)), (x, _) -> x);
    private static final Search BOUNDED = Search.STANDARD.withBounds(
            Map.of("a", new Bounds(0.05, 0.9), "b", new Bounds(-1, 2), "c", new Bounds(0, 1)));

    static Stream<Arguments> steps() {
        Function<String, Formula> f = NAMED::formula;
        Operation evolve = Operation.evolve(Formula.of(0.5), 0);
        return Stream.of(
                Arguments.of(
                        "times",
                        List.of(
                                Operation.evolve(f.apply("a*(1 + s*f1^2)"), 2),
                                Operation.read(),
                                Operation.evolve(f.apply("c + 0.1"), 0))),
                Arguments.of("one time", List.of(Operation.evolve(f.apply("2*a"), 1))),
                Arguments.of("reset", List.of(Operation.reset(f.apply("a*s + c*f0^2/20"), 0), evolve)),
                Arguments.of(
                        "gates",
                        List.of(
                                Operation.gate(
                                        "u3",
                                        Stream.of("a*s", "b + f2", "exp(c)")
                                                .map(f)
                                                .toList(),
                                        1),
                                Operation.gate("cx", List.of(), 1, 2),
                                Operation.unitary(
                                        RandomSteps.kraus(Rng.of(1), 2, 1).getFirst(), 2, 0),
                                Operation.gate("rxx", List.of(f.apply("arcsin(a)*b^2")), 0, 2),
                                Operation.measure(2),
                                evolve)),
                Arguments.of(
                        "channels",
                        List.of(
                                evolve,
                                Operation.channel("amplitude-damping", f.apply("a*s/2"), 0, 1),
                                Operation.read(),
                                Operation.channel("dephasing", f.apply("c*tanh(f0)^2"), 1),
                                Operation.channel("depolarising", f.apply("a^(1 + c)/9"), 2))));
    }

    private static Setup named(List<Operation> step) {
        return THREE.withReservoir(THREE.reservoir()
                .withStep(step)
                .withHamiltonian(new Hamiltonian.Expression(
                        NAMED.operator(
                                "b*X0*X1 + uniform(0.5, 1 + a)*X1*X2 + sum(i, 0.5*Z[i] + (c + s*b + 0.3*f1)*X[i])"),
                        List.of()))
                .withBackground(List.of(
                        new Jump(NAMED.operator("Sm0 + b*Sm1 + 0.1*f0*Z2"), Rate.of(NAMED.formula("softplus(a*s)"))))));
    }

    /// Named numbers and feedback stand in the Hamiltonian, a jump, a rate and each kind of operation.
    @ParameterizedTest(name = "{0}")
    @MethodSource("steps")
    void namedNumbersAndFeedbackMatchInEveryOperation(String name, List<Operation> step) {
        compare(named(step), BOUNDED.withSpace(CouplingSpace.LOWERING.withRank(1)), HELD_OUT);
    }

    @Test
    void aCircuitWithNoEvolveDoesToo() {
        List<Operation> step = Stream.of(
                        Operation.gate("ry", List.of(NAMED.formula("3*a*s + b*f0")), 0),
                        Operation.gate("cx", List.of(), 0, 1),
                        Operation.gate("rxx", List.of(NAMED.formula("2*b")), 1, 2),
                        Operation.channel("amplitude-damping", NAMED.formula("c"), 0, 1, 2))
                .toList();
        compare(
                THREE.withReservoir(THREE.reservoir().withStep(step)).withDesigns(Design.NONE),
                BOUNDED.withSpace(CouplingSpace.NONE),
                HELD_OUT);
    }

    @Test
    void thePresetsNumbersCapsAndErrorsDoToo() {
        var wide = new Bounds(-2, 2);
        Search whole = Search.STANDARD
                .withSpace(CouplingSpace.ONE_BODY.withRank(2))
                .withBounds(Map.of("couplings", wide, "fields", wide, "drives", wide, "dt", new Bounds(0.1, 4)));
        compare(THREE, whole, HELD_OUT);
        compare(
                THREE,
                whole.withErrors(Map.of("all", 0.1)).withLimits(new DeviceLimits(List.of(), List.of(0.2), 0)),
                HELD_OUT);
    }

    /// Along the gradient, along a random direction, and along each setting.
    private static void compare(Setup setup, Search search, Objective.StreamSplit rows) {
        var target = new CouplingObjective(setup, search, SEED, Accuracy.ROUNDING);
        Rng g = Rng.of(1);
        double[] point = target.start(2, g);
        Vectors.addTo(point, 0.02, g.normals(point.length));
        var misses = new CouplingObjective.Misses(3, search.errors().isEmpty() ? 0 : 1);
        var samples = List.of(new CouplingObjective.Sample(SEED, () -> Rng.of(2), rows, misses));
        double[] gradient =
                new CouplingObjective(setup, search, SEED, Accuracy.STANDARD).slope(point, samples, false).gradient;
        boolean plain = search.errors().isEmpty() && search.limits().equals(DeviceLimits.NONE);
        double size = Math.sqrt(Vectors.dot(gradient, gradient));
        List<double[]> directions = new ArrayList<>(List.of(gradient, g.normals(point.length)));
        for (int setting = 1; setting <= search.free().size() + search.bounds().size(); setting++) {
            directions.add(new double[point.length]);
            directions.getLast()[point.length - setting] = 1;
        }
        assertThat(size).isGreaterThan(1e-3);
        for (double[] direction : directions) {
            double[] unit = Vectors.times(direction, 1 / Math.sqrt(Vectors.dot(direction, direction)));
            double expected = Fixtures.derivative(2e-4, e -> {
                double[] moved = point.clone();
                Vectors.addTo(moved, e, unit);
                if (!plain) {
                    return target.slope(moved, samples, false).value;
                }
                Model model = setup.reservoir().model(target.design(moved, SEED), SEED);
                return target.objective.of(model, setup.reservoir().start(SEED), () -> Rng.of(2), rows, List.of())
                        .merit;
            });
            assertThat(Vectors.dot(gradient, unit)).isCloseTo(expected, within(1e-6 * size));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stm", "narma10", "parity"})
    void theObjectiveIsTheTasksOwnScore(String name) {
        var task = (RandomInputTask) Tasks.named(name);
        Setup setup = THREE.withTasks(task).withProtocol(Protocol.STANDARD.withFullTargets());
        var objective = new Objective(setup, Search.STANDARD.withShots(0), Accuracy.STANDARD);
        Model model = Fixtures.three(Design.of(Family.COLLECTIVE));
        double score = new Trial(0, 1)
                .score(Fixtures.machine(setup.forTask(model, task), State.ground(3)), task, Rng.of(3), setup.protocol())
                .get(name);
        double merit = objective.of(model, State.ground(3), () -> Rng.of(3), objective.full(), List.of()).merit;
        assertThat(Math.exp(task.metric().sign() * merit)).isCloseTo(score, within(1e-7));
    }

    static Stream<Measurement> measurements() {
        return Stream.of(
                new Measurement.Independent(4096), new Measurement.Grouped(4096), new Measurement.Weak(0.5, 100_000L));
    }

    /// On many rows, where fitting the noise itself no longer matters.
    @ParameterizedTest
    @MethodSource("measurements")
    void expectedNoisePredictsSampledShots(Measurement measurement) {
        Setup setup = THREE.withMeasurement(measurement)
                .withProtocol(Protocol.STANDARD.withFullTargets().withSplit(6000, 0, 6000))
                .withWashout(200);
        Design design = Design.of(Family.COLLECTIVE);
        var objective = new Objective(setup, Search.STANDARD, Accuracy.STANDARD);
        double expected = objective.of(
                        setup.reservoir().model(design, SEED),
                        State.ground(3),
                        () -> setup.reservoir().stream(SEED),
                        objective.full(),
                        List.of())
                .merit;
        assertThat(new Trial(SEED, 1).score(setup, design).get("stm"))
                .isCloseTo(Math.exp(expected), withinPercentage(2));
    }
}
