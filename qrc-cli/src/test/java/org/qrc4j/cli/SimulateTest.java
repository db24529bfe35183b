package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.random.Rng;

class SimulateTest {
    private static final String TWO_DRIVES =
            "[reservoir]\nqubits = 2\nhamiltonian = \"X0*X1\"\ndrives = [\"X0\", \"Z1 + Y0\"]\n";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Invocation simulate(String experiment, Path input, String out) throws IOException {
        return Invocation.of(
                "simulate --force", file("e.toml", experiment), "--input", input, "--out", folder.resolve(out));
    }

    private List<String> features(String experiment, String inputs) throws IOException {
        simulate(experiment, file("in.csv", inputs), "out.csv").succeeds();
        return Files.readAllLines(folder.resolve("out.csv"));
    }

    @Test
    void featuresComeUnderTheirNames() throws IOException {
        List<String> lines = features("[reservoir]\nqubits = 3\ncouplings = [0.8, -0.5, 0.3]", "0\n1\n0.25\n");
        assertThat(lines).hasSize(4);
        assertThat(lines.getFirst()).startsWith("X0,X1,X2,Y0,Y1,Y2,Z0,Z1,Z2,X0*X1,X0*X2,X1*X2,Y0*Y1");
        assertThat(Double.parseDouble(lines.getLast().split(",", -1)[6])).isCloseTo(0.318451112802, within(1e-11));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\r\n0.5,1\r\n0,0.25\r\n",
                "\uFEFF0.5,1\n0,0.25",
                "Run 7, exported 2026\n\nu1;u2\n0,5;1\n;\n0;0,25\n\n",
                "# inputs\n0.5\t1.0\n0\t2.5E-1\n",
                "  5e-1   1\n  0     .25\n",
                "\"u 1\",\"u 2\",\n\"0,5\",\"1\",\n\"0\",\"0,25\",\n"
            })
    void ordinarySpellingsOfInputsGiveTheSameFeatures(String text) throws IOException {
        assertThat(features(TWO_DRIVES, text)).isEqualTo(features(TWO_DRIVES, "0.5,1\n0,0.25\n"));
    }

    @Test
    void oneColumnMayHaveDecimalCommas() throws IOException {
        assertThat(features("", "u\n0,5\n1\n0,25\n")).isEqualTo(features("", "0.5\n1\n0.25\n"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0.5/7 | in.csv:2: an input must be a number from 0 to 1, but is \"7\"",
                "NaN/0.5 | in.csv:1: an input must be",
                "u/NA/0.5 | in.csv:2: an input must be",
                "0.5x/0.5 | in.csv:1: an input must be",
                "0.5/0.1/0.2 V | in.csv:3: an input must be",
                "0.5/high/0.1 | in.csv:2: \"high\" is text among the rows",
                "t,u/0,0.5/1,0.7 | in.csv:2: there are 2 columns",
                "0,1/1,0/1,1 | there are 2 columns",
                "u/approx 0.5/0.5 | in.csv:2: an input must be",
                "u/0.5/#REF!/0.5 | in.csv:3: an input must be",
                "u/0.5/\"\"/0.5 | in.csv:3: an input must be",
                "u | there is no number"
            })
    void badInputsAreNamedAndLoseNothing(String lines, String message) throws IOException {
        Path earlier = file("out.csv", "earlier");
        simulate("", file("in.csv", lines.replace('/', '\n')), "out.csv").isRefused(message);
        assertThat(earlier).hasContent("earlier");
    }

    @Test
    void theInputsAreNeverTheOutput() throws IOException {
        simulate("", file("in.csv", "0.5"), "in.csv").isRefused("its output would replace it");
        simulate("", file("in.csv", "0.5"), "out.txt").isRefused("a .csv or .npy file");
        simulate("[designs.local]\n[designs.collective]", file("in.csv", "0.5"), "out.csv")
                .isRefused("pick one of local, collective with --designs");
    }

    /// Loss alone keeps Z0 in [0, 1], so the written file can serve as inputs.
    @Test
    void npyFilesRoundTrip() throws IOException {
        String experiment = "[reservoir]\nqubits = 1\nobservables = [\"Z0\"]";
        List<String> once = features(experiment, "0.1\n0.9\n0.4\n");
        simulate(experiment, folder.resolve("in.csv"), "z.npy").succeeds();
        simulate(experiment, folder.resolve("z.npy"), "twice.csv").succeeds();
        assertThat(Files.readAllLines(folder.resolve("twice.csv")))
                .isEqualTo(features(experiment, String.join("\n", once)));
    }

    /// The 4.5 million features alone would fill the heap.
    @Test
    @EnabledIfSystemProperty(named = "qrc.all", matches = "true", disabledReason = "only scripts/test --all runs it")
    void aLongRunFitsInASmallHeap() throws Exception {
        Path input = Files.write(
                folder.resolve("in.csv"),
                Arrays.stream(Rng.of(1).uniforms(100_000))
                        .mapToObj(Double::toString)
                        .toList());
        Path out = folder.resolve("out.npy");
        assertThat(Invocation.process("32m", "simulate --input", input, "--out", out)
                        .start()
                        .waitFor())
                .isZero();
        assertThat(out).hasSize(128 + 8L * 45 * 100_000);
    }
}
