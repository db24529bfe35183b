package org.qrc4j.task;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.machine.Episode;
import org.qrc4j.operator.InputRange;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;

/// Regression or classification of the user's own data, which is split in the order given: 60 : 20 : 20 unless the
/// protocol sets the rows. The readout's bias is free. A washout that is set comes before those rows, and any other is
/// the first fifth of the training rows, up to 200.
///
/// ```java
/// Task task = DataTask.of("mine", Dataset.stream(inputs, targets));
/// ```
///
/// @param name that of the main score: the accuracy for classes, and else the mean NMSE
/// @param data the inputs and the targets
/// @param range where the inputs lie, which should be the reservoir's own range. Null puts the range of the training
///     rows on it, and clips later rows
/// @param validates whether it scores the validation rows and leaves the test rows unseen, as a selection does
public record DataTask(String name, Dataset data, @Nullable InputRange range, boolean validates) implements Trainable {
    public DataTask {
        Require.that(
                name.matches("[A-Za-z][A-Za-z0-9_-]{0,59}") && !name.matches("forgets|washout|multiplier"),
                "a task's name",
                "up to 60 letters, digits, - and _, and no other metric's",
                "\"" + name + "\"");
        for (int k = 0; k < data.inputs().rows(); k++) {
            for (int j = 0; j < data.inputColumns(); j++) {
                double s = data.inputs().get(k, j);
                if (!Double.isFinite(s) || (range != null && !range.contains(s))) {
                    throw new InputException(
                            "an input must be " + (range == null || !Double.isFinite(s) ? "finite" : range) + ", but "
                                    + (data.episode() == null ? "row " : "sample ") + (k + 1) + " has " + s
                                    + (Double.isFinite(s)
                                            ? "; set input_range, or scale = true to put the training rows on that range"
                                            : ""));
                }
            }
        }
    }

    /// For inputs from 0 to 1.
    public static DataTask of(String name, Dataset data) {
        return new DataTask(name, data, InputRange.UNIT, false);
    }

    @Override
    public String title() {
        return data.classes().isEmpty() ? "Error on " + name + " (NMSE)" : "Accuracy on " + name;
    }

    @Override
    public Metric metric() {
        return data.classes().isEmpty() ? Metric.NMSE : Metric.ACCURACY;
    }

    @Override
    public Metric smoothMetric() {
        return data.classes().isEmpty() ? Metric.NMSE : Metric.MSE;
    }

    @Override
    public boolean isDrawn() {
        return false;
    }

    @Override
    public @Nullable Episode episode() {
        return data.episode();
    }

    @Override
    public int reach() {
        return 0;
    }

    @Override
    public int targetCount() {
        return data.targets().columns();
    }

    @Override
    public int scoreCount() {
        return targetCount() + 8;
    }

    @Override
    public Task forSelection() {
        return new DataTask(name, data, range, true);
    }

    @Override
    public Protocol sized(Protocol protocol) {
        boolean stream = episode() == null;
        int washout = stream && protocol.washoutGiven() ? protocol.washout() : 0;
        int left = data.inputs().rows() - washout;
        Require.that(
                protocol.rowsGiven() || left >= 15,
                "the rows of " + name + (washout > 0 ? " after the washout" : ""),
                "at least 15",
                left);
        Split split = protocol.rowsGiven() ? protocol.split() : new Split(left - 2 * (left / 5), left / 5, left / 5);
        if (stream && !protocol.washoutGiven()) {
            washout = Math.min(Protocol.STANDARD.washout(), split.train() / 5);
            split = new Split(split.train() - washout, split.validation(), split.test());
        }
        Protocol own = protocol.withWashout(washout)
                .with(protocol.readout() instanceof Readout.Selected ? split.validating() : split);
        return validates ? own.validating() : own;
    }

    @Override
    public void checkChannels(int channels) {
        Episode episode = episode();
        int given = episode == null ? data.inputs().columns() : episode.channels();
        if (given > 1 && given != channels) {
            throw new InputException(name + " has " + given + " numbers per input, but the reservoir takes " + channels
                    + "; use s0 to s" + (given - 1) + " in it, or choose the input_columns");
        }
    }

    @Override
    public void check(Protocol protocol) {
        int rows = data.inputs().rows();
        if (protocol.length() > rows) {
            throw new InputException(name + " has " + rows + " rows, but the washout, train, validation and test take "
                    + protocol.length() + "; lower those");
        }
        protocol.requireRows(0);
        if (data.classes().isEmpty()) {
            Matrix test =
                    data.targets().rows(protocol.washout() + protocol.split().testStart(), protocol.length());
            var _ = metric().total(test, test);
            return;
        }
        double[] shares = training(protocol).columnMeans();
        IntStream.range(0, shares.length)
                .filter(c -> shares[c] == 0)
                .findFirst()
                .ifPresent(c -> {
                    throw new InputException(
                            "class \"" + data.classes().get(c) + "\" of " + name
                                    + " has no training sample. Rows are split in the order given, so shuffle samples that are sorted by class");
                });
    }

    private Matrix training(Protocol protocol) {
        return data.targets()
                .rows(protocol.washout(), protocol.washout() + protocol.split().train());
    }

    /// A search takes the training and the validation rows, and scales by them all.
    @Override
    public Lesson lesson(Rng g, int count) {
        return new Lesson(
                clipped(unit(count, count)),
                data.targets()
                        .rows(0, count)
                        .plusEachRow(Vectors.times(data.targets().rows(0, count).columnMeans(), -1)));
    }

    /// The first `count` rows, with the range of the inputs, or else that of the first `known` rows, put on [0, 1].
    private Matrix unit(int count, int known) {
        List<InputRange> ranges = IntStream.range(0, data.quantities())
                .mapToObj(q -> range == null ? seen(q, known) : range)
                .toList();
        int columns = data.inputColumns();
        return Matrix.of(
                count,
                data.inputs().columns(),
                (k, j) -> j < columns
                        ? ranges.get(j % ranges.size()).toUnit(data.inputs().get(k, j))
                        : data.inputs().get(k, j));
    }

    private InputRange seen(int quantity, int rows) {
        var values = IntStream.iterate(quantity, j -> j < data.inputColumns(), j -> j + data.quantities())
                .boxed()
                .flatMapToDouble(j -> Arrays.stream(data.inputs().column(j), 0, rows))
                .summaryStatistics();
        double margin = values.getMin() == values.getMax() ? 1 + Math.abs(values.getMin()) : 0;
        return new InputRange(values.getMin() - margin, values.getMax() + margin);
    }

    private Matrix clipped(Matrix unit) {
        int columns = data.inputColumns();
        return Matrix.of(
                unit.rows(), unit.columns(), (k, j) -> j < columns ? Math.clamp(unit.get(k, j), 0, 1) : unit.get(k, j));
    }

    @Override
    public Problem pose(Rng g, Protocol protocol) {
        Matrix unit =
                unit(protocol.length(), protocol.washout() + protocol.split().train());
        Matrix inputs = clipped(unit);
        double clipped = (double) IntStream.range(0, unit.rows())
                        .filter(k -> !Arrays.equals(unit.row(k), inputs.row(k)))
                        .count()
                / unit.rows();
        return new Problem(inputs, false, response -> {
            // Accuracy is too coarse to tell ridges apart on few rows.
            var evaluation = Evaluation.centred(
                    response.features(),
                    data.targets().rows(protocol.washout(), protocol.length()),
                    protocol,
                    smoothMetric());
            response.shown().accept(evaluation.targets(), evaluation.predictions());
            Map<String, Double> scores = evaluation.scores(this, protocol);
            if (!data.classes().isEmpty()) {
                scores.put(
                        name + "-constant",
                        evaluation.targets()
                                .columnMeans()[
                                Vectors.largest(training(protocol).columnMeans())]);
            } else if (targetCount() > 1) {
                double[] errors = evaluation.each(metric());
                IntStream.range(0, errors.length).forEach(t -> scores.put(name + "-target" + (t + 1), errors[t]));
            }
            if (range == null) {
                scores.put(name + "-clipped", clipped);
            }
            return scores;
        });
    }
}
