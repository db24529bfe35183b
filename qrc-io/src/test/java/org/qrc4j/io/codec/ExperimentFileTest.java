package org.qrc4j.io.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.disk.FeatureFile;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

class ExperimentFileTest {
    private static final String SAMPLE = """
            [reservoir]
            qubits = 3
            dt = 1.0
            hamiltonian = "0.4*X0*X1 - 0.9*Y1*Z2 + 0.5*Z0"
            drives = ["0.5*X0 + 0.5*X1", "Z2"]
            initial_state = "101"
            [designs.local]
            family = "local"
            strength = 0.5
            [designs.mine]
            jumps = ["0.8*Sm0 + (0.1-0.3j)*Sm1", "0.2*Z2"]
            [protocol]
            tasks = ["stm", "narma10"]
            washout = 100
            [sweep]
            dt = [0.25, 1.0]
            """;

    @TempDir
    Path folder;

    private ExperimentFile read(String text, Map<String, String> options) throws IOException {
        return new ExperimentFile(Files.writeString(folder.resolve("e.toml"), text), options, Purpose.COMPARE);
    }

    private Model model(String text) throws IOException {
        Setup setup = read(text.replace(" / ", "\n"), Map.of()).experiment().setup(Condition.NONE);
        return setup.reservoir().model(setup.designs().getFirst(), 1);
    }

    private static Matrix features(Model model) {
        Machine machine = Machine.of(model, State.ground(model.qubits()), Measurement.EXACT);
        try (var run = new Run(machine)) {
            return run.run(machine.onChannels(Matrix.ofColumn(0.2, 0.9, 0.5)));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "qubits = 3 | Qubits = 3.0",
                "qubits = 3 | qubits = \"3\"",
                "[reservoir] | \uFEFF[Reservoir]",
                "initial_state = \"101\" | initial-state = 101",
                "family = \"local\" | family = \" Local\"",
                "family = \"local\" | # by its name",
                "0.4*X0*X1 - | .4 * x1 * x0 −",
                "[\"stm\", \"narma10\"] | \"STM, narma-10\"",
                "[0.25, 1.0] | [2.5e-1, 1,]",
                "dt = [ | reservoir.dt = ["
            })
    void otherSpellingsGiveTheSameSettings(String plain, String other) throws IOException {
        assertThat(SAMPLE).contains(plain);
        assertThat(read(SAMPLE.replace(plain, other).replace("\n", "\r\n"), Map.of())
                        .settings())
                .isEqualTo(read(SAMPLE, Map.of()).settings());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "[reservoir] / qbits = 3 | e.toml:2:1: unknown key \"qbits\" in [reservoir]; did you mean \"qubits\"?",
                "qubits = 3 | e.toml:1:1: unknown key \"qubits\" at the top",
                "[reservoir] / dt = 0,5 | e.toml:2:7: not valid TOML",
                "[reservoir] / dt = -0.5 | e.toml:2:1: dt must be finite and above 0",
                "[reservoir] / qubits = 5.7 | e.toml:2:1: qubits must be a whole number",
                "[reservoir] / dt = [1, 2] | dt must be a number, but is a list",
                "[reservoir] / drives = ['X0'] | e.toml:2:1: drives cannot go with a preset",
                "[reservoir] / hamiltonian = 'X0' | add drives",
                "[reservoir] / hamiltonian = 'Sm0' / drives = 'X0' | e.toml:2:1: hamiltonian must be Hermitian",
                "[reservoir] / hamiltonian = 'X0' / drives = 'X0' / h = 1 | e.toml:4:1: h belongs to a preset",
                "[reservoir] / hamiltonian = 'X0 Z1' | e.toml:2:1: at character 4",
                "[reservoir] / hamiltonian = 'heisenberg' | choose from xx, zz, xy, ring",
                "[reservoir] / couplings = [1, 2] | e.toml:2:1: the number of couplings must be 10",
                "[reservoir] / initial_state = '10' | a state of 5 qubits",
                "[reservoir] / observables = ['X0 + Sm1'] | must be Hermitian",
                "[designs.a] / jumps = ['Sm5'] | e.toml:2:1: jumps acts on site 5",
                "[designs.a] / jumps = ['absent.npy'] | absent.npy: cannot read",
                "[designs.a] / jumps = ['Sm0'] / rates = -1 | e.toml:3:1: rate must be",
                "[designs.a] / jumps = [] / strength = 1 | e.toml:3:1: there is no jump to scale",
                "[designs.a] / family = 'local' / jumps = ['Sm0'] | one of family, jumps and kossakowski",
                "[designs.a] / strength = 2 | unknown design \"a\"",
                "[designs.local] / mixture = 0.5 | belongs to the collective family",
                "[designs.collective] / profile = [1, 2, 3, 4, 5] | jumps that each act on one qubit",
                "[designs.a] / basis = ['Sm0', 'Sm1'] / kossakowski = [[1, 1.5], [1.5, 1]] | e.toml:3:1: the least eigenvalue",
                "[designs.local] / seed = 3 | tied to a seed",
                "[protocol] / train = 15 | must be above 20",
                "[protocol] / ridge = [0, 1] / validation = 0 | validation must be at least 3",
                "[measurement] / kind = 'grouped' | also needs the key shots",
                "[measurement] / kind = 'exact' / shots = 100 | shots has no effect",
                "[tasks.stm] / delay = 3 | did you mean \"delays\"?",
                "[sweep] / strenght = [1, 2] | did you mean \"strength\"?",
                "[sweep] / dt = [1, -1] | e.toml:2:1: dt must be",
                "[sweep] / dt = [] | a list of at least one",
                "[sweep] / dt = [1, 2] / [select] / dt = [1, 2] | swept or selected",
                "[sweep] / tasks.parity.delays = [1, 2] | not among the tasks",
                "[select] / dt = [1, 2] / seeds = [518677875] | given twice"
            })
    void mistakesHaveAPlaceACauseAndAFix(String text, String message) {
        assertThatThrownBy(() -> read(text.replace(" / ", "\n"), Map.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "family = 'local' / strength = 4 | jumps = ['2*Sm0', '2*Sm1']",
                "family = 'local' / profile = [1, 3] | jumps = ['Sm0', 'Sm1'] / rates = [0.5, 1.5]",
                "family = 'collective' / coefficients = [2, '2j'] | jumps = 'Sm0 + 1j*Sm1'",
                "kossakowski = [[1, '-1j'], ['1j', 1]] | jumps = 'Sm0 + 1j*Sm1'",
                "family = 'collective' / mixture = 0.25 | kossakowski = [[1, 0.25], [0.25, 1]]",
                "family = 'dephasing' | basis = ['Z0', 'Z1'] / kossakowski = [[3, 0], [0, 3]] / strength = 1",
                "family = 'local' / profile = {slope = 0, offset = 2} | family = 'local'",
                "family = 'fn' | jumps = [] / encoding = 'reset'",
                "family = 'local' / multiplier = 0 | family = 'none'"
            })
    void designsWrittenInTwoWaysBehaveAlike(String one, String other) throws IOException {
        String head = "[reservoir] / qubits = 2 / [designs.a] / ";
        assertThat(features(model(head + one)).distance(features(model(head + other))))
                .isLessThan(1e-10);
    }

    @Test
    void aPresetEqualsItsExpression() throws IOException {
        Model preset = model(
                "[reservoir] / qubits = 3 / hamiltonian = 'zz' / h = 2 / graph = [[2, 0]] / couplings = [0.25] / scale = 3");
        assertThat(preset)
                .usingRecursiveComparison()
                .ignoringFields("standingDrive")
                .withEqualsForType(PauliSum::equals, PauliSum.class)
                .isEqualTo(
                        model(
                                "[reservoir] / qubits = 3 / hamiltonian = '0.75*Z0*Z2 + 2*(X0+X1+X2+Z0+Z1+Z2)' / drives = '2*(Z0+Z1+Z2)'"));
    }

    @Test
    void aMatrixFileEqualsItsExpression() throws IOException {
        new FeatureFile(folder.resolve("l.npy"), true)
                .write(
                        Collections.nCopies(4, ""),
                        4,
                        rows -> Stream.of(2, 3, -1, -1)
                                .forEach(one -> rows.accept(IntStream.range(0, 4)
                                        .mapToDouble(j -> j == one ? 1 : 0)
                                        .toArray())));
        assertThat(model("[reservoir] / qubits = 2 / [designs.a] / jumps = 'l.npy'"))
                .isEqualTo(model("[reservoir] / qubits = 2 / [designs.a] / jumps = 'Sm0'"));
        assertThatThrownBy(() -> model("[designs.a] / jumps = 'l.npy'")).hasMessageContaining("of dimension 32");
    }

    @Test
    void optionsOverrideTheFileAndItsSweep() throws IOException {
        Experiment experiment = read(
                        SAMPLE + "qubits = [4, 5]\ndesigns.local.strength = [1, 2]",
                        Map.of("qubits", "3", "designs", "mine,collective", "seeds", "4,5"))
                .experiment();
        assertThat(experiment.sweep().points()).extracting(Condition::name).containsExactly("dt=0.25", "dt=1");
        Setup setup = experiment.setup(experiment.sweep().points().getFirst());
        assertThat(setup.labels()).containsExactly("mine", "collective");
        assertThat(setup.reservoir().qubits()).isEqualTo(3);
        assertThat(setup.reservoir().dt()).isEqualTo(0.25);
        assertThat(experiment.seeds()).containsExactly(4L, 5L);
    }

    /// A design's own value would otherwise hide the sweep, under a condition that names it.
    @Test
    void aSweptSettingReachesEveryDesign() {
        assertThatThrownBy(() -> read("[designs.local]\ndt = 2\n[sweep]\ndt = [0.1, 1]", Map.of()))
                .hasMessageContaining("e.toml:2:1: dt is also varied");
    }

    /// Random edits of a valid file.
    @Test
    void anyTextGivesAnExperimentOrAClearError() throws IOException {
        Rng g = Rng.of(1);
        List<String> pieces = List.of(
                "",
                "\"",
                "[",
                "]",
                "{",
                "=",
                ",",
                ".",
                "-",
                "0",
                "99999999999",
                "1e999",
                "nan",
                "true",
                "\n",
                "[]",
                "{a=1}",
                "2026-01-01",
                "*",
                "\\");
        int refused = 0;
        for (int trial = 0; trial < 1500; trial++) {
            int at = (int) g.integer(SAMPLE.length() - 4);
            try {
                read(
                                SAMPLE.substring(0, at)
                                        + pieces.get((int) g.integer(pieces.size()))
                                        + SAMPLE.substring(at + (int) g.integer(5)),
                                Map.of())
                        .settings();
            } catch (InputException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 1499);
    }
}
