package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.InputException;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.io.disk.FeatureFile;
import org.qrc4j.io.series.Hints;
import org.qrc4j.io.series.InputRows;
import org.qrc4j.io.series.SeriesFile;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Operator;
import org.qrc4j.random.Rng;

/// Damaged input must end in a result or an [InputException]. Nothing here is timed: an input that took too long or
/// too much would stop the build, or exhaust the tests' small heap.
class FuzzTest {
    /// Set `-Dqrc.fuzz=1000` for a long hunt.
    private static final int ROUNDS = Integer.getInteger("qrc.fuzz", 6);

    private static final List<String> PIECES = List.of(
            "0",
            "1",
            "-1",
            "13",
            "99999999999999999999",
            "1e308",
            "1e-320",
            "-0.0",
            "nan",
            "inf",
            "0.5j",
            "2147483647",
            "1000000",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "*",
            "+",
            "-",
            ",",
            ";",
            ":",
            ".",
            "=",
            "\"",
            "'",
            "#",
            "\t",
            " ",
            "\n",
            "\r",
            "\0",
            "\\",
            "X0",
            "Sm14",
            "Z99",
            "true",
            "[]",
            "\"\"",
            "[[]]",
            "a.npy",
            "\u2212",
            "\u0663",
            "\uFEFF",
            "\uD83D\uDE00",
            "%s",
            "2024-02-30",
            "12:61",
            "Q5",
            "Mar",
            "NA",
            "-999");

    private static final List<String> EXPERIMENTS = List.of("""
            [reservoir]
            qubits = 3
            dt = 0.7
            hamiltonian = "0.4*X0*X1 - 0.9*Y1*Z2 + 0.5*Z0"
            drives = ["0.5*X0 + 0.5*X1", "Z2"]
            initial_state = "101"
            observables = ["Z0", "X0*Y1"]
            [designs.mine]
            jumps = ["0.8*Sm0 + (0.1-0.3j)*Sm1", "0.2*Z2"]
            rates = [1, {slope = 2, offset = -1, channel = 1}]
            [designs.k]
            kossakowski = [[1, "0.1j"], ["-0.1j", 1]]
            basis = ["Sm0", "Sp1"]
            [protocol]
            tasks = ["stm", "narma10", "ipc"]
            ridge = [0, 1e-6]
            seeds = [1, 2]
            [tasks.ipc]
            windows = [5, 3]
            [sweep]
            dt = [0.25, 0.5]
            """, """
            [reservoir]
            qubits = 3
            hamiltonian = "xy"
            graph = [[0, 1], [1, 2]]
            couplings = [0.3, -0.2]
            virtual_nodes = 2
            [designs.collective]
            coefficients = [1, "1j", -1]
            mixture = 0.5
            strength = 2
            seed = 518677875
            [measurement]
            g = 0.3
            shots = 100
            [protocol]
            washout = 50
            train = 100
            reservoirs = 2
            [search]
            operators = ["Sm0", "Sm1*Sm2"]
            free = ["h", "dt"]
            weights = {stm = 2}
            """, """
            [reservoir]
            qubits = 3
            copies = 2
            hamiltonian = "X0*X1 + s0*Z2"
            step = [
              {reset = [0], population = "s0"},
              {gate = "u2", on = [1], angle = ["2*s0 + f0", 1]},
              {unitary = [[0, "1j"], [1, 0]], on = [2]},
              {kraus = [[[1, 0], [0, 0]], [[0, 1], [0, 0]]], on = [1]},
              {channel = "dephasing", on = [0, 2], p = 0.1},
              {evolve = 0.5, readings = 2},
              {read = true},
              {measure = [2]},
            ]
            [designs.mine]
            jumps = ["Sm0 + s*Sm1"]
            rates = ["1 + f1/2"]
            [designs.esn]
            radius = 0.8
            """);

    private static final List<String> TABLES = List.of(
            "# note\nTitle\ndate,x,y\n10/28/2019,55.6,1\n10/29/2019,.,2\n10/30/2019,54.85,3\n11/1/2019,\"1,054.5\",4\nTotal,3,4\n",
            "1749;01;1749.042; 96,7\n1749;02;1749.123; 104,3\n1749;04;1749.204; -999,99\n",
            "day time x\n2020-01-01 23:00:01.5+01:00 1\n2020-01-02 00:00 2\n2020-01-02 01:00 3\n",
            "t\tx\n0.5\t0.25\n0.4\t0.5\n0.2\t1\n",
            "0.25\n0.5\n\"\"\n1\n");

    private static String damaged(String text, Rng g) {
        var result = new StringBuilder(text);
        for (long k = g.integer(3); k >= 0; k--) {
            List<MatchResult> tokens = Pattern.compile("(?s)[\\w.]+|.")
                    .matcher(result.toString())
                    .results()
                    .toList();
            MatchResult token = tokens.get((int) g.integer(tokens.size()));
            String piece = g.integer(3) == 0
                    ? tokens.get((int) g.integer(tokens.size())).group()
                    : PIECES.get((int) g.integer(PIECES.size()));
            result.replace(
                    token.start(),
                    g.integer(3) == 0 ? token.start() : token.end(),
                    piece.repeat(g.integer(30) == 0 ? 5000 : g.integer(8) == 0 ? 0 : 1)
                            + (tokens.size() == 1 ? " " : ""));
        }
        return result.toString();
    }

    private interface Attempt {
        void on(String text, Path file) throws IOException;
    }

    private static void fuzz(List<String> samples, int perRound, Path file, Attempt attempt) throws IOException {
        Rng g = Rng.of(samples.size());
        int refused = 0;
        for (int k = 0; k < ROUNDS * perRound; k++) {
            String text = damaged(samples.get(k % samples.size()), g);
            Files.write(file, text.getBytes(StandardCharsets.UTF_8));
            try {
                attempt.on(text, file);
            } catch (InputException e) {
                refused++;
                assertThat(e.getMessage()).isNotBlank();
            } catch (RuntimeException | StackOverflowError e) {
                throw new AssertionError(
                        "no clear error for:\n" + text.replaceAll("(?s)(.{1,20}?)\\1{9,}", "$1..."), e);
            }
        }
        assertThat(refused).as("inputs of both kinds").isStrictlyBetween(0, ROUNDS * perRound);
    }

    @TempDir
    Path folder;

    @Test
    void expressions() throws IOException {
        fuzz(
                List.of(
                        "0.8*Sm0 + (0.1-0.3j)*X1*Z2",
                        "-(X0 + Y1)*(Z0 - 2e-3*Sp3)*(1 + X2)",
                        "cos(pi*s1/2)^2*X0 + exp(1j*f3)*Sm1/(1 + s)"),
                500,
                folder.resolve("e"),
                (text, _) -> {
                    Operator operator = Operator.parse(text);
                    assertThat(Operator.parse(operator.toString())).isEqualTo(operator);
                });
    }

    @Test
    void experimentFiles() throws IOException {
        fuzz(EXPERIMENTS, 200, folder.resolve("e.toml"), (text, file) -> {
            var read = new ExperimentFile(file, Map.of(), text.contains("[search]") ? Purpose.DESIGN : Purpose.COMPARE);
            assertThat(read.settings()).containsKey("designs");
        });
    }

    @Test
    void series() throws IOException {
        fuzz(TABLES, 300, folder.resolve("s.csv"), (text, file) -> {
            SeriesFile read = SeriesFile.read(
                    file,
                    text.startsWith("0.")
                            ? Hints.NONE
                            : new Hints(
                                    text.contains("x") ? "x" : "4",
                                    List.of(),
                                    List.of(),
                                    null,
                                    null,
                                    List.of(),
                                    null,
                                    null,
                                    null));
            assertThat(read.ending().dateAfter(1000)).isNotNull();
            assertThat(read.series().rows()).isPositive();
        });
    }

    @Test
    void inputs() throws IOException {
        fuzz(
                List.of("u\n0.25\n0.5\n1\n", "# a\n0,25\n0,5\n"),
                100,
                folder.resolve("u.csv"),
                (_, file) -> assertThat(new InputRows(file, 1, InputRange.UNIT).count())
                        .isPositive());
    }

    /// Single bytes of a workbook and of an array.
    @ParameterizedTest
    @ValueSource(strings = {"s.xlsx", "s.npy"})
    void binarySeries(String name) throws IOException {
        Path file = folder.resolve(name);
        if (name.endsWith(".npy")) {
            new FeatureFile(file, true)
                    .write(
                            List.of("x"),
                            3,
                            sink -> DoubleStream.of(1, 2, 3).forEach(x -> sink.accept(new double[] {x})));
        } else {
            try (OutputStream out = Files.newOutputStream(file);
                    var book = new Workbook(out, "test", "1.0")) {
                book.newWorksheet("Data").value(0, 0, 1.5);
            }
        }
        byte[] whole = Files.readAllBytes(file);
        assertThat(SeriesFile.read(file, Hints.NONE).series().rows()).isPositive();
        Rng g = Rng.of(1);
        for (int k = 0; k < ROUNDS * 40; k++) {
            byte[] bytes = Arrays.copyOf(whole, g.integer(10) == 0 ? 1 + (int) g.integer(whole.length) : whole.length);
            bytes[(int) g.integer(bytes.length)] = (byte) (g.integer(2) == 0 ? g.integer(256) : '0' + g.integer(10));
            Path copy = Files.write(folder.resolve(k + name), bytes);
            assertThat(catchThrowable(() -> SeriesFile.read(copy, Hints.NONE)))
                    .satisfiesAnyOf(
                            e -> assertThat(e).isNull(), e -> assertThat(e).isInstanceOf(InputException.class));
        }
    }
}
