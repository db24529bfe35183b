package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.design.CouplingSpace;
import org.qrc4j.design.Designed;
import org.qrc4j.design.Designer;
import org.qrc4j.design.Search;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Summary;
import org.qrc4j.forecast.Forecast;
import org.qrc4j.forecast.ForecastModel;
import org.qrc4j.forecast.Forecaster;
import org.qrc4j.forecast.Predictor;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Scope;
import org.qrc4j.random.Rng;
import org.qrc4j.report.Report;
import org.qrc4j.step.Operation;
import org.qrc4j.task.DataTask;
import org.qrc4j.task.Dataset;
import org.qrc4j.task.MackeyGlass;
import org.qrc4j.task.Memory;
import org.qrc4j.workflow.Workflow;
import picocli.CommandLine;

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
        List<Path> files = new ArrayList<>();
        for (String page : List.of("experiment-file", "steps")) {
            files.add(Files.writeString(
                    folder.resolve(page + ".toml"),
                    blocks("docs/" + page + ".md", "toml").getFirst()));
        }
        try (Stream<Path> examples = Files.list(ROOT.resolve("examples")).filter(Files::isRegularFile)) {
            examples.forEach(files::add);
        }
        assertThat(files)
                .hasSizeGreaterThan(1)
                .allSatisfy(file -> assertThat(new ExperimentFile(
                                        file,
                                        Map.of(),
                                        file.getFileName().toString().startsWith("design")
                                                ? Purpose.DESIGN
                                                : Purpose.COMPARE)
                                .settings())
                        .containsKey("designs"));
    }

    /// Each block that opens with a file's name is saved, and each line of a shell block is run.
    @Test
    void theTutorialRuns(@TempDir Path folder) throws IOException {
        for (String block : blocks("docs/tutorial.md", "(?:toml|csv)")) {
            Files.writeString(folder.resolve(block.substring(2, block.indexOf('\n'))), block);
        }
        List<String> lines =
                blocks("docs/tutorial.md", "sh").stream().flatMap(String::lines).toList();
        assertThat(lines).hasSizeGreaterThan(5);
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            String[] arguments = IntStream.range(1, words.length)
                    .mapToObj(k -> words[k].contains(".") || words[k - 1].equals("--out")
                            ? folder.resolve(words[k]).toString()
                            : words[k])
                    .toArray(String[]::new);
            assertThat(output(arguments)).as(line).doesNotContain("does not forget");
        }
        assertThat(folder.resolve("continued/predictions.csv")).content().hasLineCount(21);
    }

    private static String output(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        assertThat(Qrc.run(new PrintWriter(out), new PrintWriter(err), arguments))
                .as(err::toString)
                .isZero();
        return out.toString();
    }

    @Test
    void theCommandsPageIsTheHelp() throws IOException {
        var page = new StringBuilder("""
                # Commands

                This page is generated from `--help`. Results go to stdout and files, and progress to stderr. The exit status is 0
                when done, 2 when the input is wrong, and 1 for anything else, such as a claim of the paper that fails.

                ```text
                %s```
                """.formatted(output("--help")));
        for (String name : new CommandLine(Qrc.class).getSubcommands().keySet()) {
            page.append("\n## qrc %s\n\n```text\n%s```\n".formatted(name, output(name, "--help")));
        }
        Path file = ROOT.resolve("docs/commands.md");
        if (Boolean.getBoolean("qrc.rewrite")) {
            Files.writeString(file, page);
        }
        assertThat(file).as("docs/architecture.md says how to write it again").hasContent(page.toString());
        assertThat(output("completion")).contains("_picocli_qrc_forecast", "--horizon");
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        try (Stream<Path> pages = Files.list(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(pages, Stream.of(ROOT.resolve("README.md")))
                    .filter(p -> p.toString().endsWith(".md"))
                    .toList()) {
                assertThat(Pattern.compile("]\\(([^)#]+)")
                                .matcher(Files.readString(page))
                                .results())
                        .allSatisfy(link ->
                                assertThat(page.resolveSibling(link.group(1))).exists());
            }
        }
    }

    @Test
    void designACoupling() {
        Setup setup = Setup.STANDARD
                .withReservoir(Reservoir.STANDARD.withQubits(3))
                .withDesigns(Design.of(Family.COLLECTIVE))
                .withTasks(Memory.STM);
        Search search =
                Search.STANDARD.withSpace(CouplingSpace.LOWERING.withRank(1)).withSteps(16);
        Designed designed = new Designer(setup, search, Experiment.seeds(2024, 2)).run();
        Design best = designed.designs().getFirst();
        assertThat(best.name()).isEqualTo("designed-518677875");
        assertThat(designed.gains().getFirst().effect().estimate().mean()).isPositive();
    }

    @Test
    void forecastASeries() {
        double[] values = MackeyGlass.series(Rng.of(1), 300);
        Forecast forecast = Forecaster.STANDARD.withHorizon(5).fit(Series.of(values));
        List<ForecastModel.Point> ahead = forecast.model().predict();
        double next;
        try (Predictor predictor = forecast.model().predictor()) {
            next = predictor.step(ahead.getFirst().value());
        }
        assertThat(next).isCloseTo(MackeyGlass.series(Rng.of(1), 302)[301], within(0.01));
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
    void runAStepOfYourOwn() {
        Reservoir reservoir = Reservoir.STANDARD
                .withQubits(2)
                .withCopies(3)
                .withStep(List.of(
                        Operation.reset(Formula.parse("s"), 0),
                        Operation.gate("ry", List.of(Formula.parse("0.3*f0")), 1),
                        Operation.evolve(Formula.of(0.5), 2)));
        Machine machine = Machine.of(reservoir, Design.of(Family.LOCAL), 7, new Measurement.Grouped(1000));
        Matrix features;
        try (var run = new Run(machine)) {
            features = run.run(Matrix.ofColumn(0.1, 0.9, 0.4));
        }
        assertThat(features.rows()).isEqualTo(3);
        assertThat(features.columns()).as("copies, readings and observables").isEqualTo(3 * 2 * 9);
    }

    @Test
    void runAnExperimentFile(@TempDir Path folder) {
        Path toml = ROOT.resolve("examples/circuit.toml");
        var file = new ExperimentFile(toml, Map.of("reservoirs", "2"), Purpose.COMPARE);
        Report report = Workflow.compare(file).run(folder);
        String tables = report.text();
        assertThat(tables).contains("esn", "linear");
        assertThat(folder.resolve("report.html")).hasContent(report.html());
    }

    @Test
    void averageOverDisorder() {
        Matrix u = Matrix.ofColumn(Rng.of(1).uniforms(500));
        Matrix y = Matrix.of(500, 1, (k, _) -> Math.sin(3 * u.get(Math.max(0, k - 2), 0)));
        Setup setup = Setup.STANDARD
                .withDesigns(Design.of(Family.LOCAL))
                .withTasks(DataTask.of("mine", Dataset.stream(u, y)));
        Results results = Experiment.of(setup)
                .withReservoirs(4)
                .sweep("W", List.of(0.1, 30.0), (s, w) -> {
                    Operator h =
                            Scope.of(3).with("W", w).operator("sum(i, X[i]*X[i+1] + uniform(-W, W)*Z[i] + s*Y[i])");
                    return s.withReservoir(
                            s.reservoir().withQubits(3).withHamiltonian(new Hamiltonian.Expression(h, List.of())));
                })
                .run();
        assertThat(results.summaries().getFirst().estimate().mean())
                .as("the error under weak disorder")
                .isLessThan(results.summaries().getLast().estimate().mean());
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
