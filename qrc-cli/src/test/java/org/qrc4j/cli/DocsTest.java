package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.Purpose;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Summary;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Family;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;

/// The examples of the manual.
class DocsTest {
    private static final Path ROOT = Path.of("..");

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    @Test
    void everyExperimentFileIsValid(@TempDir Path folder) throws IOException {
        List<Path> files = new ArrayList<>(List.of(Files.writeString(
                folder.resolve("e.toml"),
                blocks("docs/experiment-file.md", "toml").getFirst())));
        try (Stream<Path> examples = Files.list(ROOT.resolve("examples")).filter(Files::isRegularFile)) {
            examples.forEach(files::add);
        }
        assertThat(files)
                .hasSizeGreaterThan(1)
                .allSatisfy(file -> assertThat(new ExperimentFile(file, Map.of(), Purpose.DESIGN).settings())
                        .containsKey("designs"));
    }

    @Test
    void theLibraryExamplesAreThoseBelow() throws IOException {
        String source = Files.readString(Path.of("src/test/java/org/qrc4j/cli/DocsTest.java"));
        assertThat(blocks("docs/library.md", "java"))
                .isNotEmpty()
                .allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block));
    }

    @Test
    void compareDesigns() {
        Design mine = Design.of("mine", Environment.of(List.of(Jump.parse("Sm0 + 0.5j*Sm1"), Jump.parse("Sm2"))));
        Setup setup = Setup.STANDARD
                .withReservoir(Reservoir.STANDARD.withQubits(3))
                .withDesigns(Design.of(Family.LOCAL), mine);
        Results results = Experiment.of(setup)
                .withReservoirs(4)
                .sweep(
                        "shots",
                        List.of(1_000L, 100_000L),
                        (s, shots) -> s.withMeasurement(new Measurement.Grouped(shots)))
                .run();
        List<Summary> summaries = results.summaries();
        assertThat(summaries).hasSize(2 * 2 * 2);
        assertThat(summaries.get(4).estimate().mean())
                .as("memory with more shots")
                .isGreaterThan(summaries.get(0).estimate().mean());
    }

    @Test
    void driveOneReservoir() {
        Model model = Reservoir.STANDARD.model(Design.of(Family.COLLECTIVE), 518677875);
        double[] features;
        try (var simulator = new Simulator(model)) {
            Trajectory run = simulator.start(State.ground(5));
            features = run.step(0.3);
        }
        double gap = Relaxation.gap(model, 0.5);
        assertThat(features).hasSize(45);
        assertThat(gap).isCloseTo(0.1565, within(1e-4));
    }
}
