package org.qrc4j.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.design.Designer;
import org.qrc4j.design.Search;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Setup;
import org.qrc4j.forecast.Forecaster;
import org.qrc4j.forecast.Reservoirs;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.results.ModelFile;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Graph;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.studies.Studies;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Lorenz;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

/// Times each command, and its library call, on a small input, a usual one and one ten times as large.
///
/// The reservoirs are rings of `xy` couplings from another seed than the paper's, and the series is Lorenz's:
/// nothing was tuned to these.
public final class Commands {
    private static final long ENTROPY = 99;
    private static final String RING = "[reservoir]\nhamiltonian = 'xy'\ngraph = 'ring'\n";
    private static final Reservoir RESERVOIR = Reservoir.STANDARD.withHamiltonian(
            new Hamiltonian.Preset(Hamiltonian.Interaction.XY, 0.5, Couplings.random(Graph.Shape.RING, 1)));
    private static final Setup SETUP =
            Setup.STANDARD.withReservoir(RESERVOIR).withDesigns(Design.of(Family.LOCAL), Design.of(Family.EXCHANGE));

    /// One input, for the command and for the library.
    private record Case(String name, String size, List<Object> arguments, Runnable library) {}

    private final Path folder;
    private final List<Case> cases = new ArrayList<>();

    private Commands(Path folder) {
        this.folder = folder;
    }

    /// Takes the launcher's path, and a pattern for the names of the cases.
    public static void main(String[] arguments) throws IOException, InterruptedException {
        var commands = new Commands(Files.createDirectories(Path.of(
                "benchmarks", "target", "commands-" + ProcessHandle.current().pid())));
        commands.plan();
        System.out.println("| Command | Size | Seconds | MB | Library, seconds |\n| --- | --- | ---: | ---: | ---: |");
        for (Case c : commands.cases) {
            if (arguments.length < 2
                    || Pattern.compile(arguments[1]).matcher(c.name).find()) {
                commands.measure(arguments[0], c);
            }
        }
    }

    private void plan() throws IOException {
        for (int inputs : new int[] {100, 10_000, 100_000}) {
            int qubits = inputs == 100 ? 3 : 5;
            Matrix u = Matrix.ofColumn(Rng.of(ENTROPY).uniforms(inputs));
            Model model = RESERVOIR.withQubits(qubits).model(Design.of(Family.LOCAL), seeds(1).getFirst());
            add(
                    "simulate",
                    qubits + " qubits, " + inputs + " inputs",
                    () -> {
                        try (var run = new Run(Machine.of(model, State.ground(qubits), Measurement.EXACT))) {
                            run.run(u);
                        }
                    },
                    file(RING),
                    "--qubits",
                    qubits,
                    "--input",
                    table(u),
                    "--force",
                    "--out",
                    folder.resolve("x.csv"));
        }
        for (int reservoirs : new int[] {2, 20, 200}) {
            add(
                    "compare",
                    reservoirs + " reservoirs",
                    () -> Experiment.of(SETUP).withSeeds(seeds(reservoirs)).run(),
                    file(RING + "[designs.local]\n[designs.exchange]\n"),
                    "--reservoirs",
                    reservoirs);
        }
        for (int rows : new int[] {10_000, 100_000}) {
            Setup setup = SETUP.withProtocol(Protocol.SELECTED.withSplit(rows / 2, rows / 4, rows / 4))
                    .withMeasurement(new Measurement.Grouped(10_000));
            add(
                    "compare",
                    rows + " rows, with shots",
                    () -> Experiment.of(setup).withSeeds(seeds(1)).run(),
                    file(RING
                            + "[designs.local]\n[designs.exchange]\n[measurement]\nkind = 'grouped'\nshots = 10000\n[protocol]\nridge = 'selected'\n"
                            + "train = %d\nvalidation = %d\ntest = %d\n".formatted(rows / 2, rows / 4, rows / 4)),
                    "--reservoirs",
                    1);
        }
        for (int conditions : new int[] {1, 4, 40}) {
            List<Double> dts = IntStream.range(0, conditions)
                    .mapToObj(k -> 0.4 + 0.2 * k / conditions)
                    .toList();
            Experiment sweep = Experiment.of(SETUP)
                    .withSeeds(seeds(1))
                    .sweep("dt", dts, (s, dt) -> s.withReservoir(s.reservoir().withDt(dt)));
            add(
                    "inspect",
                    2 * conditions + " designs",
                    () -> sweep.inspect(Runner.local()),
                    file(RING + "[designs.local]\n[designs.exchange]\n[sweep]\ndt = " + dts + "\n"));
        }
        for (int reservoirs : new int[] {1, 10}) {
            Setup setup = SETUP.withReservoir(RESERVOIR.withQubits(4)).withTasks(Memory.STM);
            add(
                    "design",
                    "4 qubits, " + reservoirs + (reservoirs == 1 ? " reservoir" : " reservoirs"),
                    () -> new Designer(setup, Search.STANDARD, seeds(reservoirs)).run(),
                    file(RING + "[designs.local]\n[designs.exchange]\n"),
                    "--qubits",
                    4,
                    "--reservoirs",
                    reservoirs);
        }
        planForecasts();
        add(
                "reproduce",
                "`gap-match`",
                () -> Lab.run(Studies.named("gap-match"), Runner.local().remembering(), Integer.MAX_VALUE),
                "gap-match");
    }

    private void planForecasts() throws IOException {
        Matrix x = Lorenz.orbit(Rng.of(ENTROPY), 110_000).columns(0);
        Forecaster forecaster =
                Forecaster.STANDARD.withReservoirs(Reservoirs.STANDARD.withReservoir(RESERVOIR, seeds(1).getFirst()));
        Path saved = folder.resolve("saved");
        for (int rows : new int[] {100, 1000, 10_000}) {
            add(
                    "forecast, predict",
                    rows + " rows",
                    () -> forecaster.fit(Series.of(x.rows(0, rows).column(0))),
                    table(x.rows(0, rows)),
                    file(RING),
                    "--out",
                    rows == 1000 ? saved : folder.resolve("f" + rows));
        }
        for (int rows : new int[] {10, 10_000, 100_000}) {
            Matrix more = x.rows(1000, 1000 + rows);
            add(
                    "predict",
                    rows + " rows",
                    () -> ModelFile.read(saved)
                            .model()
                            .after(Series.of(more.column(0)))
                            .predict(),
                    saved,
                    table(more));
        }
    }

    private static List<Long> seeds(int count) {
        return Experiment.seeds(ENTROPY, count);
    }

    /// A name's first word is the command, and any others are those that need its results.
    private void add(String name, String size, Runnable library, Object... arguments) {
        String command = name.replaceFirst(",.*", "");
        List<Object> all = new ArrayList<>(List.of(command));
        all.addAll(List.of(arguments));
        if (!all.contains("--out")) {
            all.addAll(List.of("--out", folder.resolve("out" + cases.size())));
        }
        if (!command.equals("predict") && !command.equals("reproduce")) {
            all.addAll(List.of("--seed", ENTROPY));
        }
        cases.add(new Case(name, size, all, library));
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "e", ".toml"), text);
    }

    private Path table(Matrix column) throws IOException {
        return Files.write(
                Files.createTempFile(folder, "u", ".csv"),
                Arrays.stream(column.column(0)).mapToObj(Double::toString).toList());
    }

    private void measure(String launcher, Case c) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(launcher), c.arguments.stream().map(String::valueOf))
                                .toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        long kilobytes = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            kilobytes = Math.max(kilobytes, peakKilobytes(process));
        }
        long between = System.nanoTime();
        if (process.exitValue() != 0) {
            throw new IllegalStateException(c.arguments + " failed: " + Files.readString(folder.resolve("log")));
        }
        c.library.run();
        System.out.printf(
                Locale.ROOT,
                "| `%s` | %s | %.1f | %d | %.2f |%n",
                c.arguments.getFirst(),
                c.size,
                (double) (between - start) / 1e9,
                kilobytes / 1000,
                (double) (System.nanoTime() - between) / 1e9);
    }

    private static long peakKilobytes(Process process) {
        try {
            Matcher peak = Pattern.compile("VmHWM:\\s*(\\d+)")
                    .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException _) {
            // It has just ended.
            return 0;
        }
    }
}
