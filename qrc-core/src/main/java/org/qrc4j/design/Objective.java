package org.qrc4j.design;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Adjoint;
import org.qrc4j.engine.Change;
import org.qrc4j.experiment.Setup;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.ShotNoise;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.ExpectedScore;
import org.qrc4j.readout.Split;
import org.qrc4j.task.RandomInputTask;
import org.qrc4j.task.Task;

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
    private record Drive(Model model, Matrix inputs) {}

    private final Setup setup;
    private final Search search;
    private final List<RandomInputTask> tasks = new ArrayList<>();
    private final Accuracy accuracy;

    Objective(Setup setup, Search search, Accuracy accuracy) {
        this.setup = setup;
        this.search = search;
        this.accuracy = accuracy;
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
                if (!(task instanceof RandomInputTask random)) {
                    throw new InputException("a coupling cannot be designed for " + task.name() + ", whose inputs are"
                            + " not random; choose stm, narma10 or parity, or give it the weight 0 to only score it");
                }
                tasks.add(random);
            }
        }
        Require.that(!tasks.isEmpty(), "the weight of at least one task", "above 0", 0);
    }

    List<RandomInputTask> tasks() {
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
        return Math.max(
                wanted, tasks.stream().mapToInt(RandomInputTask::reach).max().orElseThrow());
    }

    /// Runs `model` on fresh inputs.
    ///
    /// @param stream gives the same generator at each call
    /// @param changes empty to spare the way back
    Merit of(Model model, State start, Supplier<Rng> stream, StreamSplit rows, List<Change> changes) {
        Map<Drive, List<RandomInputTask>> shared = new LinkedHashMap<>();
        tasks.forEach(task -> shared.computeIfAbsent(
                        new Drive(setup.forTask(model, task), task.inputs(stream.get(), rows.length())),
                        _ -> new ArrayList<>())
                .add(task));
        var value = new Merit(changes.size());
        shared.forEach((drive, group) -> add(drive, group, start, rows, changes, value));
        return value;
    }

    private void add(
            Drive drive,
            List<RandomInputTask> group,
            State start,
            StreamSplit rows,
            List<Change> changes,
            Merit value) {
        Machine machine = Machine.of(drive.model, start, setup.measurement());
        Matrix fed = machine.onChannels(drive.inputs);
        List<Adjoint> runs = new ArrayList<>();
        try {
            Matrix exact = Matrix.zero(fed.rows(), 0);
            if (changes.isEmpty()) {
                try (var run = new Run(machine.recorded(), accuracy, 1)) {
                    exact = run.run(fed);
                }
            } else {
                for (Model ensemble : setup.measurement().ensembles(drive.model)) {
                    runs.add(new Adjoint(ensemble, start, fed, accuracy));
                    exact = exact.beside(runs.getLast().features());
                }
            }
            double ridge = setup.protocol(group.getFirst(), machine).readout().smallestRidge();
            Matrix byFeature = score(drive, ridge, group, exact, rows, value);
            int column = 0;
            for (Adjoint run : runs) {
                int[] own = IntStream.range(column, column + run.features().columns())
                        .toArray();
                Vectors.addTo(value.derivatives, 1, run.derivatives(byFeature.columns(own), changes));
                column += own.length;
            }
        } finally {
            runs.forEach(Adjoint::close);
        }
    }

    /// Adds the tasks' merit to `value`, and returns its derivative by the exact features.
    private Matrix score(
            Drive drive, double fullRidge, List<RandomInputTask> group, Matrix exact, StreamSplit rows, Merit value) {
        ShotNoise noise = setup.measurement().noise(drive.model);
        int end = rows.washout + rows.train;
        int testStart = rows.test == 0 ? rows.washout : end;
        Matrix train = exact.rows(rows.washout, end);
        Matrix test = exact.rows(testStart, rows.length());
        var training = new ExpectedScore.RowMoments(noise.mean(train), noise.covariance(train));
        var testing = new ExpectedScore.RowMoments(noise.mean(test), noise.covariance(test));
        // A ridge weighs against a sum over the rows.
        double ridge = Math.max(LEAST_RIDGE, fullRidge) * rows.train / fitted();
        Matrix byFeature = Matrix.zero(exact.rows(), exact.columns());
        for (RandomInputTask task : group) {
            Matrix y = task.targets(drive.inputs.column(0)).values();
            var score = new ExpectedScore(
                    training,
                    y.rows(rows.washout, end),
                    testing,
                    y.rows(testStart, rows.length()),
                    ridge,
                    task.metric());
            double weight = task.metric().sign() * search.weight(task) / totalWeight();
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
