package org.qrc4j.task;

import java.io.Serializable;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Internal;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.machine.Episode;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;

/// Something for a reservoir to remember or predict.
public interface Task extends Serializable {
    /// The name of the task, and of its main score.
    String name();

    /// What the main score measures, for an axis or a heading.
    String title();

    Metric metric();

    /// The largest score there can be. The least is 0.
    default double highest() {
        return metric().highest();
    }

    /// Whether each reservoir gets inputs of its own.
    default boolean isDrawn() {
        return true;
    }

    /// The shape of its samples, or null if its inputs are one stream.
    default @Nullable Episode episode() {
        return null;
    }

    /// The `protocol` with the rows that this task takes.
    @Internal
    default Protocol sized(Protocol protocol) {
        return protocol.rowsGiven() ? protocol : protocol.with(protocol.split().times(rowFactor()));
    }

    /// The task by which to choose settings. It must not score the rows that this one tests on.
    @Internal
    default Task forSelection() {
        return this;
    }

    /// Refuses a machine that takes so many numbers per input.
    default void checkChannels(int channels) {}

    /// The virtual nodes to use unless the reservoir sets its own.
    default int virtualNodes() {
        return 1;
    }

    /// How many times the usual rows to use unless the protocol sets its own.
    default int rowFactor() {
        return 1;
    }

    /// The most targets that one readout has.
    default int targetCount() {
        return 1;
    }

    /// About how many numbers one reservoir's result has.
    default int scoreCount() {
        return 8;
    }

    /// One random input, of the kind that a longer washout should feed.
    default double input(Rng g) {
        return g.uniform();
    }

    /// Refuses a protocol that leaves this task too few rows.
    default void check(Protocol protocol) {
        protocol.requireRows(0);
    }

    /// Refuses the task if one of these generators would give it an instance that cannot be scored.
    default void checkDraws(Stream<Rng> streams, Protocol protocol) {}

    /// Draws one instance of the task from `g`.
    Problem pose(Rng g, Protocol protocol);

    /// A task's inputs, and the way to score a reservoir's answer to them.
    ///
    /// @param inputs washout included; channel c of a reservoir gets column c modulo the number of columns
    /// @param closedLoop whether scoring goes on driving the reservoir
    /// @param scorer gives named numbers: the main score under the task's name, details as `name-detail`
    record Problem(Matrix inputs, boolean closedLoop, Function<Response, Map<String, Double>> scorer) {}

    /// A reservoir's answer.
    ///
    /// @param features one row per input after the washout
    /// @param next takes one further input and gives its features
    /// @param shown takes test targets and their predictions, a column per target, for a report to draw
    record Response(Matrix features, UnaryOperator<double[]> next, BiConsumer<Matrix, Matrix> shown) {
        /// With nothing to show them to.
        public Response(Matrix features, UnaryOperator<double[]> next) {
            this(features, next, (_, _) -> {});
        }
    }
}
