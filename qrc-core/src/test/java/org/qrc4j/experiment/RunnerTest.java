package org.qrc4j.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.task.Memory;

class RunnerTest {
    private static final Setup SMALL = Setup.STANDARD
            .withReservoir(Reservoir.STANDARD.withQubits(2))
            .withDesigns(Design.of(Family.LOCAL))
            .withTasks(Memory.STM);

    private static List<Score> scores(Setup setup, Runner runner) {
        return Experiment.of(setup).withReservoirs(1).run(runner).scores();
    }

    private static Setup withMatrix(double entry) {
        PauliSum hamiltonian =
                PauliBasis.operator(ComplexMatrix.of(Matrix.of(4, 4, (i, j) -> i + j == 3 ? entry : i == j ? i : 0)));
        return SMALL.withReservoir(SMALL.reservoir()
                .withHamiltonian(new Hamiltonian.Expression(hamiltonian, List.of(PauliSum.parse("X0")))));
    }

    /// No two of these differ in any name or label.
    @Test
    void oneJournalKeepsExperimentsApart() {
        Runner remembering = Runner.local().remembering();
        List<Setup> setups = List.of(
                SMALL,
                SMALL.withReservoir(SMALL.reservoir().withDt(0.1)),
                SMALL.withReservoir(SMALL.reservoir()
                        .withHamiltonian(Hamiltonian.STANDARD.withCouplings(Couplings.STANDARD.times(2)))),
                SMALL.withDesigns(Design.of(Family.LOCAL).times(0.5)),
                SMALL.withDesigns(Design.of(Family.LOCAL).times(0.25)),
                SMALL.withTasks(new Memory(5)),
                SMALL.withWashout(3),
                SMALL.withMeasurement(new Measurement.Grouped(1000)),
                withMatrix(0.3),
                withMatrix(0.4));
        assertThat(setups.stream().map(setup -> scores(setup, remembering)).toList())
                .doesNotHaveDuplicates()
                .isEqualTo(setups.stream()
                        .map(setup -> scores(setup, Runner.local()))
                        .toList());
    }

    @Test
    void anEqualExperimentIsNotRunAgain() {
        var ran = new AtomicInteger();
        Workers counting = (jobs, done) -> {
            ran.addAndGet(jobs.size());
            Workers.threads(1).run(jobs, done);
        };
        Runner runner = new Runner(counting, Journal.NONE, Progress.NONE).remembering();
        assertThat(scores(withMatrix(0.3), runner)).isEqualTo(scores(withMatrix(0.3), runner));
        assertThat(ran).hasValue(1);
    }

    @Test
    void aJobReportsItsProgressBeforeItEnds() {
        List<Double> seen = new CopyOnWriteArrayList<>();
        Progress progress = new Progress() {
            @Override
            public void update(String stage, long done, long total) {
                seen.add((double) done);
            }

            @Override
            public void within(String stage, double done, long total) {
                seen.add(done);
            }
        };
        scores(SMALL, new Runner(Workers.threads(1), Journal.NONE, progress));
        assertThat(seen)
                .startsWith(0.0)
                .endsWith(1.0)
                .hasSizeGreaterThan(2)
                .isSorted()
                .doesNotHaveDuplicates();
    }
}
