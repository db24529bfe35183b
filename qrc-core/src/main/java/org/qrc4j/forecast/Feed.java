package org.qrc4j.forecast;

import java.nio.DoubleBuffer;
import java.util.List;
import org.qrc4j.algebra.Matrix;

/// A machine that is being fed the rows of a series.
final class Feed implements AutoCloseable {
    private final List<Channel> channels;
    private final Machine.Run run;
    private double[] features;
    private long rows;
    private long outside;

    Feed(Machine machine, List<Scaling> scalings) {
        channels = scalings.stream().map(Channel::new).toList();
        features = new double[machine.features(scalings.size())];
        run = machine.start(scalings.size());
    }

    void step(double[] row) {
        double[] inputs = new double[channels.size()];
        boolean held = true;
        for (int c = 0; c < inputs.length; c++) {
            Channel channel = channels.get(c);
            double fed = channel.step(row[c]);
            held &= channel.scaling.holds(fed);
            inputs[(c + 1) % inputs.length] = channel.scaling.scaled(fed);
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
        return channels.getLast().latest;
    }

    /// What the target's base expects of the next rows, on its own scale.
    double[] expected(int steps) {
        return channels.getLast().filter.forecast(steps);
    }

    Scaling targetScaling() {
        return channels.getLast().scaling;
    }

    int columns() {
        return channels.size();
    }

    /// Whether a value of the latest row was set aside as an outlier.
    boolean setAside() {
        return channels.stream().anyMatch(channel -> channel.setAside);
    }

    /// How many rows so far lay outside the training range.
    long outside() {
        return outside;
    }

    Snapshot snapshot() {
        return new Snapshot(
                rows,
                Matrix.ofRows(
                        channels.stream().mapToDouble(channel -> channel.latest).toArray()),
                Matrix.ofRows(channels.stream().flatMapToDouble(Channel::state).toArray()),
                Matrix.ofRows(run.state()),
                Matrix.ofRows(features));
    }

    void restore(Snapshot snapshot) {
        rows = snapshot.rows();
        var filters = DoubleBuffer.wrap(snapshot.filters().row(0));
        for (int c = 0; c < channels.size(); c++) {
            channels.get(c).restore(snapshot.latest().get(0, c), filters);
        }
        features = snapshot.features().row(0);
        run.restore(snapshot.state().row(0));
    }

    @Override
    public void close() {
        run.close();
    }
}
