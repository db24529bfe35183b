package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What a default gives is what a user would take it for.
class DefaultsTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path out;

    private Invocation compare(String options, String text) throws IOException {
        out = Files.createTempDirectory(folder, "r");
        return Invocation.of("compare " + options, file("e.toml", text), "--out", out);
    }

    private double[] scores(String options, String text, String metric) throws IOException {
        compare(options, text).succeeds();
        return Invocation.scores(out, metric);
    }

    @Test
    void moreNoisyFeaturesDoNotCostMemory() throws IOException {
        String text =
                "[protocol]\ntrain = 200\n[tasks.stm]\ndelays = 8\n[measurement]\nshots = 1000000\n[sweep]\nvirtual_nodes = [1, 11]";
        double[] stm = scores("--qubits 3 --designs collective --tasks stm --reservoirs 1", text, "stm");
        assertThat(stm[1]).isGreaterThan(stm[0]);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "stm    | [reservoir]\\nvirtual_nodes = 16 | 1e-8",
                "stm    | [reservoir]\\nvirtual_nodes = 17 | \"selected\"",
                "stm    | [measurement]\\nshots = 1000     | \"selected\"",
                "stm    | [measurement]\\ng = 0.3          | 1e-8",
                "parity | [reservoir]\\nobservables = ['X0', 'Y0', 'Z0', 'X1', 'Y1', 'Z1', 'X0*X1', 'Y0*Y1', 'Z0*Z1', 'X0*Y1', 'Y0*X1'] | 1e-8",
                "parity | [reservoir]\\nvirtual_nodes = 20 | \"selected\"",
                "mg20   | [measurement]\\nshots = 1000     | \"selected\""
            })
    void theRidgeIsThePapersOnlyWhereThatIsSafe(String task, String table, String ridge) throws IOException {
        String options = "--qubits 2 --designs local --reservoirs 1 --washout 50 --tasks " + task;
        String text = table.replace("\\n", "\n");
        assertThat(scores(options, text, task))
                .hasSize(1)
                .isEqualTo(scores(options, text + "\n[protocol]\nridge = " + ridge, task));
    }

    @Test
    void theTableShowsTheWholeMemory() throws IOException {
        Invocation run = compare(
                        "--qubits 3 --tasks stm --reservoirs 1",
                        "[designs.collective]\nstrength = 8\n[sweep]\n'tasks.stm.delays' = [3, 120]")
                .succeeds();
        double whole = Invocation.scores(out, "stm-thresholded")[1];
        assertThat(Invocation.scores(out, "stm-total")).containsExactly(new double[] {whole, whole}, within(1e-6));
        assertThat(run.out()).contains("stm-total", String.format(Locale.ROOT, "%.3f", whole));
        assertThat(out.resolve("report.html")).content().contains("stm-total");
    }

    @Test
    void aFamilyTakesAProfileAndNoRates() throws IOException {
        String options = "--qubits 2 --tasks stm --reservoirs 1";
        compare(options, "[designs.local]\nrates = [0.01, 0.03]")
                .isRefused("e.toml:2:1: rates cannot go with a family");
        assertThat(compare(options, "[designs.local]\n[sweep]\nrates = [0.1, 1]")
                        .err())
                .contains("profile", "jumps");
        compare(options, "[designs.local]\n[sweep]\nprofile = [0.1, 1]").isRefused("one number has no effect");
        double[] stm = scores(
                options,
                "[designs.local]\nprofile = [0.01, 0.03]\n[designs.same]\njumps = ['Sm0', 'Sm1']\nrates = [0.5, 1.5]",
                "stm");
        assertThat(stm[0]).isCloseTo(stm[1], within(1e-8));
    }

    @Test
    void onlyThePapersNarmaStartsItsTargetInsideTheTrainingRows() throws IOException {
        double[] twenty = scores(
                "--qubits 3 --designs local --reservoirs 1 --tasks narma10,narma20",
                "[sweep]\ntargets = ['cut', 'full']",
                "narma20");
        assertThat(twenty[0]).isEqualTo(twenty[1]);
        assertThat(Invocation.scores(out, "narma10")).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void ipcHasEnoughRowsAndShowsItsBound() throws IOException {
        String options = "--qubits 3 --designs local --reservoirs 1 --tasks ipc";
        double limit = scores(options, "[protocol]\ntrain = 60000\ntest = 40000", "ipc")[0];
        assertThat(compare(options, "").succeeds().out()).contains("The bound on ipc is 18");
        assertThat(Invocation.scores(out, "ipc")[0]).isCloseTo(limit, withinPercentage(1.5));
        assertThat(compare(options, "[protocol]\ntrain = 600").succeeds().out()).contains(" 600 training rows");
    }

    @Test
    void aDifferenceBelowTheAccuracyIsATieForAnyNumberOfReservoirs() throws IOException {
        for (int reservoirs : new int[] {32, 33}) {
            String text = "[designs.local]\n[designs.twin]\nfamily = 'local'\nstrength = 1.000000002";
            assertThat(compare("--qubits 2 --tasks stm --reservoirs " + reservoirs, text)
                            .succeeds()
                            .out())
                    .containsPattern("0/" + reservoirs + " +1.000");
        }
    }

    @Test
    void theHeaderSaysWhatWasAssumed() throws IOException {
        String fixed = """
                [reservoir]
                qubits = 2
                hamiltonian = "X0*X1 + Z0"
                drives = ["X0"]
                [designs.local]
                [designs.weak]
                jumps = ["0.5*Sm0", "0.5*Sm1"]
                [measurement]
                kind = "grouped"
                shots = 100
                """;
        assertThat(compare("--reservoirs 3 --tasks stm", fixed).succeeds().out())
                .contains(
                        "on 1 reservoir of 2 qubits, with 3 draws of the inputs",
                        "grouped, 100 shots per setting in 3 settings",
                        "1.000 for local; 0.2500 for weak",
                        "the draw of the shot noise and the inputs",
                        "the ridge chosen on the last 150");
        assertThat(compare("--qubits 2 --reservoirs 3 --tasks stm --designs local", "")
                        .succeeds()
                        .out())
                .contains(
                        "on 3 reservoirs",
                        "no shot noise",
                        "1.000 for every design",
                        "the draw of the couplings and the inputs",
                        "ridge 1e-8");
    }

    @ParameterizedTest
    @CsvSource({
        "simulate --washout 200",
        "simulate --tasks stm",
        "simulate --reservoirs=3",
        "'simulate --seeds 1,2'",
        "inspect --washout 200",
        "inspect --tasks stm",
        "inspect --reservoirs 3",
        "'inspect --seeds 1,2'",
        "'forecast U --seeds 1,2'",
        "forecast U --sheet a",
        "predict U U --spark local",
        "compare --spark local --threads 2",
        "reproduce"
    })
    void anOptionWithoutEffectIsRefused(String command) throws IOException {
        String inputs = file("u.csv", "0.5\n0.2\n").toString();
        String words = command.replace("U", inputs) + (command.startsWith("simulate") ? " --input " + inputs : "");
        Invocation.of(words + " --out", folder.resolve("x.csv")).isRefused("no effect");
        assertThat(folder.resolve("x.csv")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[tasks.parity]\\ndelays = 3                  | not among the tasks",
                "[designs.none]\\nstrength = 2                | no effect",
                "[select]\\nreservoirs = 4                    | no effect",
                "[match]\\nby = \"budget\"\\nrange = [1, 2]    | no effect"
            })
    void aKeyWithoutEffectIsRefused(String text, String message) throws IOException {
        compare("--qubits 2 --reservoirs 1", text.replace("\\n", "\n")).isRefused(message);
    }

    @Test
    @EnabledIfSystemProperty(named = "qrc.all", matches = "true", disabledReason = "only scripts/test --all runs it")
    void reproduceTellsTheAuthorsNumbersFromOurChecks() throws IOException {
        assertThat(Invocation.of("reproduce gap-match --out", folder).succeeds().out())
                .contains("our own check", "3 are the authors' and 1 are checks of our own");
        assertThat(Files.readAllLines(folder.resolve("summary.csv")))
                .last()
                .asString()
                .matches("gap-match,\"[^\"]*\",,[^,]*,1,ours,at most 0.01");
    }
}
