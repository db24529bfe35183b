package org.qrc4j.forecast;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.experiment.Score;
import org.qrc4j.seasonal.Sarima;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.statistics.Interval;

/// A fitted model, and how it tested beside the baselines.
///
/// @param series the rows that were given
/// @param parts how they were divided for training, validation and testing
/// @param model fitted to the training and validation rows, and run on to the last row
/// @param skills one per contender that took part, in their order
/// @param quantum how the model tests with the reservoir's features, even if it leaves them out
/// @param sarima the classical model of the target, with the seasons that were found
/// @param outliers the rows that were set aside as such, from 0
/// @param coverage the share of the model's test forecasts, at all steps, whose band held the truth
public record Forecast(
        Series series,
        Parts parts,
        ForecastModel model,
        List<Skill> skills,
        Skill quantum,
        Sarima sarima,
        List<Integer> outliers,
        double coverage) {
    private static final int BLOCKS = 20;

    public Forecast {
        skills = List.copyOf(skills);
        outliers = List.copyOf(outliers);
    }

    /// The squared error that rounding alone can cause in forecasts of `series`. Smaller ones are a tie.
    static double rounding(Series series) {
        double[] values = IntStream.range(0, series.rows())
                .mapToDouble(series::target)
                .filter(Double::isFinite)
                .toArray();
        return 1e-18 * Vectors.variance(values)
                + Math.pow(1e-13 * Arrays.stream(values).map(Math::abs).max().orElse(0), 2);
    }

    public Skill skill(Contender contender) {
        return skills.stream()
                .filter(skill -> skill.contender() == contender)
                .findFirst()
                .orElseThrow();
    }

    /// How many of the model's one-step test forecasts were raised to 0, since the series was never negative.
    @Internal
    public long raisedToZero() {
        return model.rule().scalings().getLast().nonNegative()
                ? Arrays.stream(skill(Contender.RESERVOIR).predictions().column(0))
                        .filter(value -> value == 0)
                        .count()
                : 0;
    }

    /// The contenders by their one-step error, best first. A tie goes to the simpler.
    public List<Skill> oneStepRanking() {
        return ranking(skill -> skill.errors().getFirst());
    }

    /// The same by their mean error over all further steps.
    public List<Skill> multiStepRanking() {
        return ranking(Skill::multiStepError);
    }

    private List<Skill> ranking(ToDoubleFunction<Skill> error) {
        double rounding = rounding(series);
        return skills.stream()
                .sorted(Comparator.comparingDouble(skill -> Math.max(rounding, error.applyAsDouble(skill))))
                .toList();
    }

    /// By how much the model's one-step squared error is below that of `rival`. Errors come in bursts, so the
    /// standard error is that of the means of 20 stretches of the test rows.
    public Estimate advantage(Contender rival) {
        double rounding = rounding(series);
        Estimate gain =
                Estimate.ofBlocks(Vectors.minus(squares(skill(rival)), squares(skill(Contender.RESERVOIR))), BLOCKS);
        return new Estimate(gain.n(), rounding * gain.mean(), rounding * gain.standardError());
    }

    /// The share of the one-step squared error that the quantum features remove from the same model without them.
    public double quantumGain() {
        return 1 - Math.exp(logRatio().mean());
    }

    /// Its 95% interval.
    public Interval quantumGainInterval() {
        Interval ratio = logRatio().interval();
        return new Interval(1 - Math.exp(ratio.high()), 1 - Math.exp(ratio.low()));
    }

    /// Of the errors with and without the quantum features, by the delta method.
    private Estimate logRatio() {
        double[] with = squares(quantum);
        double[] without = squares(skill(Contender.LINEAR));
        Estimate spread = Estimate.ofBlocks(
                Vectors.minus(
                        Vectors.times(with, 1 / Vectors.mean(with)), Vectors.times(without, 1 / Vectors.mean(without))),
                BLOCKS);
        return new Estimate(spread.n(), Math.log(Vectors.mean(with) / Vectors.mean(without)), spread.standardError());
    }

    /// The one-step squared errors of the test rows that have a value, in units of rounding, where their own squares
    /// cannot overflow.
    private double[] squares(Skill skill) {
        double rounding = rounding(series);
        return IntStream.range(parts.test(), parts.rows())
                .filter(row -> !Double.isNaN(series.target(row)))
                .mapToDouble(row -> Math.max(
                        1, Math.pow(series.target(row) - skill.predictions().get(row - parts.test(), 0), 2) / rounding))
                .toArray();
    }

    /// Every number, with the contender as the design.
    public List<Score> scores() {
        return skills.stream()
                .flatMap(skill -> numbers(skill).entrySet().stream()
                        .filter(number -> !number.getValue().isNaN())
                        .map(number -> new Score(
                                "",
                                Names.of(skill.contender()),
                                model.reservoir().model().qubits(),
                                model.seed(),
                                number.getKey(),
                                number.getValue())))
                .toList();
    }

    private Map<String, Double> numbers(Skill skill) {
        Map<String, Double> numbers = new LinkedHashMap<>();
        numbers.put("nmse", skill.nmse(1));
        numbers.put("rmse", Math.sqrt(skill.errors().getFirst()));
        numbers.put("nmse-multi-step", skill.multiStepNmse());
        for (int step = 2; step <= skill.errors().size(); step++) {
            numbers.put("nmse-step" + step, skill.nmse(step));
        }
        if (skill.contender() != Contender.PERSISTENCE) {
            numbers.put("features", (double) skill.features());
            numbers.putAll(skill.settings().selected());
            numbers.put("selected-ridge", skill.ridge());
            numbers.put("falls-back", skill.uses() == skill.contender() ? 0.0 : 1.0);
            numbers.put("outside", skill.outside());
            numbers.put("clipped", skill.clipped());
        }
        if (skill.contender() == Contender.RESERVOIR) {
            numbers.put("coverage", coverage);
            numbers.put("quantum-gain", quantumGain());
            numbers.put("quantum-gain-low", quantumGainInterval().low());
            numbers.put("quantum-gain-high", quantumGainInterval().high());
            numbers.put("quantum-nmse", quantum.nmse(1));
            numbers.put("quantum-nmse-multi-step", quantum.multiStepNmse());
        }
        return numbers;
    }
}
