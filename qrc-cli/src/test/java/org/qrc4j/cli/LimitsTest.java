package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Inside the limits a job runs or says what it needs, and outside them it is refused before a folder is made.
class LimitsTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[reservoir]\\nqubits = 2\\n[sweep]\\ndt = [0.5, 2e7]                    | at most 1e7",
                "[reservoir]\\nqubits = 11\\n[match]\\nby = \"gap\"                       | between 1 and 10",
                "[reservoir]\\nqubits = 2\\ndt = 5e-324                                  | between 1e-100 and 1e100",
                "[reservoir]\\nqubits = 2\\n[designs.local]\\n[designs.none]\\n[match]\\nby = \"budget\" | cannot match",
                "[reservoir]\\nqubits = 2\\n[sweep]\\n\"tasks.narma10.scale\" = [0.2, 2]    | diverges",
                "[reservoir]\\nqubits = 13\\n[designs.m]\\njumps = [\"X0*X1*X2*X3*X4*X5*X6*X7*X8*X9*X10*X11*X12\"] | too dense",
                "[protocol]\\ntasks = [\"ipc\"]\\ntest = 500000\\n[tasks.ipc]\\nwindows = [100, 60, 25] | at most 2e9"
            })
    void whatCannotRunIsRefusedBeforeAFolderIsMade(String text, String message) throws IOException {
        Invocation.of("compare --reservoirs 1", file("e.toml", text.replace("\\n", "\n")), "--out", folder.resolve("r"))
                .isRefused(message);
        assertThat(folder.resolve("r")).doesNotExist();
    }

    @Test
    void aMistakeThatOnlySimulatingShowsLeavesTheFolderToTheMendedFile() throws IOException {
        String text = "[reservoir]\nqubits = 2\n[designs.local]\n[match]\nby = 'gap'\n[sweep]\ntarget = [0.1, %s]";
        String command = "compare --tasks stm --reservoirs 1 --threads 1 --out";
        Path out = folder.resolve("r");
        Invocation.of(command, out, file("e.toml", text.formatted(1e6))).isRefused("no multiplier");
        assertThat(Invocation.of(command, out, file("e.toml", text.formatted(0.2)))
                        .succeeds()
                        .err())
                .contains("1 jobs are done");
        assertThat(Files.readAllLines(out.resolve("jobs.jsonl"))).hasSize(2);
        Invocation.of(command, out, file("e.toml", text.formatted(0.3))).isRefused("other settings");
    }

    /// The targets alone would take 430 MB if they were all in memory.
    @Test
    @EnabledIfSystemProperty(named = "qrc.all", matches = "true", disabledReason = "only scripts/test --all runs it")
    void manyTargetsOverManyRowsNeedLittleMemory() throws Exception {
        Path file = file("e.toml", "[protocol]\ntrain = 200000");
        Invocation.inProcess(
                        "200m",
                        "compare --qubits 2 --designs local --reservoirs 1 --tasks ipc",
                        file,
                        "--out",
                        folder.resolve("r"))
                .succeeds();
    }

    @Test
    @EnabledIfSystemProperty(named = "qrc.all", matches = "true", disabledReason = "only scripts/test --all runs it")
    void aJobThatDoesNotFitSaysWhatItNeeds() throws Exception {
        Path file = file("e.toml", "[reservoir]\nqubits = 2\nvirtual_nodes = 8\n[protocol]\ntrain = 400000");
        String command = "compare --designs local --reservoirs 2 --tasks stm --out";
        Invocation refused = Invocation.inProcess("200m", command, folder.resolve("r"), file);
        refused.isRefused("this needs about");
        assertThat(folder.resolve("r")).doesNotExist();
        double gigabytes = Double.parseDouble(refused.err().replaceFirst("(?s).*needs about (\\S+) GB.*", "$1"));
        assertThat(gigabytes).isLessThan(0.7);
        Invocation.inProcess(Math.round(1000 * gigabytes) + "m", command, folder.resolve("r"), file)
                .succeeds();
    }

    private byte[] simulate(String model, Path inputs) throws IOException {
        Path out = Files.createTempDirectory(folder, "x").resolve("x.csv");
        Invocation.of("simulate", file("m.toml", "[reservoir]\nqubits = 1\n" + model), "--input", inputs, "--out", out)
                .succeeds();
        return Files.readAllBytes(out);
    }

    private Path single(String name, float a, float b, float c, float d) throws IOException {
        return Invocation.npy(
                folder.resolve(name),
                ">f4",
                "(2, 2)",
                ByteBuffer.allocate(16).putFloat(a).putFloat(b).putFloat(c).putFloat(d));
    }

    @Test
    void matricesInSinglePrecisionAreTakenForWhatTheyMean() throws IOException {
        Path inputs = file("u.csv", "0.3\n0.9\n");
        single("h.npy", 1, 0.75f + 0x1p-24f, 0.75f - 0x1p-24f, -1);
        assertThat(simulate("hamiltonian = 'h.npy'\ndrives = ['h.npy']", inputs))
                .isEqualTo(simulate("hamiltonian = 'Z0 + 0.75*X0'\ndrives = ['Z0 + 0.75*X0']", inputs));
        // A pure state, so rounding takes its trace off 1 and an eigenvalue below 0.
        single("rho.npy", 0.1f, 0.3f, 0.3f, 0.9f);
        assertThat(simulate(
                        "initial_state = 'rho.npy'\n[designs.m]\nkossakowski = 'rho.npy'\nbasis = ['Sm0', 'Z0']",
                        inputs))
                .isNotEmpty();
        single("h.npy", 1, 0.75f, 0.74f, -1);
        Invocation.of("compare", file("e.toml", "[reservoir]\nqubits = 1\nhamiltonian = 'h.npy'\ndrives = ['X0']"))
                .isRefused("by up to 0.010; if that is rounding, save (H + H.dag())/2");
    }

    @Test
    void inputsMayHaveAnyTypeOfNumberAndLieInOneRow() throws IOException {
        byte[] expected = simulate("", file("u.csv", "1\n0\n1\n"));
        Path npy = folder.resolve("u.npy");
        short one = Float.floatToFloat16(1);
        assertThat(simulate(
                        "",
                        Invocation.npy(
                                npy,
                                ">u8",
                                "(3,)",
                                ByteBuffer.allocate(24).putLong(0, 1).putLong(16, 1))))
                .isEqualTo(expected);
        assertThat(simulate(
                        "",
                        Invocation.npy(
                                folder.resolve("v.npy"),
                                ">f2",
                                "(3,)",
                                ByteBuffer.allocate(6).putShort(0, one).putShort(4, one))))
                .isEqualTo(expected);
        assertThat(simulate(
                        "",
                        Invocation.npy(
                                folder.resolve("w.npy"),
                                ">f8",
                                "(1, 3)",
                                ByteBuffer.allocate(24).putDouble(0, 1).putDouble(16, 1))))
                .isEqualTo(expected);
    }

    @Test
    void theBarMovesWithinOneJob() throws Exception {
        ProcessBuilder builder = Invocation.process(
                "256m", "compare --qubits 8 --designs local --reservoirs 1 --tasks stm --washout 200 --out", folder);
        builder.command().add(1, "-Dqrc.terminal=true");
        Process process = builder.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
        try (var bar = new Scanner(process.getInputStream(), StandardCharsets.UTF_8)) {
            assertThat(bar.findWithinHorizon(" [1-9]\\d?% \\[[^\\]]*\\] +0/1", 0))
                    .isNotNull();
            process.destroyForcibly().waitFor();
        }
    }
}
