package org.qrc4j.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.qrc4j.Fixtures;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Graph;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Reservoir;
import org.qrc4j.task.MackeyGlass;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Parity;
import org.qrc4j.task.Protocol;

class ExperimentTest {
    private static final Design LOCAL = Design.of(Family.LOCAL);
    private static final Design COLLECTIVE = Design.of(Family.COLLECTIVE);
    private static final Setup SMALL = Setup.STANDARD
            .withReservoir(Reservoir.STANDARD.withQubits(3))
            .withDesigns(LOCAL, COLLECTIVE)
            .withWashout(200);

    private static Runner runner(int threads, Journal journal) {
        return new Runner(Workers.threads(threads), journal, Progress.NONE);
    }

    /// The authors' values for their first reservoir, at the tolerances that their own solver allows.
    @ParameterizedTest
    @CsvSource({
        "local, 9.242031293574765, 0.32777111501369727, 4.007771357372849, 0.03166906086792645",
        "unequal, 10.384005972985781, 0.2518838489228902, 3.7925437643493356, 0.025198376157848368",
        "collective, 13.40518038972816, 0.1875838274387729, 3.092889614951853, 0.13069837625495395",
        "pair-loss, 9.235659265788694, 0.30601904987345896, 4.173985999004763, 0.034027525252907836",
        "exchange, 7.769062117490871, 0.4272523247368653, 3.940043500597897, 0.08493154298201924",
        "gain-loss, 8.846080350076198, 0.365062929531945, 3.9471096552397498, 0.03803036415383568",
        "dephasing, 0, 1.0010878390090554, 0, 0.06288562548753035",
        "none, 0.03787883201297954, 1.0996583787643095, 0.019517566914923283, 0.07597681378001324",
        "fn, 10.977511746138202, 0.35159339110886023, 2.0130558015215336, 0.04119366060937823"
    })
    void everyDesignAndTaskIsThePapers(String design, double stm, double narma, double parity, double mg) {
        Setup setup = Setup.STANDARD
                .withWashout(200)
                .withTasks(Memory.STM, Narma.NARMA10, Parity.STANDARD, MackeyGlass.MG150);
        Map<String, Double> scores = new Trial(Fixtures.FIRST_SEED, 1).score(setup, Design.named(design));
        assertThat(scores.get("stm")).isCloseTo(stm, within(stm == 0 ? 0 : 5e-6));
        assertThat(scores.get("narma10")).isCloseTo(narma, within(1e-6));
        assertThat(scores.get("parity")).isCloseTo(parity, within(5e-6));
        assertThat(scores.get("mg150")).isCloseTo(mg, within(1e-4));
    }

    @ParameterizedTest
    @CsvSource({"ZZ, COMPLETE, 11.933416627807167", "XY, COMPLETE, 12.659704030432156", "XX, RING, 11.27931938511589"})
    void everyHamiltonianIsThePapers(Hamiltonian.Interaction interaction, Graph.Shape graph, double stm) {
        Reservoir reservoir = Reservoir.STANDARD.withHamiltonian(
                new Hamiltonian.Preset(interaction, 0.5, Couplings.random(graph, 1)));
        assertThat(new Trial(Fixtures.FIRST_SEED, 1)
                        .score(SMALL.withReservoir(reservoir), COLLECTIVE)
                        .get("stm"))
                .isCloseTo(stm, within(5e-6));
    }

    @Test
    void theSelectedReadoutIsThePapers() {
        Setup setup = Setup.STANDARD.withProtocol(Protocol.SELECTED).withWashout(800);
        Map<String, Double> scores = new Trial(653405976, 1).score(setup, COLLECTIVE);
        assertThat(scores.get("stm")).isCloseTo(11.5153388779211, within(1e-6));
        assertThat(scores.get("stm-ridge")).isEqualTo(1e-7);
    }

    @Test
    void theAutomaticWashoutKeepsTheScoredRows() {
        Map<String, Double> auto = new Trial(1, 1).score(Setup.STANDARD.withReservoir(SMALL.reservoir()), LOCAL);
        assertThat(auto)
                .containsAllEntriesOf(new Trial(1, 1).score(SMALL, LOCAL))
                .containsEntry("washout", 200.0)
                .containsEntry("forgets", 1.0);
    }

    @Test
    void theAutomaticWashoutRemovesTheInitialState() {
        List<Map<String, Double>> scores = Stream.of(InitialState.Standard.values())
                .map(start -> new Trial(1, 1)
                        .score(Setup.STANDARD.withReservoir(Fixtures.three(0.1).withInitialState(start)), COLLECTIVE))
                .toList();
        assertThat(scores).allSatisfy(score -> {
            assertThat(score.get("washout")).isGreaterThan(2000);
            assertThat(score.get("stm")).isCloseTo(scores.getFirst().get("stm"), within(1e-5));
        });
    }

    @Test
    void whatDoesNotForgetIsKeptButNotRanked() {
        Results results = Experiment.of(Setup.STANDARD
                        .withReservoir(Reservoir.STANDARD.withQubits(2))
                        .withDesigns(LOCAL, COLLECTIVE, Design.NONE))
                .withReservoirs(3)
                .run();
        assertThat(results.summary("local", "stm").estimate().n()).isEqualTo(3);
        for (String design : List.of("collective", "none")) {
            assertThat(results.table().values("", design, "stm")).hasSize(3);
            assertThat(results.table().values("", design, "forgets").values()).containsOnly(0.0);
            assertThat(results.summary(design, "stm").leftOut()).isEqualTo(3);
            assertThat(results.summary(design, "stm").effect()).isNull();
        }
    }

    @Test
    void effectsArePositiveWhenBetter() {
        Results results = Experiment.of(SMALL).withReservoirs(6).run();
        for (String task : List.of("stm", "narma10")) {
            double difference = results.summary("collective", task).estimate().mean()
                    - results.summary("local", task).estimate().mean();
            assertThat(results.summary("collective", task).effect().estimate().mean())
                    .isCloseTo(task.equals("stm") ? difference : -difference, within(1e-12));
        }
    }

    @Test
    void scoresDependOnNeitherThreadsNorCompany() {
        Experiment sweep = Experiment.of(SMALL)
                .withReservoirs(3)
                .sweep(
                        "shots",
                        List.of(100L, 10_000L),
                        (s, shots) -> s.withMeasurement(new Measurement.Grouped(shots)));
        Results results = sweep.run(runner(1, Journal.NONE));
        assertThat(sweep.run(runner(5, Journal.NONE)).scores()).isEqualTo(results.scores());
        Results alone = Experiment.of(SMALL.withDesigns(COLLECTIVE)
                        .withTasks(Narma.NARMA10)
                        .withMeasurement(new Measurement.Grouped(10_000)))
                .withReservoirs(3)
                .run();
        assertThat(alone.table().values("", "collective", "narma10"))
                .isEqualTo(results.table().values("shots=10000", "collective", "narma10"));
    }

    @Test
    void resultsComeAsColumnsWithOneForEachSweptSetting() {
        Results results = Experiment.of(SMALL.withDesigns(LOCAL))
                .withSeeds(List.of(5L))
                .sweep(
                        "dt",
                        List.of(0.25, 1.0),
                        (s, dt) -> s.withReservoir(s.reservoir().withDt(dt)))
                .run();
        var columns = results.columns();
        assertThat(columns.keySet()).containsExactly("dt", "design", "seed", "metric", "value");
        int row = columns.get("metric").lastIndexOf("stm");
        assertThat(columns.values().stream().map(column -> column.get(row)))
                .containsExactly(
                        1.0,
                        "local",
                        5L,
                        "stm",
                        results.table().values("dt=1.0", "local", "stm").get(5L));
    }

    @Test
    void jobsSurviveSerialisation() {
        Workers elsewhere = (jobs, done) ->
                jobs.forEach(job -> done.accept(job, copy(job).work().run(1)));
        Experiment experiment = Experiment.of(SMALL.withDesigns(LOCAL.times(2), Design.of(Family.UNEQUAL))
                        .withMatching(Matching.by(Matching.Quantity.BUDGET)))
                .withReservoirs(2);
        assertThat(experiment
                        .run(new Runner(elsewhere, Journal.NONE, Progress.NONE))
                        .scores())
                .isEqualTo(experiment.run().scores());
    }

    private static Job<?> copy(Job<?> job) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(job);
            return (Job<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void eachDesignSelectsOnOtherSeedsThanItIsScoredOn() {
        List<Double> steps = List.of(0.02, 0.5, 4.0);
        BiFunction<Setup, Double, Setup> withDt =
                (setup, dt) -> setup.withReservoir(setup.reservoir().withDt(dt));
        Experiment experiment = Experiment.of(SMALL)
                .withReservoirs(2)
                .withValidationSeeds(List.of(7L, 8L))
                .select("dt", steps, withDt);
        ScoreTable validation = Experiment.of(SMALL)
                .withSeeds(List.of(7L, 8L))
                .sweep("dt", steps, withDt)
                .run()
                .table();
        Results results = experiment.run();
        for (Selection selection : results.selections()) {
            double best = Collections.max(
                    steps,
                    Comparator.comparingDouble(dt -> validation
                            .estimate("dt=" + dt, selection.design(), "stm")
                            .mean()));
            assertThat(selection.chosen().values()).containsEntry("dt", best);
            assertThat(results.table().values("", selection.design(), "stm"))
                    .isEqualTo(Experiment.of(withDt.apply(SMALL, best))
                            .withReservoirs(2)
                            .run()
                            .table()
                            .values("", selection.design(), "stm"));
        }
        assertThatThrownBy(() -> experiment
                        .withValidationSeeds(List.of(Fixtures.FIRST_SEED))
                        .check())
                .hasMessageContaining("given twice");
    }

    @ParameterizedTest
    @EnumSource(Matching.Quantity.class)
    void matchingMeetsTheFirstDesignsValue(Matching.Quantity quantity) {
        Setup setup = SMALL.withDesigns(COLLECTIVE, LOCAL.times(3)).withMatching(Matching.by(quantity));
        String metric = Names.of(quantity);
        assertThat(new Trial(1, 1)
                        .inspect("", setup, LOCAL.times(3))
                        .inspection()
                        .scores()
                        .get(metric))
                .isCloseTo(
                        new Trial(1, 1)
                                .inspect("", setup, COLLECTIVE)
                                .inspection()
                                .scores()
                                .get(metric),
                        withinPercentage(1e-4));
    }

    @Test
    void anUnreachableMatchIsAnError() {
        Setup setup = SMALL.withMatching(new Matching(Matching.Quantity.GAP, 30.0, 0.01, 100));
        assertThatThrownBy(() -> Experiment.of(setup).withReservoirs(1).run())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no multiplier");
    }

    @Test
    void designsTiedToSeedsCountAsOne() {
        Setup setup = SMALL.withDesigns(
                LOCAL,
                COLLECTIVE.withName("mine-4").tiedTo(4),
                LOCAL.withName("mine-5").tiedTo(5));
        Results results = Experiment.of(setup).withSeeds(List.of(4L, 5L, 6L)).run();
        assertThat(results.table().values("", "mine", "stm"))
                .containsOnlyKeys(4L, 5L)
                .containsEntry(5L, results.table().values("", "local", "stm").get(5L));
        assertThat(results.summary("mine", "stm").effect().estimate().n()).isEqualTo(2);
    }
}
