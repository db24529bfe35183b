package org.qrc4j.design;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Change;
import org.qrc4j.experiment.Setup;
import org.qrc4j.machine.Episode;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.measurement.ShotNoise;
import org.qrc4j.model.Design;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.ExpectedScore;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;
import org.qrc4j.step.Evolve;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Task;
import org.qrc4j.task.Trainable;

/// What a search maximises: the weighted sum of the logarithms of its tasks' expected scores, with errors negated.
/// Logarithms make a capacity of 12 and an error of 0.2 comparable.
final class Objective {
    /// Features are right to 1e-10, and a smaller ridge would let the search lean on their errors.
    private static final double LEAST_RIDGE = 1e-12;

    private static final double LEAST_SCORE = 1e-12;

    /// What is left of the start after so few inputs costs score, which steers a search towards designs that forget.
    private static final int BRIEF_WASHOUT = 60;

    private static final int LEAST_ROWS_PER_FEATURE = 5;
    /// However few the features, a stream is as long as for this many, so that a design cannot fit its inputs.
    private static final int FEWEST_FEATURES = 45;

    /// The objective on one stream of inputs, and its derivative along each change.
    static final class Merit {
        double merit;
        final double[] derivatives;

        Merit(int changes) {
            derivatives = new double[changes];
        }
    }

    /// How one stream is used. Without test rows, the training rows are scored.
    record StreamSplit(int washout, int train, int test) {
        int length() {
            return washout + train + test;
        }
    }

    /// Tasks with the same of these share a trajectory.
    private record Drive(
            Model model,
            Matrix inputs,
            StreamSplit rows,
            @Nullable Episode episode) {}

    private final Setup setup;
    private final Search search;
    private final List<Trainable> tasks = new ArrayList<>();
    private final Accuracy accuracy;
    /// The last of these is simulated, and gives what any other needs.
    private final List<Measurement> served;

    Objective(Setup setup, Search search, Accuracy accuracy) {
        this.setup = setup;
        this.search = search;
        this.accuracy = accuracy;
        served = search.served(setup);
        Model model = setup.reservoir().model(Design.NONE, 0);
        if (model.fedBack() > 0 && served.getLast().ensembles(model).size() > 1) {
            throw new InputException(
                    "feedback joins the ensembles of a weak measurement, which a search cannot follow; design it with grouped shots");
        }
        List<String> names = setup.tasks().stream().map(Task::name).toList();
        search.weights().keySet().stream()
                .filter(name -> !names.contains(name))
                .sorted()
                .findFirst()
                .ifPresent(name -> {
                    throw new InputException("\"" + name + "\" has a weight, but is not among the tasks; add it there");
                });
        for (Task task : setup.tasks()) {
            if (search.weight(task) > 0) {
                if (!(task instanceof Trainable random)) {
                    throw new InputException(
                            "a coupling cannot be designed for " + task.name() + ", which is no"
                                    + " regression on given targets; choose stm, narma10, parity, equalisation or your own data, or give it the weight 0 to only score it");
                }
                Episode episode = task.episode();
                if (episode != null) {
                    Require.between(
                            "the readings of a sample in a search",
                            (long) episode.joined()
                                    * setup.reservoir().model(Design.NONE, 0).readings(),
                            1,
                            Evolve.MAX_READINGS);
                }
                tasks.add(random);
            }
        }
        Require.that(!tasks.isEmpty(), "the weight of at least one task", "above 0", 0);
    }

    List<Trainable> tasks() {
        return tasks;
    }

    /// The protocol's own rows.
    StreamSplit full() {
        Split split = setup.protocol().split();
        return new StreamSplit(washout(setup.protocol().washout()), fitted(), split.test());
    }

    /// Fewer rows, for a search. Scoring the training rows uses each twice, and with several rows per feature it
    /// shifts all scores alike.
    StreamSplit brief(Model model, int rowsPerFeature) {
        int features = tasks.stream()
                .mapToInt(task -> setup.forTask(model, task).features())
                .max()
                .orElseThrow();
        return LEAST_ROWS_PER_FEATURE * features <= fitted()
                ? new StreamSplit(washout(BRIEF_WASHOUT), rowsPerFeature * Math.max(features, FEWEST_FEATURES), 0)
                : full();
    }

    private int fitted() {
        return setup.protocol().readout().fittedRows(setup.protocol().split());
    }

    private int washout(int wanted) {
        return Math.max(wanted, tasks.stream().mapToInt(Trainable::reach).max().orElseThrow());
    }

    /// Runs `model` on fresh inputs.
    ///
    /// @param stream gives the same generator at each call
    /// @param changes empty to spare the way back
    Merit of(Model model, State start, Supplier<Rng> stream, StreamSplit rows, List<Change> changes) {
        Map<Drive, Map<Trainable, Matrix>> shared = new LinkedHashMap<>();
        for (Trainable task : tasks) {
            StreamSplit own = task.isDrawn() ? rows : heldOut(task);
            Trainable.Lesson lesson = task.lesson(stream.get(), own.length());
            shared.computeIfAbsent(
                            new Drive(setup.forTask(model, task), lesson.inputs(), own, task.episode()),
                            _ -> new LinkedHashMap<>())
                    .put(task, lesson.targets());
        }
        var value = new Merit(changes.size());
        shared.forEach((drive, group) -> add(drive, group, start, changes, value));
        return value;
    }

    /// Given data cannot be drawn afresh, so a search fits their training rows and scores their validation rows.
    private StreamSplit heldOut(Task task) {
        Protocol protocol = task.sized(setup.protocol());
        Split split = protocol.split().validating();
        return new StreamSplit(protocol.washout(), split.train(), split.validation());
    }

    /// @param group the targets of each task
    private void add(Drive drive, Map<Trainable, Matrix> group, State start, List<Change> changes, Merit value) {
        List<Model> ensembles = ensembles(drive.model);
        if (changes.isEmpty() && drive.episode == null) {
            Machine machine = new QuantumMachine(
                    ensembles.stream()
                            .map(ensemble -> new QuantumMachine.Copy(ensemble, InitialState.of(start), 0))
                            .toList(),
                    Measurement.EXACT);
            try (var run = new Run(machine, accuracy, 1)) {
                score(drive, group, run.run(machine.onChannels(drive.inputs)), value);
            }
            return;
        }
        List<DifferentiableRun> runs = new ArrayList<>();
        try {
            Matrix exact = Matrix.zero(drive.inputs.rows(), 0);
            for (Model ensemble : ensembles) {
                runs.add(new DifferentiableRun(ensemble, start, drive.inputs, drive.episode, accuracy));
                exact = exact.beside(runs.getLast().features());
            }
            Matrix byFeature = score(drive, group, exact, value);
            int column = 0;
            for (DifferentiableRun run : changes.isEmpty() ? List.<DifferentiableRun>of() : runs) {
                int[] own = IntStream.range(column, column + run.features().columns())
                        .toArray();
                Vectors.addTo(value.derivatives, 1, run.derivatives(byFeature.columns(own), changes));
                column += own.length;
            }
        } finally {
            runs.forEach(DifferentiableRun::close);
        }
    }

    /// What is simulated. Feedback takes the means of the measured features, which are sums of an ensemble's own.
    private List<Model> ensembles(Model model) {
        List<Model> ensembles = served.getLast().ensembles(model);
        if (model.fedBack() == 0) {
            return ensembles;
        }
        int width = ensembles.getFirst().features();
        Matrix means = served.getLast().noise(model).mean(Matrix.of(width + 1, width, (k, j) -> k == j ? 1 : 0));
        return List.of(ensembles
                .getFirst()
                .with(unknown -> unknown instanceof Formula.PreviousFeature(int column)
                        ? Formula.sum(IntStream.rangeClosed(0, width)
                                .mapToObj(j ->
                                        Map.entry(j, means.get(j, column) - (j < width ? means.get(width, column) : 0)))
                                .filter(term -> term.getValue() != 0)
                                .map(term -> (term.getKey() < width
                                                ? new Formula.PreviousFeature(term.getKey())
                                                : Formula.Literal.ONE)
                                        .times(term.getValue()))
                                .toList())
                        : unknown));
    }

    /// Adds the tasks' merit to `value`, and returns its derivative by the exact features.
    private Matrix score(Drive drive, Map<Trainable, Matrix> group, Matrix exact, Merit value) {
        // To its noise, a sample is one step with all of the readings.
        Model read = drive.episode == null
                ? drive.model
                : drive.model
                        .withJumps(List.of())
                        .withStep(List.of(new Evolve(Formula.of(1), drive.model.readings() * drive.episode.joined())));
        ShotNoise noise = served.getLast().noise(read);
        return served.stream()
                .map(measurement -> score(
                        drive,
                        measurement,
                        measurement.equals(served.getLast()) ? noise : noise.withoutScatter(),
                        group,
                        exact,
                        value))
                .reduce(Matrix::plus)
                .orElseThrow();
    }

    /// The same for one measurement.
    private Matrix score(
            Drive drive,
            Measurement measurement,
            ShotNoise noise,
            Map<Trainable, Matrix> group,
            Matrix exact,
            Merit value) {
        StreamSplit rows = drive.rows;
        Trainable first = group.keySet().iterator().next();
        Readout readout = setup.withMeasurement(measurement)
                .protocol(
                        first,
                        new QuantumMachine(
                                List.of(new QuantumMachine.Copy(drive.model, InitialState.Standard.GROUND, 0)),
                                measurement))
                .readout();
        // Each task takes the best of them.
        List<Double> ridges = !first.isDrawn() && readout instanceof Readout.Selected selected
                ? selected.ridges().stream().filter(Double::isFinite).toList()
                : List.of(readout.smallestRidge());
        int end = rows.washout + rows.train;
        int testStart = rows.test == 0 ? rows.washout : end;
        Matrix train = exact.rows(rows.washout, end);
        Matrix test = exact.rows(testStart, rows.length());
        var training = new ExpectedScore.RowMoments(noise.mean(train), noise.covariance(train));
        var testing = new ExpectedScore.RowMoments(noise.mean(test), noise.covariance(test));
        Matrix byFeature = Matrix.zero(exact.rows(), exact.columns());
        for (var entry : group.entrySet()) {
            Trainable task = entry.getKey();
            Matrix y = entry.getValue();
            Metric metric = task.smoothMetric();
            // A ridge weighs against a sum over the rows.
            int scale = task.isDrawn() ? fitted() : rows.train;
            ExpectedScore score = ridges.stream()
                    .map(ridge -> new ExpectedScore(
                            training,
                            y.rows(rows.washout, end),
                            testing,
                            y.rows(testStart, rows.length()),
                            Math.max(LEAST_RIDGE, ridge) * rows.train / scale,
                            metric))
                    .max(Comparator.comparingDouble(one -> metric.sign() * one.value()))
                    .orElseThrow();
            double weight = metric.sign() * search.weight(task) / totalWeight() / served.size();
            value.merit += weight * Math.log(score.value() + LEAST_SCORE);
            byFeature = byFeature.plus(placed(noise, train, score.byTraining(), rows.washout, exact.rows())
                    .plus(placed(noise, test, score.byTest(), testStart, exact.rows()))
                    .times(weight / (score.value() + LEAST_SCORE)));
        }
        return byFeature;
    }

    private double totalWeight() {
        return tasks.stream().mapToDouble(search::weight).sum();
    }

    /// The derivative by some rows of exact features, from row `first` on among `length` rows of zeros.
    private static Matrix placed(
            ShotNoise noise, Matrix exact, ExpectedScore.RowMoments derivative, int first, int length) {
        return Matrix.zero(first, exact.columns())
                .above(noise.derivative(exact, derivative.means(), derivative.covariance()))
                .above(Matrix.zero(length - first - exact.rows(), exact.columns()));
    }
}
