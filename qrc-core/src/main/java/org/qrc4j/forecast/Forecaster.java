package org.qrc4j.forecast;

import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Heap;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Runner;
import org.qrc4j.seasonal.Sarima;
import org.qrc4j.seasonal.Seasons;

/// Fits a reservoir and its baselines to a series. Nothing that is fitted or chosen depends on the test rows.
///
/// ```java
/// Forecast forecast = Forecaster.STANDARD.withHorizon(20).fit(Series.of(values));
/// ```
///
/// @param horizon how many rows ahead to forecast
/// @param method how steps beyond the first are reached
/// @param reservoirs the quantum candidates to choose from
/// @param seasons what is known of them beforehand
public record Forecaster(int horizon, Method method, Reservoirs reservoirs, Seasons seasons) {
    /// The defaults of `qrc forecast`.
    public static final Forecaster STANDARD = new Forecaster(10, Method.DIRECT, Reservoirs.STANDARD, Seasons.UNKNOWN);

    /// The most candidates that a contender tries.
    @Internal
    public static final int CANDIDATES = Tuner.BUDGET;

    /// About 1 GB, for a readout's sums at each step ahead.
    private static final double MAX_SUMS = 1.25e8;

    public Forecaster {
        Require.between("horizon", horizon, 1, ForecastReadout.MAX_HORIZON);
    }

    /// For `value` rows ahead.
    public Forecaster withHorizon(int value) {
        return new Forecaster(value, method, reservoirs, seasons);
    }

    public Forecaster withMethod(Method value) {
        return new Forecaster(horizon, value, reservoirs, seasons);
    }

    public Forecaster withReservoirs(Reservoirs value) {
        return new Forecaster(horizon, method, value, seasons);
    }

    /// With what is known of the seasons, such as `Seasons.of(24, 168)`.
    public Forecaster withSeasons(Seasons value) {
        return new Forecaster(horizon, method, reservoirs, value);
    }

    /// The steps ahead that have a readout.
    List<Integer> readoutSteps() {
        return IntStream.rangeClosed(1, method == Method.DIRECT ? horizon : 1)
                .boxed()
                .toList();
    }

    /// Finds what would stop [#fit], without simulating.
    ///
    /// @return about the memory that it needs, with one job at a time
    public double check(Series series) {
        Parts parts = Parts.of(series.rows(), horizon);
        if (method == Method.CLOSED_LOOP && series.names().size() > 1) {
            throw new InputException(
                    "a closed loop would need the future of the further inputs; use the direct method");
        }
        if (seasons.fixed()
                && !seasons.periods().isEmpty()
                && series.rows() < 3 * seasons.periods().getLast()) {
            throw new InputException("a season of " + seasons.periods().getLast()
                    + " rows needs three times as many, and the series has " + series.rows()
                    + "; give more rows or a shorter season");
        }
        Parts window = parts.window(horizon, 0);
        requireKnown(series, "training", parts.windowStart(0) + parts.washout(), parts.validation());
        requireKnown(series, "validation", parts.validation(), parts.windowStart(0) + window.test());
        requireKnown(series, "test", parts.test(), parts.rows());
        double bytes = 0;
        var grids = new Grids(Outliers.of(series, parts.test()), parts, Sarima.PERSISTENCE);
        for (Candidate candidate :
                grids.reservoirs(reservoirs, grids.lags(false).getLast().lags())) {
            bytes = Math.max(
                    bytes,
                    Job.bytes(candidate.machine())
                            + Tuner.bytes(candidate, window, readoutSteps().size()));
            double sums = Math.pow(candidate.quantum().orElseThrow().features(), 2)
                    * (readoutSteps().size() + 4);
            Require.that(
                    sums <= MAX_SUMS,
                    "(observables x virtual nodes x copies)^2 x (horizon + 4)",
                    "at most 1.25e8",
                    Math.round(sums));
        }
        return bytes + 3.0 * Double.BYTES * series.rows() * (series.names().size() + 2);
    }

    private static void requireKnown(Series series, String part, int from, int to) {
        int known = to - from - series.rows(from, to).gaps();
        int needed = Math.clamp((to - from) / 2, 1, 10);
        if (known < needed) {
            throw new InputException("column \"" + series.targetName() + "\" has only " + known + " values in rows "
                    + (from + 1) + " to " + to + ", the " + part + " rows, and needs " + needed
                    + "; remove the long gap or give more rows");
        }
    }

    /// On all cores.
    public Forecast fit(Series series) {
        return fit(series, Runner.local());
    }

    /// The same on the workers of `runner`, resuming from its journal.
    public Forecast fit(Series series, Runner runner) {
        Heap.require(check(series));
        return new Contest(this, series, runner).run();
    }
}
