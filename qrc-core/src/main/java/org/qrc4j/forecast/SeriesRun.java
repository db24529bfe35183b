package org.qrc4j.forecast;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.random.Rng;

/// A machine that is being fed the rows of a series.
final class SeriesRun implements AutoCloseable {
    private static final long NOISE_STREAM = 0x666f726563617374L;

    private final List<ColumnFilter> filters;
    private final Run run;
    private final int width;
    private final long seed;
    private double[] features;
    private long rows;
    private long outside;

    SeriesRun(Candidate candidate, Accuracy accuracy) {
        this(
                candidate.machine(),
                candidate.scalings(),
                candidate
                        .quantum()
                        .map(quantum -> quantum.copies().getFirst().seed())
                        .orElse(0L),
                accuracy);
    }

    /// @param seed with a row's number, all that its shot noise depends on
    SeriesRun(Machine machine, List<Scaling> scalings, long seed, Accuracy accuracy) {
        this.seed = seed;
        width = machine.channels();
        filters = scalings.stream().map(ColumnFilter::new).toList();
        features = new double[machine.features()];
        run = new Run(machine, accuracy, 1);
    }

    void step(double[] row) {
        double[] inputs = new double[filters.size()];
        boolean held = true;
        for (int c = 0; c < inputs.length; c++) {
            ColumnFilter column = filters.get(c);
            double fed = column.step(row[c]);
            held &= column.scaling.holds(fed);
            inputs[(c + 1) % inputs.length] = column.scaling.scaled(fed);
        }
        outside += held ? 0 : 1;
        double[] cycled = new double[width];
        Arrays.setAll(cycled, c -> inputs[c % inputs.length]);
        features = run.step(Rng.of(NOISE_STREAM, seed, rows++), cycled);
    }

    /// The features after the latest row. The caller must not change them.
    double[] features() {
        return features;
    }

    /// The latest known value of the target.
    double level() {
        return filters.getLast().latest;
    }

    /// What the target's base expects of the next rows, on its own scale.
    double[] expected(int steps) {
        return filters.getLast().filter.forecast(steps);
    }

    Scaling targetScaling() {
        return filters.getLast().scaling;
    }

    int columns() {
        return filters.size();
    }

    /// Whether a value of the latest row was set aside as an outlier.
    boolean setAside() {
        return filters.stream().anyMatch(column -> column.setAside);
    }

    /// How many rows so far lay outside the training range.
    long outside() {
        return outside;
    }

    Snapshot snapshot() {
        return new Snapshot(
                rows,
                Matrix.ofRows(
                        filters.stream().mapToDouble(column -> column.latest).toArray()),
                Matrix.ofRows(
                        filters.stream().flatMapToDouble(ColumnFilter::state).toArray()),
                Matrix.ofRows(run.save()),
                Matrix.ofRows(features));
    }

    void restore(Snapshot snapshot) {
        rows = snapshot.rows();
        var states = DoubleBuffer.wrap(snapshot.filters().row(0));
        for (int c = 0; c < filters.size(); c++) {
            filters.get(c).restore(snapshot.latest().get(0, c), states);
        }
        features = snapshot.features().row(0);
        run.restore(snapshot.state().row(0));
    }

    @Override
    public void close() {
        run.close();
    }
}
