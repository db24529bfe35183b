package org.qrc4j.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.Names;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Runner;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.seasonal.Sarima;
import org.qrc4j.seasonal.SarimaFit;

/// Fits the contenders to one series, simplest first. Each is used only if it clearly beats the one that it stands on.
final class Contest {
    private final Forecaster settings;
    private final Series series;
    private final Runner runner;
    private final Parts parts;
    private final Outliers outliers;
    private final RollingOrigins structure;
    private final Sarima sarima;
    private final Grids grids;

    /// The training and validation rows on which settings are chosen.
    private final Series window;
    private final Parts inner;
    private final double rounding;

    Contest(Forecaster settings, Series series, Runner runner) {
        this.settings = settings;
        this.series = series;
        this.runner = runner;
        parts = Parts.of(series.rows(), settings.horizon());
        outliers = Outliers.of(series, parts.test());
        Series cleaned = outliers.cleaned();
        double[] values =
                IntStream.range(0, parts.test()).mapToDouble(cleaned::target).toArray();
        List<Sarima> models = SarimaFit.of(values, settings.seasons());
        int startup = models.stream().mapToInt(Sarima::startup).max().orElseThrow();
        inner = parts.window(settings.horizon(), startup);
        int start = parts.windowStart(startup);
        window = cleaned.rows(start, start + inner.rows());
        rounding = Forecast.rounding(cleaned.rows(0, parts.test()));
        structure = models.stream()
                .map(model -> rehearse(
                        new Grids(outliers, parts, model).alone(model, new Condition(Map.of("order", model.name())))))
                .reduce((likelier, other) -> other.beats(likelier, rounding) ? other : likelier)
                .orElseThrow();
        sarima = structure.fit.candidate().scalings().getLast().base();
        grids = new Grids(outliers, parts, sarima);
    }

    Forecast run() {
        List<Skill> skills = new ArrayList<>();
        skills.add(test(Contender.PERSISTENCE, grids.alone(Sarima.PERSISTENCE, Condition.NONE)).skill);
        if (!sarima.seasons().isEmpty()) {
            int season = sarima.seasons().getLast();
            skills.add(test(
                            Contender.SEASONAL_NAIVE,
                            grids.alone(Sarima.naive(season), new Condition(Map.of("season", season))))
                    .skill);
        }

        Backtest structureTest = test(Contender.SARIMA, structure.fit);
        skills.add(structureTest.skill);

        RollingOrigins linear = tune(Contender.LINEAR, grids.lags(false));
        boolean corrects = linear.beats(structure, rounding);
        RollingOrigins classical = corrects ? linear : structure;
        Backtest classicalTest = corrects ? test(Contender.LINEAR, linear.fit) : structureTest;
        skills.add(classicalTest.skill.givenBy(Contender.LINEAR));

        int lags = classical.fit.candidate().lags();
        RollingOrigins quantum = tune(Contender.RESERVOIR, grids.reservoirs(settings.reservoirs(), lags));
        QuantumMachine machine = quantum.fit.candidate().quantum().orElseThrow();
        BiFunction<Contender, List<Candidate>, Skill> rival = (contender, grid) -> {
            RollingOrigins tuned = tune(contender, grid);
            return tuned.beats(classical, rounding)
                    ? test(contender, tuned.fit).skill
                    : classicalTest.skill.givenBy(contender);
        };
        skills.add(rival.apply(Contender.QUADRATIC, grids.lags(true)));
        skills.add(rival.apply(
                Contender.ESN,
                grids.echoStates(machine.features(), settings.reservoirs().seed(), lags)));

        boolean adds = quantum.beats(classical, rounding);
        RollingOrigins chosen = adds ? quantum : classical;
        // A base alone has fitted next to nothing to the training rows, so its band can learn from them too.
        Band band = Band.of(
                chosen.fit.ridges().isEmpty()
                        ? new RollingOrigins(
                                chosen.fit,
                                settings,
                                window,
                                parts.washout(),
                                Math.min(
                                        inner.validation(),
                                        Math.max(sarima.startup() + 1, inner.rows() - Parts.TUNING_VALIDATION)))
                        : chosen);
        var held = new LongSummaryStatistics();
        Backtest delivered = test(
                Contender.RESERVOIR,
                chosen.fit,
                (row, step, forecast, level) -> held.accept(
                        band.around(
                                                forecast,
                                                step,
                                                chosen.fit
                                                        .candidate()
                                                        .scalings()
                                                        .getLast(),
                                                level)
                                        .contains(series.target(row))
                                ? 1
                                : 0));
        Backtest trial = adds ? delivered : test(Contender.RESERVOIR, quantum.fit);
        skills.add(adds ? delivered.skill : classicalTest.skill.givenBy(Contender.RESERVOIR));
        return new Forecast(
                series,
                parts,
                adds ? model(machine, delivered.rule, band, delivered.end) : unread(machine, trial, delivered, band),
                skills,
                trial.skill,
                sarima,
                Stream.concat(outliers.rows().stream(), delivered.setAside.stream())
                        .toList(),
                held.getAverage());
    }

    private RollingOrigins tune(Contender contender, List<Candidate> grid) {
        // Steps in between are much alike, so powers of two and the last stand for them.
        List<Integer> judged = settings.readoutSteps().stream()
                .filter(step -> Integer.bitCount(step) == 1 || step == settings.horizon())
                .toList();
        Candidate candidate = new Tuner(window, inner, judged).pick("tuning " + Names.of(contender), grid, runner);
        return rehearse(new TunedCandidate(
                candidate,
                Validation.of(candidate, window, inner, settings.readoutSteps(), Accuracy.STANDARD).stream()
                        .map(Validation::ridge)
                        .toList()));
    }

    /// On the validation rows, and on as many before them.
    private RollingOrigins rehearse(TunedCandidate fit) {
        return new RollingOrigins(
                fit, settings, window, parts.washout(), 2 * inner.validation() - inner.test(), inner.validation());
    }

    private Backtest test(Contender contender, TunedCandidate fit) {
        return test(contender, fit, (_, _, _, _) -> {});
    }

    private Backtest test(Contender contender, TunedCandidate fit, Backtest.ForecastListener listener) {
        return new Backtest(
                contender,
                fit,
                settings,
                outliers.cleaned(),
                parts.washout(),
                parts.test(),
                runner.progress(),
                listener);
    }

    private ForecastModel model(QuantumMachine machine, ForecastReadout rule, Band band, Snapshot end) {
        return new ForecastModel(series.names(), machine, settings.reservoirs().seed(), rule, band, end);
    }

    /// The `classical` model, beside a reservoir whose features all have the weight 0.
    private ForecastModel unread(QuantumMachine machine, Backtest trial, Backtest classical, Band band) {
        ForecastReadout rule = classical.rule;
        int features = machine.features();
        int components = trial.end.state().columns() - (trial.end.features().columns() - features);
        BiFunction<Matrix, Integer, Matrix> first =
                (row, count) -> row.columns(IntStream.range(0, count).toArray());
        Snapshot end = classical.end;
        return model(
                machine,
                new ForecastReadout(
                        rule.scalings(),
                        rule.method(),
                        rule.horizon(),
                        Matrix.zero(rule.weights().rows(), features).beside(rule.weights())),
                band,
                new Snapshot(
                        end.rows(),
                        end.latest(),
                        end.filters(),
                        first.apply(trial.end.state(), components).beside(end.state()),
                        first.apply(trial.end.features(), features).beside(end.features())));
    }
}
