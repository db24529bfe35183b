package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.io.results.ModelFile;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Observable;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;

/// Parameters, draws and the user's own data, through the commands.
class OwnTasksTest {
    private static final String MODEL = """
        [parameters]
        W = 1.5
        rate = 0.3
        [reservoir]
        qubits = 2
        hamiltonian = "X0*X1 + sum(i, uniform(0.5, W)*Z[i] + s*X[i])"
        background = ["each(i, sqrt(rate)*Sm[i])"]
        """;

    @TempDir
    Path folder;

    private final Rng g = Rng.of(1);
    private final double[] u = DoubleStream.generate(() -> (double) g.integer(1000) / 1000)
            .limit(150)
            .toArray();
    private int runs;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace(" / ", "\n"));
    }

    private Path table(String name, String header, IntFunction<String> row) throws IOException {
        return file(name, header + IntStream.range(0, u.length).mapToObj(row).collect(Collectors.joining("\n")));
    }

    private Path array(String name, String shape, double... values) throws IOException {
        ByteBuffer data = ByteBuffer.allocate(8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        data.asDoubleBuffer().put(values);
        return Invocation.npy(folder.resolve(name), "<f8", shape, data);
    }

    private double before(int k) {
        return u[Math.max(0, k - 1)];
    }

    private String label(int k) {
        return before(k) > 0.5 ? "very high" : "=low";
    }

    @BeforeEach
    void writeData() throws IOException {
        array("u.npy", "(150,)", u);
        array(
                "y.npy",
                "(150,)",
                IntStream.range(0, 150).mapToDouble(this::before).toArray());
        array("samples.npy", "(50, 3, 1)", u);
        array(
                "labels.npy",
                "(50,)",
                IntStream.range(0, 50).mapToDouble(k -> u[3 * k] > 0.5 ? 10 : 2).toArray());
        array(
                "sorted.npy",
                "(50,)",
                IntStream.range(0, 50).mapToDouble(k -> k < 45 ? k % 2 : 7).toArray());
        table(
                "both.csv",
                "A title\n\n;Time;In;Out;Class / ",
                k -> (k + ";" + k + ";" + u[k] + ";" + before(k) + ";" + label(k)).replace('.', ','));
        table("words.txt", "class / ", this::label);
        table("u.csv", "", k -> Double.toString(u[k]));
        table("wide.csv", "u / ", k -> Double.toString(100 * u[k] - 50));
        table("gap.csv", "t,u / ", k -> k + "," + (k == 70 ? "NA" : u[k]));
    }

    private Path last() {
        return folder.resolve("r" + runs);
    }

    private Invocation run(String command, String experiment) throws IOException {
        runs++;
        return Invocation.of(command, file("e.toml", experiment), "--out", last());
    }

    private double[] scores(String experiment, String metric) throws IOException {
        run("compare --designs none --reservoirs 2", experiment).succeeds();
        return Invocation.scores(last(), metric);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "inputs = 'u.csv' / targets = 'y.npy'",
                "inputs = 'u.csv' / targets = 'both.csv' / target_columns = 'OUT'",
                "inputs = 'both.csv' / targets = 'both.csv' / target_columns = ['out']",
                "Inputs = 'both.csv' / input-columns = 3 / targets = 'y.npy' / kind = 'Regression'",
                "inputs = 'u.npy' / targets = 'y.npy' / [protocol] / tasks = 'MINE' / validation = 30 / test = 30"
            })
    void aTableGivesTheScoreOfItsArrays(String task) throws IOException {
        double[] clean = scores(MODEL + "[tasks.mine] / inputs = 'u.npy' / targets = 'y.npy'", "mine");
        assertThat(scores(MODEL + "[tasks.mine] / " + task, "mine")).hasSize(2).isEqualTo(clean);
    }

    @Test
    void aRegressionIsDrawnBesideItsTargets() throws IOException {
        double[] nmse = scores(MODEL + "[tasks.mine] / inputs = 'u.npy' / targets = 'y.npy'", "mine");
        double[][] pairs = Files.readAllLines(last().resolve("figures/mine-scatter.csv")).stream()
                .skip(1)
                .map(line -> Stream.of(line.split(","))
                        .skip(1)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
        assertThat(Matrix.ofRows(pairs).column(0)).isEqualTo(Arrays.copyOfRange(u, 119, 149));
        assertThat(Metric.NMSE.of(
                        Matrix.ofRows(pairs).column(0), Matrix.ofRows(pairs).column(1)))
                .isEqualTo(nmse[0]);
    }

    @Test
    void classesMayBeWordsAndGiveAConfusionMatrix() throws IOException {
        String task = MODEL + "[tasks.c] / kind = 'classification' / inputs = 'u.npy' / targets = ";
        double[] accuracy = scores(task + "'both.csv' / target_columns = 'class'", "c");
        assertThat(scores(task + "'words.txt'", "c")).isEqualTo(accuracy);
        List<String[]> cells = Files.readAllLines(last().resolve("figures/c-confusion.csv")).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
        assertThat(cells.stream().map(cell -> cell[1])).containsOnly("'=low", "very high");
        assertThat(cells.stream()
                                .filter(cell -> cell[1].equals(cell[2]))
                                .mapToDouble(cell -> Double.parseDouble(cell[3]))
                                .sum()
                        / 30)
                .isEqualTo(accuracy[0]);
    }

    @Test
    void anInputRangeOnlyRenamesTheInputs() throws IOException {
        String wide = MODEL.replace("s*X", "(s + 50)/100*X") + "input_range = [-50, 50] / ";
        assertThat(scores(wide + "[tasks.mine] / inputs = 'wide.csv' / targets = 'y.npy'", "mine"))
                .containsExactly(
                        scores(MODEL + "[tasks.mine] / inputs = 'u.npy' / targets = 'y.npy'", "mine"), within(1e-7));
        assertThat(scores(wide, "stm")).containsExactly(scores(MODEL, "stm"), within(1e-7));
    }

    @Test
    void simulateRunsEachSampleFromTheStart() throws IOException {
        Invocation.of(
                        "simulate --input",
                        folder.resolve("samples.npy"),
                        file("e.toml", MODEL),
                        "--out",
                        folder.resolve("all.npy"))
                .succeeds();
        Invocation.of(
                        "simulate --input",
                        array("one.npy", "(3,)", u[6], u[7], u[8]),
                        folder.resolve("e.toml"),
                        "--out",
                        folder.resolve("one-out.npy"))
                .succeeds();
        NpyReader all = NpyReader.openArray(folder.resolve("all.npy"), 0);
        assertThat(List.of((int) all.rows(), all.columns(), all.depth())).containsExactly(50, 27, 9);
        assertThat(Matrix.of(3, 9, (k, j) -> all.real(2, 9 * k + j)))
                .isEqualTo(
                        NpyReader.open(folder.resolve("one-out.npy")).matrix().re());
    }

    @Test
    void aBackgroundIsNeitherCountedNorScaled() throws IOException {
        String matched = MODEL + "[designs.a] / jumps = ['Z0'] / [match] / by = 'budget' / target = 1";
        String written =
                MODEL.replace("background", "#") + "[designs.a] / jumps = ['Z0/2', 'each(i, sqrt(rate)*Sm[i])']";
        assertThat(run("compare --reservoirs 2", matched).succeeds().out()).contains("without the background: 0.2500");
        double[] stm = Invocation.scores(last(), "stm");
        run("compare --reservoirs 2", written).succeeds();
        assertThat(stm).containsExactly(Invocation.scores(last(), "stm"), within(1e-7));
    }

    @Test
    void designsShareTheirDrawsAndAParameterWinsOverASetting() throws IOException {
        String jumps = "jumps = 'sum(i, normal(1, 0.3)*Sm[i])' / rates = 'dt' / ";
        run(
                        "compare --reservoirs 2",
                        "[parameters] / dt = 1 / [reservoir] / qubits = 2 / [designs.a] / " + jumps + "[designs.b] / "
                                + jumps + "[sweep] / dt = [0.25]")
                .succeeds();
        double[] stm = Invocation.scores(last(), "stm");
        run("compare --reservoirs 2", "[reservoir] / qubits = 2 / [designs.c] / " + jumps.replace("'dt'", "0.25"))
                .succeeds();
        assertThat(stm).isEqualTo(Vectors.joined(Collections.nCopies(2, Invocation.scores(last(), "stm"))));
    }

    @Test
    void theNoiseSeedChangesOnlyTheNoise() throws IOException {
        double[] few = scores(MODEL + "[measurement] / shots = 1000 / [sweep] / noise_seed = [0, 1]", "stm");
        assertThat(Arrays.copyOf(few, 2))
                .isEqualTo(scores(MODEL + "[measurement] / shots = 1000", "stm"))
                .doesNotContain(few[2], few[3]);
        double[] many = scores(
                MODEL + "[measurement] / shots = 1e12 / [protocol] / ridge = 0.01 / [sweep] / noise_seed = [0, 1]",
                "stm");
        assertThat(many[2]).isCloseTo(many[0], within(1e-3));
    }

    @Test
    void aDesignForOwnDataTakesItsFilesAlong() throws IOException {
        run(
                        "design --reservoirs 1 --steps 4 --starts 1",
                        MODEL
                                + "[tasks.c] / inputs = 'samples.npy' / targets = 'labels.npy' / kind = 'classification' / [tasks.mine] / inputs = 'u.csv' / horizon = 1")
                .succeeds();
        Path again = folder.resolve("again");
        Invocation.of("compare --designs local,collective,designed", last().resolve("design.toml"), "--out", again)
                .succeeds();
        for (String metric : List.of("c", "mine")) {
            assertThat(Invocation.scores(again, metric))
                    .hasSize(3)
                    .containsExactly(Invocation.scores(last(), metric), within(1e-7));
        }
    }

    @Test
    void aSavedModelKeepsItsDrawsAndItsBackground() throws IOException {
        String text = MODEL + "observables = ['n0', 'X0*X1 + Y0*Y1'] / input_range = [-1, 1] / [designs.local]";
        Invocation.of("forecast", folder.resolve("u.csv"), file("e.toml", text), "--out", last())
                .succeeds();
        Setup setup = new ExperimentFile(folder.resolve("e.toml"), Map.of(), Purpose.SIMULATE).single("simulate");
        Model saved = ModelFile.read(last()).model().reservoir().model();
        Model model =
                setup.reservoir().model(Design.NONE, Experiment.seeds(2024, 1).getFirst());
        assertThat(saved.background()).isEqualTo(model.background());
        assertThat(saved.hamiltonian()
                        .at(0.3)
                        .minus(model.hamiltonian().at(0.3))
                        .normSquared())
                .isLessThan(1e-28);
        assertThat(saved.observables().stream().map(Observable::operator))
                .isEqualTo(
                        model.observables().stream().map(Observable::operator).toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "[designs.a] / jumps = ['w*Sm0'] | e.toml:9:1: at character 1 (\"w*Sm0\") of the expression: unknown name \"w\"; did you mean \"W\"?",
                "dt = 'T' | unknown name \"T\"",
                "dt = 'uniform(1, 2)' | a number with no input or draw",
                "[sweep] / V = [1, 2] | is not under [parameters]",
                "observables = ['Sm0'] | must be Hermitian",
                "observables = ['probabilities(0, 2)'] | a site must be between 0 and 1",
                "drives = ['sum(i<100000000, X0)'] | expands to more than 2000000 terms",
                "input_range = [1, 0] | the lower first",
                "input_range = [-1, 1] / encoding = 'reset' | input_range must lie within [0, 1]",
                "[measurement] / noise_seed = 1 | has no effect without shots",
                "[protocol] / tasks = ['digits'] | needs a table [tasks.NAME]",
                "[tasks.a] / inputs = 'u.npy' | also needs the key targets",
                "[tasks.a] / inputs = 'absent.npy' / targets = 'y.npy' | absent.npy",
                "[tasks.a] / inputs = 'u.npy' / targets = 'labels.npy' | e.toml:10:1: there are 150 rows of inputs, but 50 targets",
                "[tasks.a] / inputs = 'samples.npy' / targets = 'sorted.npy' / kind = 'classification' | class \"7\" of a has no training sample",
                "[tasks.a] / inputs = 'samples.npy' / targets = 'labels.npy' / [protocol] / washout = 5 | has no effect on independent samples",
                "[tasks.a] / inputs = 'wide.csv' / targets = 'y.npy' | set input_range, or scale = true",
                "[tasks.a] / inputs = 'gap.csv' / targets = 'y.npy' | gap.csv:72: \"u\" has no value here",
                "[tasks.a] / inputs = 'u.npy' / targets = 'both.csv' / target_columns = 'class' | in column \"Class\" is not a number; correct it",
                "[tasks.a] / inputs = 'both.csv' / targets = 'y.npy' | a has 2 numbers per input, but the reservoir takes 1",
                "[tasks.a] / inputs = 'both.csv' / targets = 'both.csv' | say which are the target_columns",
                "[tasks.a] / inputs = 'u.npy' / targets = 'y.npy' / read = 'last' | needs independent samples",
                "[tasks.a] / inputs = 'u.npy' / targets = 'y.npy' / [protocol] / train = 140 / test = 40 | a has 150 rows, but",
                "[tasks.'../a'] / inputs = 'u.npy' / targets = 'y.npy' | a task's name"
            })
    void mistakesAreRefusedBeforeAnythingIsWritten(String text, String message) throws IOException {
        run("compare", MODEL + text).isRefused(message);
        assertThat(last()).doesNotExist();
    }

    @Test
    void aParameterThatNothingUsesIsRefused() throws IOException {
        run("compare", "[parameters] / a = 1 / b = '2*a' / [sweep] / a = [1, 2]")
                .isRefused("e.toml:2:1: nothing uses the parameter \"a\"");
        run("compare", "[parameters] / X1 = 1").isRefused("has a meaning of its own");
    }
}
