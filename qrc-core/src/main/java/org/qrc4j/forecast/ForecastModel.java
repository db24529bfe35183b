package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Progress;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.model.InitialState;
import org.qrc4j.statistics.Interval;

/// A fitted reservoir with its memory of the series so far: all that is needed to go on forecasting.
///
/// @param columns their names, the target's last
/// @param reservoir the machine whose features are read
/// @param seed that of the shot noise
/// @param rule its weights are for the reservoir's features, then for any earlier rows, then for the bias
/// @param band the offsets that make a band of each step of a forecast
/// @param snapshot what it remembers after the last row
public record ForecastModel(
        List<String> columns, QuantumMachine reservoir, long seed, ForecastReadout rule, Band band, Snapshot snapshot)
        implements Serializable {
    /// The share of values that the band is to hold.
    public static final double COVERAGE = 0.9;

    /// One step of a forecast.
    ///
    /// @param value the forecast, in the units of the target
    /// @param band meant to hold the truth with the probability [#COVERAGE]
    public record Point(double value, Interval band) {}

    public ForecastModel {
        columns = List.copyOf(columns);
        // The snapshot takes the place of any start.
        reservoir = new QuantumMachine(
                reservoir.models().stream()
                        .map(model -> new QuantumMachine.Copy(model, InitialState.Standard.GROUND, 0))
                        .toList(),
                reservoir.measurement());
        int lags = Math.max(0, rule.weights().columns() - 1 - reservoir.features()) / columns.size();
        long linear = (long) lags * columns.size();
        requireCount("scalings", rule.scalings().size(), columns.size());
        requireCount("latest values", snapshot.latest().columns(), columns.size());
        requireCount("weights per readout", rule.weights().columns(), reservoir.features() + linear + 1);
        requireCount("features", snapshot.features().columns(), reservoir.features() + linear);
        requireCount(
                "values of the filters",
                snapshot.filters().columns(),
                rule.scalings().stream().mapToLong(ColumnFilter::stateSize).sum());
        requireCount("steps of the band", band.offsets().size(), rule.horizon());
        requireCount(
                "components of the state",
                snapshot.state().columns(),
                reservoir.fedBack() + reservoir.stateSize() + linear);
    }

    private static void requireCount(String what, long found, long expected) {
        Require.that(found == expected, "the number of " + what, Long.toString(expected), found);
    }

    /// How many earlier rows the readouts take beside the reservoir's features.
    public int lags() {
        return (rule.weights().columns() - 1 - reservoir.features()) / columns.size();
    }

    /// Goes on from the latest row, one row at a time.
    public Predictor predictor() {
        var feed = new SeriesRun(
                Machines.withLags(reservoir, lags(), columns.size()), rule.scalings(), seed, Accuracy.STANDARD);
        try {
            feed.restore(snapshot);
        } catch (RuntimeException e) {
            feed.close();
            throw e;
        }
        return new Predictor(feed, rule);
    }

    /// The same model, where `predictor` has got to.
    public ForecastModel at(Predictor predictor) {
        return new ForecastModel(columns, reservoir, seed, rule, band, predictor.snapshot());
    }

    /// The same model once it has seen these further rows. Nothing is fitted again.
    public ForecastModel after(Series more) {
        return Continuation.of(this, more, Progress.NONE).model();
    }

    /// The next rows, up to the horizon.
    public List<Point> predict() {
        try (Predictor predictor = predictor()) {
            double[] values = predictor.forecast();

            return IntStream.range(0, values.length)
                    .mapToObj(h -> new Point(
                            values[h],
                            band.around(
                                    values[h],
                                    h + 1,
                                    rule.scalings().getLast(),
                                    predictor.feed().level())))
                    .toList();
        }
    }
}
