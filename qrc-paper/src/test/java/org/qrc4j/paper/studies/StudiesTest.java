package org.qrc4j.paper.studies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.experiment.Runner;
import org.qrc4j.paper.Findings;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.Study;

/// Each study on its first seeds, against one of the authors' values for the very first.
class StudiesTest {
    private static final Runner RUNNER = Runner.local().remembering();

    private static double first(Findings findings, String condition, String design, int qubits, String metric) {
        return findings.scores().stream()
                .filter(s -> s.condition().equals(condition)
                        && s.design().equals(design)
                        && s.qubits() == qubits
                        && s.metric().equals(metric))
                .findFirst()
                .orElseThrow()
                .value();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "task-map, 2, '', exchange, 5, mg150, 0.08493154298201924, 0.0001",
        "ridge-control, 2, 'finite-size', collective, 4, stm, 9.372633459105868, 1e-06",
        "finite-size, 1, '', collective, 8, stm, 14.100098998204517, 5e-06",
        "convergence, 2, 'step0050', pair-loss, 6, trace-distance, 1.7975293715324272e-06, 1e-12",
        "washout, 2, 'w50-haar', collective, 5, stm, 13.359374931638097, 5e-06",
        "hamiltonians, 2, 'ring', pair-loss, 5, parity, 3.397605275184931, 5e-06",
        "reset-encoding, 2, 'haar', collective, 5, narma10, 0.42646342556599504, 1e-06",
        "phase-direction, 2, 'scrambled-c', collective, 5, stm-selected, 9.354020945496977, 1e-06",
        "orientation, 2, 'sign-balanced', collective, 6, stm, 11.565174044306977, 5e-06",
        "activity-match, 2, '', collective, 5, stm, 11.895139013154969, 5e-06",
        "gap-match, 2, 'matched', local, 5, stm, 12.380811259347832, 5e-06",
        "strength, 2, 'x4', unequal, 5, stm-validation, 6.321766595118246, 5e-06",
        "profiles, 2, 'adaptive', local, 5, stm, 7.019763719283436, 5e-06",
        "profile-family, 2, 'learned', collective, 5, stm, 10.035412927454292, 5e-06",
        "sampling, 2, 'grouped-q1024', unequal, 5, stm-minus-local, -0.0938634, 1e-06",
        "slow-modes, 2, 'grid-mean', collective, 5, retention, 0.05570585827232016, 1e-07",
        "response-kernel, 2, 'fixed', collective, 5, effective-rank, 1.4654540628224784, 0.015",
        "interpolation, 2, 'alpha1', collective, 4, gap, 0.1592582729361947, 1e-09",
        "dephasing, 2, '', dephasing, 5, gap, 0.7593577121653471, 1e-09"
    })
    void theFirstReservoirIsThePapers(
            String study,
            int seeds,
            String condition,
            String design,
            int qubits,
            String metric,
            double published,
            double tolerance) {
        if (study.equals("finite-size")) {
            assumeAll();
        }
        Findings findings = Lab.run(Studies.named(study), RUNNER, seeds);
        assertThat(first(findings, condition, design, qubits, metric)).isCloseTo(published, within(tolerance));
        assertThat(findings.claims()).isNotEmpty();
        assertThat(findings.figures()).isNotEmpty();
    }

    /// Which point wins depends on all the seeds, so the search and the scoring of its winner are checked apart.
    @Test
    void theOperatingPointIsSearchedAndScoredAsThePapers() {
        assumeAll();
        Findings searched = Lab.run(Studies.named("operating-point"), RUNNER, 1);
        assertThat(first(searched, "selected", "collective", 5, "multiplier"))
                .isGreaterThan(first(searched, "selected", "local", 5, "multiplier"));

        Findings scored = Lab.run(
                new Study("", "", 0, lab -> {
                    OperatingPoint.queueTest(lab, Paper.LOCAL.withField(0.25).times(0.25), 1e-6);
                    OperatingPoint.queueTest(lab, Paper.COLLECTIVE.withDt(1).times(16), 0);
                    lab.keepGain(lab.run("the authors' choices"), "selected", "collective");
                }),
                RUNNER,
                1);
        assertThat(first(scored, "selected", "collective", 5, "stm-minus-local"))
                .isCloseTo(3.434093493243571, within(1e-5));
    }

    private static void assumeAll() {
        assumeTrue(Boolean.getBoolean("qrc.all"), "it takes a minute, so only scripts/test --all runs it");
    }
}
