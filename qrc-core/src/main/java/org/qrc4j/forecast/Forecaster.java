package org.qrc4j.forecast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.Heap;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Point;
import org.qrc4j.experiment.Progress;
import org.qrc4j.experiment.Runner;
import org.qrc4j.statistics.Bootstrap;
import org.qrc4j.statistics.Interval;

/// Fits a reservoir and its baselines to a series. Nothing that is fitted or chosen depends on the test rows.
///
/// ```java
/// Forecast forecast = Forecaster.STANDARD.withHorizon(20).fit(Series.of(values));
/// ```
///
/// @param horizon how many rows ahead to forecast
public record Forecaster(int horizon, Method method, Reservoirs reservoirs) {
    public static final Forecaster STANDARD = new Forecaster(10, Method.DIRECT, Reservoirs.STANDARD);

    /// The most candidates that a contender tries.
    public static final int CANDIDATES = Tuner.BUDGET;

    /// About 1 GB, for a readout's sums at each step ahead.
    private static final double MAX_SUMS = 1.25e8;

    public Forecaster {
        Require.between("horizon", horizon, 1, Rule.MAX_HORIZON);
    }

    public Forecaster withHorizon(int value) {
        return new Forecaster(value, method, reservoirs);
    }

    public Forecaster withMethod(Method value) {
        return new Forecaster(horizon, value, reservoirs);
    }

    public Forecaster withReservoirs(Reservoirs value) {
        return new Forecaster(horizon, method, value);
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
        Parts window = parts.window(horizon);
        requireKnown(series, "training", parts.windowStart() + parts.washout(), parts.validation());
        requireKnown(series, "validation", parts.validation(), parts.windowStart() + window.test());
        requireKnown(series, "test", parts.test(), parts.rows());
        double bytes = 0;
        for (Candidate candidate : new Grids(series, parts).reservoirs(reservoirs)) {
            bytes = Math.max(
                    bytes, Tuner.bytes(candidate, window, readoutSteps().size()));
            double sums = Math.pow(candidate.features(), 2) * (readoutSteps().size() + 4);
            Require.that(
                    sums <= MAX_SUMS,
                    "(observables x virtual nodes)^2 x (horizon + 4)",
                    "at most 1.25e8",
                    Math.round(sums));
        }
        return bytes
                + Job.stateBytes(reservoirs.reservoir().qubits())
                + 2.0 * Double.BYTES * series.rows() * (series.names().size() + 2);
    }

    private static void requireKnown(Series series, String part, int from, int to) {
        int known = to - from - series.rows(from, to).gaps();
        if (known < Parts.FEWEST_SCORED) {
            throw new InputException("column \"" + series.targetName() + "\" has only " + known + " values in rows "
                    + (from + 1) + " to " + to + ", the " + part + " rows, and needs " + Parts.FEWEST_SCORED
                    + "; remove the long gap or give more rows");
        }
    }

    /// On all cores.
    public Forecast fit(Series series) {
        return fit(series, Runner.local());
    }

    public Forecast fit(Series series, Runner runner) {
        Heap.require(check(series));
        Parts parts = Parts.of(series.rows(), horizon);
        Parts inner = parts.window(horizon);
        Series window = series.rows(parts.windowStart(), parts.windowStart() + inner.rows());
        // Steps in between are much alike, so powers of two and the last stand for them.
        List<Integer> judged = readoutSteps().stream()
                .filter(step -> Integer.bitCount(step) == 1 || step == horizon)
                .toList();
        var tuner = new Tuner(window, inner, judged);
        var grids = new Grids(series, parts);

        Map<Contender, Candidate> picks = new EnumMap<>(Contender.class);
        BiFunction<Contender, List<Candidate>, Candidate> pick = (contender, grid) ->
                picks.computeIfAbsent(contender, _ -> tuner.pick("tuning " + Names.of(contender), grid, runner));
        Candidate quantum = pick.apply(Contender.RESERVOIR, grids.reservoirs(reservoirs));
        var _ = pick.apply(Contender.ESN, grids.echoStates(quantum.features(), reservoirs.seed()));
        var _ = pick.apply(Contender.QUADRATIC, grids.lags(true));
        var _ = pick.apply(Contender.LINEAR, grids.lags(false));

        List<Validation> choices = Validation.of(quantum, window, inner, readoutSteps());
        List<Interval> band = band(quantum, choices, window, inner);
        int[] inside = new int[2];
        var test = new Backtest(
                Contender.RESERVOIR,
                quantum,
                choices,
                this,
                series,
                parts.washout(),
                parts.test(),
                runner.progress(),
                (step, error) -> {
                    inside[
                            error >= band.get(step - 1).low()
                                            && error <= band.get(step - 1).high()
                                    ? 1
                                    : 0]++;
                });

        List<Skill> skills = new ArrayList<>();
        for (Contender contender : EnumSet.range(Contender.PERSISTENCE, Contender.ESN)) {
            Candidate candidate = picks.getOrDefault(
                    contender, new Candidate(new Lags(1, false), quantum.scalings(), Point.NONE, List.of()));
            List<Validation> own = contender == Contender.PERSISTENCE
                    ? Collections.nCopies(choices.size(), new Validation(1, true, Double.NaN))
                    : Validation.of(candidate, window, inner, readoutSteps());
            skills.add(new Backtest(
                            contender,
                            candidate,
                            own,
                            this,
                            series,
                            parts.washout(),
                            parts.test(),
                            runner.progress(),
                            (_, _) -> {})
                    .skill);
        }
        skills.add(test.skill);
        var machine = (QuantumMachine) quantum.machine();
        var model = new ForecastModel(
                series.names(), machine.model(), machine.measurement(), machine.seed(), test.rule, band, test.end);
        return new Forecast(series, parts, model, skills, (double) inside[1] / (inside[0] + inside[1]));
    }

    /// The quantiles of the errors on the validation rows, of a fit to the training rows alone.
    private List<Interval> band(Candidate candidate, List<Validation> choices, Series window, Parts parts) {
        List<DoubleStream.Builder> errors =
                Stream.generate(DoubleStream::builder).limit(horizon).toList();
        var _ = new Backtest(
                Contender.RESERVOIR,
                candidate,
                choices,
                this,
                window,
                parts.washout(),
                parts.validation(),
                Progress.NONE,
                (step, error) -> errors.get(step - 1).add(error));
        List<Interval> band = new ArrayList<>();
        for (DoubleStream.Builder step : errors) {
            double[] values = step.build().toArray();
            // Gaps can hide every target of a late step, but never of the first.
            band.add(values.length == 0 ? band.getLast() : Bootstrap.between(values, (1 - ForecastModel.COVERAGE) / 2));
        }
        return band;
    }
}
