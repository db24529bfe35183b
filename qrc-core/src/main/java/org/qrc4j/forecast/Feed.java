package org.qrc4j.forecast;

import java.util.Arrays;
import java.util.List;
import org.qrc4j.algebra.Matrix;

/// A machine that is being fed the rows of a series. A gap repeats the value before it, and so keeps its place in time.
final class Feed implements AutoCloseable {
    private final List<Scaling> scalings;
    private final Machine.Run run;
    private double[] latest;
    private double[] features;
    private long rows;
    private long outside;

    Feed(Machine machine, List<Scaling> scalings) {
        this.scalings = scalings;
        latest = new double[scalings.size()];
        Arrays.fill(latest, Double.NaN);
        features = new double[machine.features(scalings.size())];
        run = machine.start(scalings.size());
    }

    void step(double[] row) {
        double[] inputs = new double[latest.length];
        boolean held = true;
        for (int c = 0; c < latest.length; c++) {
            double value = Double.isNaN(row[c]) ? latest[c] : row[c];
            double fed = scalings.get(c).fed(value, latest[c]);
            held &= scalings.get(c).holds(fed);
            inputs[(c + 1) % latest.length] = scalings.get(c).scaled(fed);
            latest[c] = value;
        }
        outside += held ? 0 : 1;
        features = run.step(inputs, rows++);
    }

    /// The features after the latest row. The caller must not change them.
    double[] features() {
        return features;
    }

    /// The latest known value of the target.
    double level() {
        return latest[latest.length - 1];
    }

    Scaling targetScaling() {
        return scalings.getLast();
    }

    int columns() {
        return scalings.size();
    }

    /// How many rows so far lay outside the training range.
    long outside() {
        return outside;
    }

    Snapshot snapshot() {
        return new Snapshot(rows, Matrix.ofRows(latest), Matrix.ofRows(run.state()), Matrix.ofRows(features));
    }

    void restore(Snapshot snapshot) {
        rows = snapshot.rows();
        latest = snapshot.latest().row(0);
        features = snapshot.features().row(0);
        run.restore(snapshot.state().row(0));
    }

    @Override
    public void close() {
        run.close();
    }
}
