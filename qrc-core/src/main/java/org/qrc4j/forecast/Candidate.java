package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.qrc4j.experiment.Condition;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;

/// One choice of all settings but the ridge.
///
/// @param settings by name, as a report gives them
/// @param place its position along each axis of its grid
record Candidate(Machine machine, List<Scaling> scalings, Condition settings, List<Integer> place)
        implements Serializable {
    int features() {
        return machine.features();
    }

    /// The reservoir, if that is its machine.
    Optional<QuantumMachine> quantum() {
        return Machines.reservoir(machine);
    }

    /// Per column, how many earlier rows it reads linearly.
    int lags() {
        return settings.values().containsKey("lags") ? settings.get("lags", Integer.class) : 0;
    }

    /// The steps through the grid to `other`.
    int distance(Candidate other) {
        return IntStream.range(0, place.size())
                .map(axis -> Math.abs(place.get(axis) - other.place.get(axis)))
                .sum();
    }

    /// Feeds the rows before `end`, and regresses on them what lies `steps` ahead, as far as that is before `end` too.
    Regression train(SeriesRun feed, Series series, int washout, int end, List<Integer> steps, IntConsumer progress) {
        var regression = new Regression(features(), steps.size());
        Scaling scaling = scalings.getLast();
        int startup = scaling.base().startup();
        for (int row = 0; row < end; row++) {
            feed.step(series.values().row(row));
            if (row >= washout) {
                double[] expected = feed.expected(steps.getLast());
                double[] y = new double[steps.size()];
                for (int t = 0; t < y.length; t++) {
                    int ahead = row + steps.get(t);
                    y[t] = ahead < end && row >= startup && !Double.isNaN(feed.level())
                            ? scaling.answer(series.target(ahead), expected[steps.get(t) - 1])
                            : Double.NaN;
                }
                regression.add(feed.features(), y);
            }
            progress.accept(row);
        }
        return regression;
    }
}
