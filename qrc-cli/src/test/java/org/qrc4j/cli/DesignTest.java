package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.io.disk.FeatureFile;

class DesignTest {
    private static final String BRIEF = "design --qubits 3 --reservoirs 2 --starts 2 --steps 6";

    @TempDir
    Path folder;

    private List<String> rows(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name).resolve("scores.csv")).stream()
                .map(line -> line.substring(line.indexOf(',')))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--free strength,h,dt",
                "--space input-rates --tasks stm,narma10",
                "--space lowering --rank 1 --ensemble 3"
            })
    void theDesignFileGivesTheSameScoresInCompare(String options) throws IOException {
        Invocation.of(BRIEF + " " + options + " --out", folder.resolve("d")).succeeds();
        Invocation.of(
                        "compare --designs local,collective,designed --out",
                        folder.resolve("c"),
                        folder.resolve("d/design.toml"))
                .succeeds();
        assertThat(rows("c"))
                .anyMatch(row -> row.startsWith(",,designed,3,518677875,stm,"))
                .isEqualTo(rows("d"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[designs.mine]\njumps = ['Sm0', '0.5*Sm1']\n[designs.local]\nstrength = 0.25\n[search]",
                "[search]\nbounds = {couplings = [-2, 2], drives = [0, 2], dt = [0.1, 2]}\nterms = 3\nerrors = 0.05",
                "[parameters]\nJ = 'uniform(0.5, 1)'\nr = 0.5\nc = 1\n[designs.'my device']\njumps = ['Sm0', 'c*Sm1']\nrates = ['r', 1]\n"
                        + "[designs.'my device'.reservoir]\nhamiltonian = 'J*X0*X1 + Z0 + s*X1'\n[search]\nspace = 'none'\nbounds = {J = [0, 2], r = [0.1, 1]}\nerrors = {c = 0.1}"
            })
    void theDesignFileRepeatsTheWholeComparison(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("e.toml"), text + "\n");
        assertThat(Invocation.of(
                                "design --qubits 2 --reservoirs 2 --starts 1 --steps 4 --out",
                                folder.resolve("d"),
                                file)
                        .succeeds()
                        .out())
                .contains("phase in degrees", "At 10000 shots per setting");
        Invocation.of("compare --out", folder.resolve("c"), folder.resolve("d/design.toml"))
                .succeeds();
        assertThat(rows("c")).isEqualTo(rows("d"));
        assertThat(folder.resolve("d/figures/shots.svg")).exists();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bounds = {J = [0, 1]} | \"J\" has bounds or an error, but is no number",
                "bounds = {dt = [2, 1]} | the lower first",
                "bounds = {dt = [-1, 1]} | dt must be",
                "errors = 5 | 0.05 for 5%",
                "space = \"none\" | needs bounds",
                "sites = [[0, 7]] | a site must be",
                "max_rate = [1, 2] | one for each of the 15 operators",
                "terms = 0 | terms must be"
            })
    void aMistakeInTheSearchIsRefused(String line, String message) throws IOException {
        Invocation.of(
                        "design --out",
                        folder.resolve("d"),
                        Files.writeString(folder.resolve("e.toml"), "[search]\n" + line))
                .isRefused(message);
        assertThat(folder.resolve("d")).doesNotExist();
    }

    @Test
    void ownOperatorsMatricesAndShotsGoAlong() throws IOException {
        new FeatureFile(folder.resolve("h.npy"), true)
                .write(
                        List.of("a", "b", "c", "d"),
                        4,
                        sink -> IntStream.range(0, 4).forEach(i -> sink.accept(new double[] {i, i + 1, i + 2, i + 3})));
        Path file = Files.writeString(folder.resolve("e.toml"), """
                [reservoir]
                qubits = 2
                hamiltonian = "h.npy"
                drives = ["X0"]
                [measurement]
                kind = "grouped"
                shots = 100000
                [protocol]
                tasks = ["stm", "narma10"]
                ridge = [1e-6, inf]
                seeds = [7]
                [search]
                operators = ["Sm0", "Sm1", "Z0*Sm1"]
                weights = {stm = 2, narma10 = 0.5}
                steps = 4
                """);
        Invocation.of("design --out", folder.resolve("d"), file).succeeds();
        Files.delete(folder.resolve("h.npy"));
        Path design = folder.resolve("d/design.toml");
        assertThat(design).content().contains("[designs.designed-7]", "*Z0*Sm1");
        Invocation.of("compare --designs local,collective,designed --out", folder.resolve("c"), design)
                .succeeds();
        assertThat(rows("c")).isEqualTo(rows("d"));
        Invocation.of("inspect --out", folder.resolve("i"), design).succeeds();
        Invocation.of(
                        "simulate --input",
                        Files.writeString(folder.resolve("u.csv"), "0.1\n0.7\n"),
                        "--out",
                        folder.resolve("x.csv"),
                        design)
                .succeeds();
        assertThat(Files.readAllLines(folder.resolve("x.csv"))).hasSize(3);
        assertThat(folder.resolve("d/figures"))
                .isDirectoryContaining("glob:**/learning-curve.pdf")
                .isDirectoryContaining("glob:**/kossakowski-designed-7.svg");
    }

    @Test
    void anInterruptedSearchResumesToTheSameBytes() throws IOException {
        Invocation.of(BRIEF + " --threads 1 --out", folder.resolve("a")).succeeds();
        Files.createDirectory(folder.resolve("b"));
        Files.copy(folder.resolve("a/run.json"), folder.resolve("b/run.json"));
        Files.write(
                folder.resolve("b/jobs.jsonl"),
                Files.readAllLines(folder.resolve("a/jobs.jsonl")).subList(0, 5));
        Invocation.of(BRIEF + " --threads 3 --out", folder.resolve("b")).succeeds();
        String jobs = Files.readString(folder.resolve("a/jobs.jsonl"));
        Invocation.of(BRIEF + " --out", folder.resolve("a")).succeeds();
        assertThat(folder.resolve("a/jobs.jsonl")).as("no job is done twice").hasContent(jobs);
        for (String name : List.of("design.toml", "scores.csv", "learning.csv")) {
            assertThat(folder.resolve("b").resolve(name))
                    .hasSameBinaryContentAs(folder.resolve("a").resolve(name));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--space lowring | did you mean \"lowering\"",
                "--space local-rates --rank 2 | has no effect in a space of rates",
                "--space operators | this space needs a list",
                "--rank 0 | --rank: rank must be between 1 and 64",
                "--free j | choose from strength, h, dt",
                "--tasks mg150 | cannot be designed for mg150",
                "--qubits 10 | qubits must be between 1 and 9"
            })
    void mistakesAreRefusedBeforeAnythingIsWritten(String options, String message) {
        Invocation.of("design " + options + " --out", folder.resolve("d")).isRefused(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void otherCommandsRefuseASearch() throws IOException {
        Invocation.of(
                        "compare --out",
                        folder.resolve("c"),
                        Files.writeString(folder.resolve("e.toml"), "[search]\nsteps = 3\n"))
                .isRefused("e.toml:1:1: search has no effect here");
    }
}
