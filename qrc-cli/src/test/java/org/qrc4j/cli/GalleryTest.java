package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;

/// Every file of the gallery, at a small size. `benchmarks/peer/gallery.py` holds their features against NumPy.
class GalleryTest {
    private static final Path GALLERY = Path.of("../examples/gallery").toAbsolutePath();

    @TempDir
    Path folder;

    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(GALLERY)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".toml"))
                    .sorted()
                    .toList();
        }
    }

    /// With another sweep, if one is given.
    private Path copy(String name, String sweep) throws IOException {
        String text = Files.readString(GALLERY.resolve(name))
                .replaceAll("\"(\\w+\\.(csv|npy))\"", "'" + Matcher.quoteReplacement(GALLERY.toString()) + "/$1'");
        return Files.writeString(
                folder.resolve(name), text.replaceFirst("(?s)\\[sweep].*", "") + "\n[sweep]\n" + sweep);
    }

    private double[] scores(String name, String sweep, String metric) throws IOException {
        Invocation.of("compare --reservoirs 1", copy(name, sweep), "--out", folder.resolve("r"))
                .succeeds();
        return Invocation.scores(folder.resolve("r"), metric);
    }

    @ParameterizedTest
    @MethodSource("names")
    void eachFileRunsAndIsOnThePage(String name) throws IOException {
        assertThat(Path.of("../docs/gallery.md")).content().contains("../examples/gallery/" + name);
        new ExperimentFile(GALLERY.resolve(name), Map.of(), Purpose.COMPARE);
        var small = new ExperimentFile(
                copy(name, name.startsWith("rydberg") ? "qubits = [3]" : ""),
                Map.of("reservoirs", "1"),
                Purpose.COMPARE);
        assertThat(small.experiment().run().summaries())
                .isNotEmpty()
                .allMatch(summary -> summary.estimate().mean() > 0);
    }

    @Test
    void memoryGrowsWithCopies() throws IOException {
        double[] stm = scores("copies.toml", "copies = [1, 4]", "stm");
        assertThat(stm[1]).isGreaterThan(1.5 * stm[0]);
    }

    @ParameterizedTest
    @CsvSource({"nisqrc.toml, reset", "natural-noise.toml, damping_share"})
    void aUnitalStepHasNoMemory(String name, String parameter) throws IOException {
        double[] stm = scores(name, parameter + " = [0, 1]", "stm");
        assertThat(stm[0]).isZero();
        assertThat(stm[1]).isGreaterThan(0.5);
    }

    @Test
    void aMapOfDisorderIsAShortFileAndOneFigure() throws IOException {
        assertThat(Files.readAllLines(GALLERY.resolve("disorder.toml"))).hasSizeLessThan(20);
        double[] stm = scores("disorder.toml", "W = [0.1, 100]\nh = [0.5, 1]", "stm");
        assertThat(stm[3]).as("strong disorder").isLessThan(stm[1] / 2);
        assertThat(folder.resolve("r/figures").toFile().list())
                .containsExactlyInAnyOrder("stm-sweep.svg", "stm-sweep.pdf", "stm-sweep.csv");
        assertThat(Files.readAllLines(folder.resolve("r/figures/stm-sweep.csv")))
                .hasSize(5)
                .contains("series,W,h,Memory capacity", "none,100,1," + stm[3]);
    }

    /// The first test window of the Santa Fe laser, and Z0 to Z4 at t = 0.5 as the authors' notebook prints them from
    /// Bloqade.
    @Test
    void theRydbergChainGivesBloqadesFeatures() {
        Setup setup =
                new ExperimentFile(GALLERY.resolve("rydberg.toml"), Map.of(), Purpose.SIMULATE).single("simulate");
        Reservoir first = setup.reservoir().withDt(0.5).withVirtualNodes(1);
        double[] window = DoubleStream.of(162, 77, 29, 17, 16, 27, 75, 163, 118, 42)
                .map(first.inputRange()::toUnit)
                .toArray();
        try (var run = new Run(Machine.of(first, Design.NONE, 0, Measurement.EXACT))) {
            assertThat(Arrays.copyOf(run.step(window), 5))
                    .containsExactly(new double[] {-0.77139, -0.0698057, 0.113474, 0.144195, 0.148107}, within(2e-6));
        }
    }
}
