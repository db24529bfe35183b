package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.io.results.ModelFile;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Jump;

/// Steps, feedback, copies and the classical designs, through every command.
class StepsTest {
    private static final String LOOP = """
            [reservoir]
            qubits = 2
            copies = 2
            hamiltonian = "X0*X1 + Z0 + (s + 0.1*f12)*Z1 + 0.6*Y1"
            step = [
              {reset = [0], population = "s"},
              {gate = "rx", on = [1], angle = "0.3*f2"},
              {unitary = [[0.6, "0.8j"], ["0.8j", 0.6]], on = [1]},
              {evolve = 0.5, readings = 1},
              {channel = "amplitude-damping", on = [1], p = 0.05},
            ]
            [designs.mine]
            jumps = ["0.3*Sm0 + 0.2*s*Sm1"]
            [measurement]
            shots = 10000
            [protocol]
            reservoirs = 2
            """;

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace(" / ", "\n"));
    }

    private Invocation run(String command, String experiment) throws IOException {
        return Invocation.of(command, file("e.toml", experiment), "--out", folder.resolve("r"));
    }

    private double[] scores(String metric) throws IOException {
        return Invocation.scores(folder.resolve("r"), metric);
    }

    private double[] simulate(String experiment) throws IOException {
        Path out = folder.resolve("x.csv");
        Invocation.of(
                        "simulate --force --input",
                        file("u.csv", "0.1 / 0.9 / 0.4 / 1"),
                        file("e.toml", experiment),
                        "--out",
                        out)
                .succeeds();
        return Files.readAllLines(out).stream()
                .skip(1)
                .flatMap(line -> Stream.of(line.split(",")))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "hamiltonian = 'X0*X1' / encoding = 'reset' / dt = 2 / virtual_nodes = 3 | hamiltonian = 'X0*X1' / step = [{reset = [0], population = 's'}, {evolve = 2, readings = 3}]",
                "hamiltonian = 'X0*X1' / drives = ['Y0'] / dt = 'pi/4' | hamiltonian = 'X0*X1 + s0*Y0' / step = [{evolve = 'pi/4'}]",
                "virtual_nodes = 2 | step = [{EVOLVE = 0.25}, {read = true}, {evolve = 0.125}, {evolve = 0.125, readings = 1}]"
            })
    void aShorthandIsItsStep(String shorthand, String step) throws IOException {
        String head = "[reservoir] / qubits = 2 / ";
        assertThat(simulate(head + step)).containsExactly(simulate(head + shorthand), within(1e-12));
    }

    @Test
    void aRateOrAnAmplitudeMayCarryTheInput() throws IOException {
        String head = "[reservoir] / qubits = 1 / hamiltonian = 'X0' / [designs.mine] / ";
        assertThat(simulate(head + "jumps = ['sqrt(s/2)*Sm0']"))
                .containsExactly(simulate(head + "jumps = ['Sm0'] / rates = ['s/2']"), within(1e-12));
    }

    /// With no evolve, the default design is none.
    @Test
    void aCircuitNeedsNothingElse() throws IOException {
        assertThat(
                        simulate(
                                "[reservoir] / qubits = 1 / observables = ['Z0'] / step = [{gate = 'RX', on = 0, angle = 's'}]"))
                .containsExactly(
                        DoubleStream.of(0.1, 1, 1.4, 2.4).map(Math::cos).toArray(), within(1e-14));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "compare | step = [{unitary = [[1, 1], [0, 1]], on = [0]}] | e.toml:3:10: operation 1 (unitary) of the step: the matrix must be unitary",
                "compare | step = [{read = true}, {kraus = [[[1, 0], [0, 0]], [[0, 0.5], [0, 0]]], on = [0]}] | operation 2 (kraus) of the step: the Kraus operators must preserve the trace",
                "compare | step = [{unitary = [[0, 1], [1, 0]], on = [0, 1]}] | must be of size 4 x 4",
                "compare | step = [{gate = 'cx', on = [1, 1]}] | 1 is given twice",
                "compare | step = [{gate = 'h', on = [2]}] | a site must be between 0 and 1",
                "compare | step = [{gate = 'cx', on = [1]}] | the number of sites of cx must be 2",
                "compare | step = [{gate = 'rxy', on = [1]}] | did you mean",
                "compare | step = [{reset = [0], population = -0.1}] | population must be between 0 and 1",
                "compare | step = [{reset = [0], population = '2*s'}] | of the run: operation 1 (reset): population must be between 0 and 1",
                "compare | step = [{reset = [0], angle = 1}] | angle has no effect on reset",
                "compare | step = [{reset = [0], evolve = 1}] | exactly one of the keys",
                "compare | step = [{evolve = 1}] / dt = 2 | dt is a shorthand for a step",
                "compare | step = [{evolve = 1}] / [designs.fn] | shorthands for a step",
                "compare | step = [{read = true}] / hamiltonian = 'X0' | has no effect, since the step has no evolve",
                "compare | step = [{read = true}] / [designs.local] | jumps act only during an evolve",
                "compare | hamiltonian = '(s + f9)*X0' | f9 is fed back, but the features are f0 to f8",
                "compare | hamiltonian = 's*Sp0' | must be Hermitian",
                "compare | [designs.mine] / jumps = ['Sm0'] / rates = ['s - 0.5'] | the rate of jump 1 must be finite and at least 0",
                "compare | hamiltonian = '(s + f0)*X0' / [designs.local] / [match] / by = 'gap' | feedback makes a step nonlinear",
                "compare | [designs.local] / [designs.esn] / [match] / by = 'budget' | a classical baseline has no rates to match",
                "compare | [designs.esn] / dt = 1 | has no effect on a classical baseline",
                "compare | [designs.local] / radius = 1 | belongs to a classical baseline",
                "design | copies = 2 | cannot be designed for copies"
            })
    void mistakesAreRefusedWithTheirPlace(String command, String text, String message) throws IOException {
        run(command, "[reservoir] / qubits = 2 / " + text).isRefused(message);
    }

    @Test
    void aLoopWithShotsIsSweptWashedOutAndResumed() throws IOException {
        String sweep = LOOP.replace("shots = 10000", "")
                + "tasks = ['stm', 'mg5'] / [designs.esn] / [sweep] / shots = [100, 100000]";
        assertThat(run("compare", sweep).succeeds().out())
                .contains("in 2 copies", "fed back as measured", "Classical baselines (esn)");
        double[] stm = scores("stm");
        assertThat(scores("forgets")).hasSize(8).containsOnly(1);
        assertThat(stm[4]).as("more shots").isGreaterThan(stm[0]);
        assertThat(stm[6]).as("a baseline has none").isEqualTo(stm[2]);

        Path journal = folder.resolve("r/jobs.jsonl");
        Files.write(journal, Files.readAllLines(journal).subList(0, 3));
        assertThat(run("compare --threads 1", sweep).succeeds().err()).contains("3 jobs are done");
        assertThat(scores("stm")).isEqualTo(stm);
    }

    /// Nine lags are the latest input and eight before it.
    @Test
    void theLinearDesignHoldsExactlyItsLags() throws IOException {
        run("compare --qubits 2 --reservoirs 2 --designs linear,esn", "").succeeds();
        assertThat(Arrays.copyOf(scores("stm-total"), 2)).containsExactly(new double[] {8, 8}, within(1e-9));
        assertThat(scores("stm-selected-gain"))
                .as("memory is best where the network is linear")
                .containsOnly(0.1);
        assertThat(DoubleStream.of(scores("stm-total")).skip(2)).allMatch(total -> total > 4 && total < 9);
    }

    @Test
    void aBaselineIsTunedWithoutTheTestRows() throws IOException {
        String file =
                "[reservoir] / qubits = 2 / [designs.esn] / leak = 0.8 / [protocol] / reservoirs = 3 / tasks = ['narma10'] / test = ";
        run("compare", file + "400").succeeds();
        Path other = folder.resolve("other");
        Invocation.of("compare", file("other.toml", file + "5"), "--out", other).succeeds();
        for (String setting : List.of("narma10-selected-radius", "narma10-selected-gain")) {
            assertThat(Invocation.scores(other, setting)).hasSize(3).isEqualTo(scores(setting));
        }
        assertThat(scores("narma10-selected-leak")).containsOnly(0.8);
    }

    @Test
    void inspectSaysWhatDoesNotApply() throws IOException {
        String out = run("inspect", LOOP + "[designs.linear]").succeeds().out();
        assertThat(out).contains("no gap, modes or steady state: mine.", "usual settings: linear.");
        assertThat(scores("gap")).isEmpty();
        assertThat(scores("activity")).hasSize(1).doesNotContain(0);
        assertThat(scores("forgetting-inputs")[1])
                .as("18 lags, and five in a row")
                .isEqualTo(22);
        assertThat(run("inspect", LOOP + "[designs.linear]").succeeds().out())
                .as("from the journal")
                .isEqualTo(out);
    }

    /// Damping with the probability p leaves √(1 − p) of the coherence, in a step that counts as the time 1.
    @Test
    void theGapOfACircuitIsPerStep() throws IOException {
        run(
                        "inspect",
                        "[reservoir] / qubits = 1 / copies = 2 / step = [{gate = 'rz', on = [0], angle = 's'}, {channel = 'amplitude-damping', on = [0], p = 0.36}]")
                .succeeds();
        assertThat(scores("gap")).containsExactly(new double[] {-Math.log(0.8)}, within(1e-12));
        assertThat(scores("steady-Z0#2")).containsExactly(new double[] {1}, within(1e-12));
    }

    @Test
    void aSavedLoopPredictsAsIfItHadNeverStopped() throws IOException {
        for (int rows : List.of(300, 320, 340)) {
            Invocation.of("generate mackey-glass --rows " + rows + " --out", folder.resolve(rows + ".csv"))
                    .succeeds();
        }
        Invocation.of(
                        "forecast --horizon 2 --designs mine,esn",
                        folder.resolve("300.csv"),
                        file("e.toml", LOOP),
                        "--out",
                        folder.resolve("a"))
                .succeeds();
        Invocation.of("predict", folder.resolve("a"), folder.resolve("320.csv"), "--out", folder.resolve("b"))
                .succeeds();
        Invocation.of("predict", folder.resolve("b"), folder.resolve("340.csv"), "--out", folder.resolve("c"))
                .succeeds();
        Invocation.of("predict", folder.resolve("a"), folder.resolve("340.csv"), "--out", folder.resolve("d"))
                .succeeds();
        ForecastModel model = ModelFile.read(folder.resolve("c")).model();
        assertThat(model).isEqualTo(ModelFile.read(folder.resolve("d")).model());
        assertThat(model.reservoir().models())
                .isEqualTo(new ExperimentFile(folder.resolve("e.toml"), Map.of(), Purpose.SIMULATE)
                        .single("simulate")
                        .quantum(Design.of("mine", Environment.of(List.of(Jump.parse("0.3*Sm0 + 0.2*s*Sm1")))), 1)
                        .models());
    }

    @Test
    void aCouplingIsDesignedThroughAStep() throws IOException {
        run(
                        "design --reservoirs 1 --starts 2 --steps 8",
                        "[reservoir] / qubits = 2 / step = [{gate = 'ry', on = [0], angle = 's/2'}, {evolve = 0.5, readings = 2}, {channel = 'dephasing', on = [1], p = 0.01}]")
                .succeeds();
        double[] stm = scores("stm");
        assertThat(stm[2]).isGreaterThan(stm[0]);
        Invocation.of("compare --designs designed", folder.resolve("r/design.toml"), "--out", folder.resolve("again"))
                .succeeds();
        assertThat(Invocation.scores(folder.resolve("again"), "stm")).containsExactly(stm[2]);
    }
}
