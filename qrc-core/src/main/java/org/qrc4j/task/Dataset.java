package org.qrc4j.task;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.machine.Episode;
import org.qrc4j.operator.Formula;

/// The user's own inputs, with a row of targets for each.
///
/// @param inputs a row per step of a stream, or per sample
/// @param targets as many rows, with a column per target; for classes, a 1 in the column of each row's class
/// @param classes their names, in the order of the columns; empty for a regression
/// @param episode the shape of a sample, or null for a stream
/// @param quantities the columns of the inputs hold so many quantities in turn, each of which is scaled as one
public record Dataset(
        Matrix inputs,
        Matrix targets,
        List<String> classes,
        @Nullable Episode episode,
        int quantities) implements Serializable {
    @Internal
    public static final int MAX_CLASSES = 1000;

    /// 1 GB.
    @Internal
    public static final long MAX_VALUES = 125_000_000;

    public Dataset {
        classes = List.copyOf(classes);
        if (inputs.rows() != targets.rows()) {
            String unit = episode == null ? "row" : "sample";
            throw new InputException("there are " + inputs.rows() + " " + unit + "s of inputs, but " + targets.rows()
                    + " targets; give one target per " + unit);
        }
        Require.that(
                IntStream.range(0, targets.rows())
                        .allMatch(k -> Arrays.stream(targets.row(k)).allMatch(Double::isFinite)),
                "every target",
                "finite",
                "not");
    }

    /// One stream, as steps × channels, with its targets as steps × targets.
    public static Dataset stream(Matrix inputs, Matrix targets) {
        return new Dataset(inputs, targets, List.of(), null, inputs.columns());
    }

    /// Independent samples of so many `steps`. A row of `inputs` is one sample, step by step, and has one row of
    /// `targets`.
    public static Dataset samples(Matrix inputs, int steps, Matrix targets) {
        Require.that(
                steps > 0 && inputs.columns() % steps == 0,
                "steps",
                "a divisor of the " + inputs.columns() + " columns",
                steps);
        int channels = inputs.columns() / steps;
        return new Dataset(inputs, targets, List.of(), new Episode(steps, channels, 0, false), channels);
    }

    /// A sample for each run of `length` rows of this stream, with the target of its last row. It is one step, whose
    /// channels are those of the oldest row first.
    public Dataset windows(int length) {
        Require.that(episode == null, "the inputs of a window", "one stream", "samples");
        Require.between("window", length, 1, inputs.rows());
        int count = inputs.rows() - length + 1;
        Require.between("window x columns", (long) length * quantities, 1, Formula.MAX_CHANNELS);
        return new Dataset(
                Matrix.of(count, length * quantities, (k, j) -> inputs.get(k + j / quantities, j % quantities)),
                targets.rows(length - 1, targets.rows()),
                classes,
                new Episode(1, length * quantities, 0, false),
                quantities);
    }

    /// These samples, with the first sites of each starting in its own state.
    ///
    /// @param components samples × 4^k, the expectation value of each Pauli string on k sites, by its index
    public Dataset withStates(Matrix components) {
        Episode shape = requireSamples();
        int qubits = Integer.numberOfTrailingZeros(components.columns()) / 2;
        Require.that(
                qubits > 0 && components.columns() == 1 << (2 * qubits) && shape.stateQubits() == 0,
                "a sample's state",
                "given once, as 4^k numbers",
                components.columns());
        Require.that(
                components.rows() == inputs.rows(),
                "the number of states",
                "that of the samples, " + inputs.rows(),
                components.rows());
        return new Dataset(
                inputs.beside(components),
                targets,
                classes,
                new Episode(shape.steps(), shape.channels(), qubits, shape.lastOnly()),
                quantities);
    }

    /// These samples, read at their last step alone.
    public Dataset readAtTheEnd() {
        Episode shape = requireSamples();
        return new Dataset(
                inputs,
                targets,
                classes,
                new Episode(shape.steps(), shape.channels(), shape.stateQubits(), true),
                quantities);
    }

    private Episode requireSamples() {
        if (episode == null) {
            throw new InputException(
                    "this needs independent samples, but the inputs are one stream; save them as samples x steps x channels, or set window");
        }
        return episode;
    }

    /// With other `values` as targets, a row for each row of inputs.
    public Dataset withTargets(Matrix values) {
        return new Dataset(inputs, values, List.of(), episode, quantities);
    }

    /// With a class for each row in place of the targets. Classes are sorted by name, and numbers by value.
    public Dataset withLabels(List<String> labels) {
        List<String> names = labels.stream()
                .distinct()
                .sorted(Comparator.<String>comparingDouble(label ->
                                label.matches("-?\\d+(\\.\\d+)?") ? Double.parseDouble(label) : Double.MAX_VALUE)
                        .thenComparing(label -> label))
                .toList();
        Require.between("the number of classes", names.size(), 2, MAX_CLASSES);
        Require.between("rows x classes", (long) labels.size() * names.size(), 1, MAX_VALUES);
        return new Dataset(
                inputs,
                Matrix.of(labels.size(), names.size(), (k, c) -> labels.get(k).equals(names.get(c)) ? 1 : 0),
                names,
                episode,
                quantities);
    }

    /// The columns that are inputs, and no part of a state.
    int inputColumns() {
        return episode == null ? inputs.columns() : episode.steps() * episode.channels();
    }
}
