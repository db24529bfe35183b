package org.qrc4j.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.qrc4j.RandomSteps;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.DenseBackend;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Summary;
import org.qrc4j.experiment.Trial;
import org.qrc4j.machine.Baselines;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Operator;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;

class DataTaskTest {
    private static final Setup SETUP =
            Setup.STANDARD.withReservoir(Reservoir.STANDARD.withQubits(2)).withDesigns(Design.of(Family.LOCAL));

    private static Map<String, Double> score(Setup setup, Task task) {
        return new Trial(1, 1).score(setup.withTasks(task), setup.designs().getFirst());
    }

    /// Samples of four steps, whose class is the third in which their mean lies.
    private static Dataset classes(Rng g, int count, boolean shuffled) {
        Matrix levels = Matrix.of(count, 1, (_, _) -> (double) g.integer(3));
        Matrix inputs = Matrix.of(count, 4, (k, _) -> 0.1 + 0.4 * levels.get(k, 0) + g.uniform(-0.05, 0.05));
        return Dataset.samples(inputs, 4, levels)
                .withLabels(IntStream.range(0, count)
                        .mapToObj(k -> "c" + levels.get(shuffled ? (k + count / 2) % count : k, 0))
                        .toList());
    }

    /// On 600 test samples, chance has a standard deviation of 0.019.
    @Test
    void aClassifierLearnsTrueLabelsAndScoresAtChanceOnShuffledOnes() {
        assertThat(score(SETUP, DataTask.of("c", classes(Rng.of(1), 3000, false)))
                        .get("c"))
                .isEqualTo(1);
        assertThat(score(SETUP, DataTask.of("c", classes(Rng.of(1), 3000, true)))
                        .get("c"))
                .isCloseTo(1.0 / 3, within(0.06));
    }

    @Test
    void aStreamOfDelayedInputsIsTheMemoryTask() {
        Setup setup = SETUP.withWashout(200)
                .withProtocol(Protocol.STANDARD.withFullTargets().withSplit(600, 0, 400));
        Matrix u = Memory.STM.inputs(setup.reservoir().stream(1), 1200);
        Task own = DataTask.of(
                "own", Dataset.stream(u, Matrix.of(1200, 1, (k, _) -> 1e6 + 50 * u.get(Math.max(0, k - 1), 0))));
        // Only the bias is treated differently, and at this ridge that hardly shows.
        assertThat(score(setup, own).get("own"))
                .isCloseTo(score(setup, new Memory(1)).get("stm-nmse"), within(1e-4));
    }

    @Property(tries = 8, seed = "2")
    void samplesAreRunsFromTheInitialState(@ForAll @LongRange(min = 0) long seed) {
        Rng g = Rng.of(seed);
        Model model = new RandomSteps(g, 3, true).model();
        int channels = model.channels();
        State given = State.haar(1, g);
        State rest = State.haar(3, g);
        // The first site is replaced, which a reset of it to the same state would do too.
        State expected = State.of(3, index -> given.expectation(index & 3) * rest.expectation(index & ~3));
        Matrix inputs = Matrix.of(3, channels, (_, _) -> g.uniform());
        double[] sample = Vectors.joined(List.of(
                inputs.reshaped(1).row(0),
                IntStream.range(0, 4).mapToDouble(given::expectation).toArray()));
        for (boolean last : List.of(false, true)) {
            try (var run = new Run(new Episode(3, channels, 1, last).of(Machine.of(model, rest, Measurement.EXACT)))) {
                Trajectory twin = DenseBackend.start(model, expected);
                Matrix rows = Matrix.ofRows(3, model.features(), k -> twin.step(inputs.row(k)));
                run.step(sample);
                assertThat(run.step(sample))
                        .containsExactly(rows.rows(last ? 2 : 0, 3).reshaped(1).row(0), within(1e-10));
            }
        }
    }

    @Test
    void nothingIsScaledOrChosenOnTestRows() {
        Rng g = Rng.of(3);
        Matrix u = Matrix.of(500, 1, (_, _) -> g.uniform(10, 30));
        Function<Double, List<Score>> chosen = factor -> {
            Matrix inputs = u.rows(0, 400).above(u.rows(400, 500).times(factor));
            var task = new DataTask(
                    "own",
                    Dataset.stream(
                            inputs,
                            Matrix.of(
                                    500,
                                    1,
                                    (k, _) -> k < 400
                                            ? Math.sin(u.get(Math.max(0, k - 2), 0) / 9)
                                            : factor * u.get(k, 0))),
                    null,
                    false);
            return Experiment.of(SETUP.withTasks(task)
                            .withDesigns(Design.of(Family.LOCAL), Baselines.design("esn", Map.of()))
                            .withMeasurement(new Measurement.Grouped(100_000)))
                    .withReservoirs(1)
                    .withValidationSeeds(List.of(5L))
                    .select(
                            "dt",
                            List.of(0.1, 0.5, 2.0),
                            (setup, dt) -> setup.withReservoir(setup.reservoir().withDt(dt)))
                    .run()
                    .scores()
                    .stream()
                    .filter(score -> score.metric().matches(".*(selected|ridge).*"))
                    .toList();
        };
        assertThat(chosen.apply(1.0)).hasSizeGreaterThan(4).isEqualTo(chosen.apply(-40.0));
    }

    @Test
    void whereNothingIsDrawnManySeedsAreOnePair() {
        Setup fixed = SETUP.withReservoir(SETUP.reservoir()
                        .withHamiltonian(new Hamiltonian.Expression(Operator.parse("X0*X1 + Z0 + s*X0"), List.of())))
                .withDesigns(Design.of(Family.LOCAL), Design.of(Family.DEPHASING));
        Rng g = Rng.of(4);
        Matrix u = Matrix.of(200, 1, (_, _) -> g.uniform());
        Summary.Effect effect = Experiment.of(fixed.withTasks(DataTask.of("own", Dataset.stream(u, u))))
                .withReservoirs(12)
                .run()
                .summary("dephasing", "own")
                .effect();
        assertThat(effect.estimate().n()).isEqualTo(1);
        assertThat(effect.holm()).isEqualTo(1);
    }

    /// Nine lags hold the delays 0 to 8 exactly.
    @Test
    void memoryCanStartAtTheCurrentBit() {
        Setup linear = SETUP.withDesigns(Baselines.design("linear", Map.of()));
        Map<String, Double> scores = score(linear, new Memory(8, 0, true));
        assertThat(scores.get("stm")).isCloseTo(9, within(1e-9));
        assertThat(scores.get("stm-delay0")).isCloseTo(1, within(1e-9));
        assertThat(scores.get("stm-total")).isCloseTo(8, within(1e-9));
        assertThat(new Memory(8, 0, true).inputs(Rng.of(1), 50).column(0)).containsOnly(0, 1);
    }

    @Test
    void theChannelIsThePublishedOne() {
        double[] h = {1, 0.18, -0.10, 0.091, -0.05, 0.04, 0.03, 0.01};
        Trainable.Lesson clean = new Equalisation(Double.POSITIVE_INFINITY, 0).lesson(Rng.of(1), 20_000);
        Trainable.Lesson noisy = new Equalisation(10, 2).lesson(Rng.of(1), 20_000);
        double[] signal = IntStream.range(7, 20_000)
                .mapToDouble(k -> IntStream.range(0, 8)
                        .mapToDouble(j -> h[j] * (2 * clean.targets().get(k - j, 0) - 3))
                        .sum())
                .map(x -> x + 0.06 * x * x - 0.01 * x * x * x)
                .toArray();
        assertThat(DoubleStream.of(clean.inputs().column(0))
                        .skip(7)
                        .map(u -> -2.41 + 7.22 * u)
                        .toArray())
                .containsExactly(signal, within(1e-12));
        assertThat(noisy.targets().rows(2, 100)).isEqualTo(clean.targets().rows(0, 98));
        double deviation = Math.sqrt(Vectors.dot(signal, signal) / signal.length / 10);
        double[] noise =
                Vectors.minus(Vectors.times(noisy.inputs().rows(7, 20_000).column(0), 7.22 + 8 * deviation), signal);
        assertThat(Math.sqrt(Vectors.variance(noise)) / deviation).isCloseTo(1, within(0.02));
        assertThat(Metric.ERROR_RATE.of(new double[] {0, 1, 2, 3}, new double[] {-5, 1.6, 2.4, 9}))
                .isEqualTo(0.25);
    }

    /// The readout sees the true rows for 30 steps of the loop, and then nonsense.
    @Test
    void theValidTimeEndsAtTheFirstLargeError() {
        Protocol protocol = Protocol.STANDARD;
        Matrix orbit = Lorenz.scaled(Lorenz.orbit(Rng.of(1), 900, 5));
        var step = new AtomicInteger(801);
        var response = new Task.Response(
                orbit.rows(201, 801),
                _ -> step.get() < 830 ? orbit.row(step.getAndIncrement()) : new double[] {9, 9, 9});
        assertThat(ValidTime.STANDARD
                        .pose(Rng.of(1), protocol)
                        .scorer()
                        .apply(response)
                        .get("vpt"))
                .isCloseTo(30 * 0.05 * 0.9056, within(1e-12));
    }
}
