package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareTest {
    private static final String SMALL = "compare --qubits 3 --reservoirs 3 --designs local,collective,none";

    @TempDir
    Path folder;

    @Test
    void theFolderHoldsEveryResultAndNeedsNoNetwork() throws IOException {
        Invocation run = Invocation.of(SMALL + " --tasks stm,narma10,parity,mg150,ipc,lorenz --out", folder)
                .succeeds();
        assertThat(run.out()).contains("gain over local", "does not forget", "mg150 share clipped");
        assertThat(Files.readAllLines(folder.resolve("scores.csv")).getFirst())
                .isEqualTo("study,condition,design,qubits,seed,metric,value");
        assertThat(Invocation.scores(folder, "forgets")).containsExactly(1, 1, 1, 1, 1, 1, 0, 0, 0);
        assertThat(Files.readAllLines(folder.resolve("summary.csv"))).hasSize(1 + 3 * 6);
        assertThat(folder.resolve("run.json")).content().contains("\"format\" : 2", "\"dt\" : 0.5", "518677875");
        assertThat(folder.resolve("report.html"))
                .content(StandardCharsets.UTF_8)
                .contains("<svg")
                .doesNotContain("<script", "src=", "href=\"http");
        for (String figure : List.of("stm-scores", "stm-effects", "stm-by-delay", "ipc-by-degree", "mg150-scores")) {
            assertThat(folder.resolve("figures/" + figure + ".svg")).isNotEmptyFile();
            assertThat(Files.readAllBytes(folder.resolve("figures/" + figure + ".pdf")))
                    .startsWith('%', 'P', 'D', 'F');
        }
    }

    @Test
    void resultsHaveTheSameBytesAtAnyThreadCount() {
        Invocation.of(SMALL + " --threads 1 --out", folder.resolve("a")).succeeds();
        Invocation.of(SMALL + " --threads 5 --out", folder.resolve("b")).succeeds();
        for (String file : List.of("scores.csv", "summary.csv", "run.json", "report.html", "figures/stm-scores.svg")) {
            assertThat(folder.resolve("b").resolve(file))
                    .hasSameBinaryContentAs(folder.resolve("a").resolve(file));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--qbits 3 | Unknown option",
                "--qubits three | --qubits: qubits must be a whole number",
                "--qubits 0 | --qubits: qubits must be between 1 and 20",
                "--qubits 20 | GB of memory",
                "--qubits 1 | pair-loss acts on coupled pairs",
                "--designs colective | did you mean \"collective\"?",
                "--designs local,LOCAL | given twice",
                "--tasks memory | choose from stm",
                "--tasks narma30 | diverge",
                "--washout -1 | --washout: washout must be between 0",
                "--washout soon | \"auto\" or a number",
                "--reservoirs 0 | --reservoirs: reservoirs must be between 1",
                "--reservoirs 900000 | at most 1000000",
                "--seeds 1,2,1 | given twice",
                "--seeds 1,2 --reservoirs 3 | cannot go with seeds",
                "--seed -4 | --seed: a seed must be",
                "--threads 0 | --threads must be",
                "absent.toml | absent.toml: cannot read this file"
            })
    void aWrongOptionIsExplainedAndWritesNothing(String options, String message) {
        Invocation.of("compare " + options + " --out", folder.resolve("r")).isRefused(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFolderBelongsToItsSettings() throws IOException {
        Invocation.of(SMALL + " --out", folder).succeeds();
        byte[] scores = Files.readAllBytes(folder.resolve("scores.csv"));
        Invocation.of(SMALL + " --washout 100 --out", folder).isRefused("washout is \"auto\" there and 100 here");
        Invocation.of("compare --qubits 3 --reservoirs 3 --designs collective,local,none --out", folder)
                .isRefused("other settings");
        assertThat(Invocation.of(SMALL + " --threads 1 --out", folder)
                        .succeeds()
                        .err())
                .contains("9 jobs are done");
        assertThat(folder.resolve("scores.csv")).hasBinaryContent(scores);

        Files.writeString(
                folder.resolve("run.json"),
                Files.readString(folder.resolve("run.json")).replace("\"format\" : 2", "\"format\" : 3"));
        Invocation.of(SMALL + " --out", folder).isRefused("a newer qrc");
    }

    @Test
    void otherFilesAreNeverOverwritten() throws IOException {
        Path mine = Files.writeString(folder.resolve("scores.csv"), "mine");
        Invocation.of(SMALL + " --out", folder).isRefused("holds other files");
        Invocation.of(SMALL + " --out", mine).isRefused("is in the way");
        assertThat(mine).hasContent("mine");
    }

    @Test
    void aKilledRunResumesToTheSameBytes() throws Exception {
        String command = "compare --qubits 4 --reservoirs 12 --washout 200 --threads 1 --out";
        Path killed = folder.resolve("killed");
        Path journal = killed.resolve("jobs.jsonl");
        Process process = Invocation.process("512m", command, killed).start();
        while (process.isAlive() && !(Files.exists(journal) && Files.size(journal) > 5000)) {
            Thread.sleep(5);
        }
        process.destroyForcibly().waitFor();
        assertThat(killed.resolve("scores.csv")).doesNotExist();
        // A full disk would leave half a line.
        Files.writeString(
                journal,
                "{\"key\":\"scoring//local/518677875\",\"scores\":[[\"\",\"local\",4,5186",
                StandardOpenOption.APPEND);

        assertThat(Invocation.of(command, killed).succeeds().err()).contains("Resuming");
        Invocation.of(command, folder.resolve("whole")).succeeds();
        assertThat(killed.resolve("scores.csv")).hasSameBinaryContentAs(folder.resolve("whole/scores.csv"));
        assertThat(Invocation.of(command, killed).succeeds().err()).contains("84 jobs are done");
    }

    @Test
    void namesStayText() throws IOException {
        Path file = Files.writeString(folder.resolve("e.toml"), """
                [reservoir]
                qubits = 2
                [designs."<b>x</b>"]
                family = "local"
                [designs."=1+1"]
                family = "gain-loss"
                [designs.'id="abcdefg" {.2f} %s & $1 \\(a\\)']
                family = "unequal"
                """);
        for (String command : List.of("compare", "inspect")) {
            Path out = folder.resolve(command);
            Invocation.of(command + " --seeds 1" + (command.equals("compare") ? ",2" : ""), file, "--out", out)
                    .succeeds();
            assertThat(out.resolve("report.html"))
                    .content(StandardCharsets.UTF_8)
                    .contains("&lt;b&gt;x&lt;/b&gt;")
                    .doesNotContain("<b>");
            for (String table : List.of("scores.csv", "summary.csv")) {
                assertThat(out.resolve(table)).content().contains(",'=1+1,").doesNotContain(",=1+1");
            }
        }
        assertThat(folder.resolve("compare/figures/stm-by-delay.svg"))
                .content(StandardCharsets.UTF_8)
                .contains("&lt;b&gt;x&lt;/b&gt;", "abcdefg", "{.2f}");
    }

    @Test
    void inspectReportsTheGapAndSeveralSteadyStates() throws IOException {
        Path file = Files.writeString(
                folder.resolve("e.toml"),
                "[reservoir]\nqubits = 3\ncouplings = [0.8, -0.5, 0.3]\n[sweep]\nscale = [1, 0]");
        Invocation run = Invocation.of("inspect --designs local,collective,none", file, "--out", folder.resolve("r"))
                .succeeds();

        assertThat(Arrays.copyOf(Invocation.scores(folder.resolve("r"), "gap"), 3))
                .containsExactly(new double[] {0.577669, 0.405438, 0}, within(1e-6));
        assertThat(run.out()).contains("several: 5 zero modes", "does not forget");
    }

    @Test
    void theWholeTableAgreesWithTheAuthors() throws Exception {
        Path checker = Path.of("../../shared/tools/check-published");
        assumeTrue(Files.exists(checker), "skipped: the authors' per-seed results are not beside this checkout");
        assertThat(Invocation.of("compare --washout 200 --out", folder)
                        .succeeds()
                        .out())
                .contains("12.206", "8.634", "+3.572  [3.365, 3.779]", "32/32");
        Process check = new ProcessBuilder(
                        "python3",
                        checker.toString(),
                        "--partial",
                        folder.resolve("scores.csv").toString())
                .start();
        assertThat(check.inputReader(StandardCharsets.UTF_8).lines())
                .anyMatch(line -> line.startsWith("task-map: 448 compared, 0 off"));
    }

    @Test
    @EnabledIfSystemProperty(named = "qrc.all", matches = "true", disabledReason = "only scripts/test --all runs it")
    void reproduceListsRunsAndJudges() throws IOException {
        assertThat(Invocation.of("reproduce").succeeds().out()).contains("finite-size", "Does the ranking hold");
        Invocation.of("reproduce taskmap --out", folder).isRefused("did you mean \"task-map\"?");
        assertThat(Invocation.of("reproduce activity-match --out", folder)
                        .succeeds()
                        .out())
                .contains("3.306 [1.393, 5.220], 8 wins")
                .doesNotContain("FAIL");

        // The same folder resumes, so a spoiled score must show as a failing claim.
        Path journal = folder.resolve("jobs.jsonl");
        Files.writeString(journal, Files.readString(journal).replace("\"stm\",11.", "\"stm\",12."));
        Invocation spoiled = Invocation.of("reproduce activity-match --out", folder);
        assertThat(spoiled.out()).contains("FAILS");
        assertThat(spoiled.status()).isEqualTo(1);
    }

    @Test
    void aJobWithAnInfiniteScoreIsNotRunAgain(@TempDir Path own) throws IOException {
        Path file = Files.writeString(own.resolve("e.toml"), "[protocol]\nridge = [inf]\n");
        String command = "compare --qubits 2 --designs local --reservoirs 2 --washout 10 --out";
        Invocation.of(command, own.resolve("r"), file).succeeds();
        assertThat(Invocation.of(command, own.resolve("r"), file).succeeds().err())
                .contains("2 jobs are done");
        assertThat(Invocation.scores(own.resolve("r"), "stm-ridge")).containsOnly(Double.POSITIVE_INFINITY);
    }
}
