package org.qrc4j.forecast;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Names;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Score;
import org.qrc4j.statistics.Estimate;

/// A fitted model, and how it tested beside the baselines.
///
/// @param model fitted to the training and validation rows, and run on to the last row
/// @param skills one per contender, in their order
/// @param coverage the share of the model's test forecasts, at all steps, whose band held the truth
public record Forecast(Series series, Parts parts, ForecastModel model, List<Skill> skills, double coverage) {
    private static final int BLOCKS = 20;

    public Forecast {
        skills = List.copyOf(skills);
    }

    public Skill skill(Contender contender) {
        return skills.stream()
                .filter(skill -> skill.contender() == contender)
                .findFirst()
                .orElseThrow();
    }

    /// How many of the reservoir's one-step test forecasts were raised to 0, since the series was never negative.
    public long raisedToZero() {
        return model.rule().scalings().getLast().keepsSign(0)
                        && !model.rule().persistent().getFirst()
                ? Arrays.stream(skill(Contender.RESERVOIR).predictions().column(0))
                        .filter(value -> value == 0)
                        .count()
                : 0;
    }

    /// By their error one step ahead, best first. A tie goes to the simpler.
    public List<Skill> oneStepRanking() {
        return skills.stream()
                .sorted(Comparator.comparingDouble(skill -> skill.errors().getFirst()))
                .toList();
    }

    /// The same by their mean error over all further steps.
    public List<Skill> multiStepRanking() {
        return skills.stream()
                .sorted(Comparator.comparingDouble(Skill::multiStepError))
                .toList();
    }

    /// By how much the reservoir's one-step squared error is below that of `rival`. Errors come in bursts, so the
    /// standard error is that of the means of 20 stretches of the test rows.
    public Estimate advantage(Contender rival) {
        Matrix own = skill(Contender.RESERVOIR).predictions();
        Matrix other = skill(rival).predictions();
        return Estimate.ofBlocks(
                IntStream.range(0, own.rows())
                        .mapToDouble(k -> {
                            double truth = series.target(parts.test() + k);
                            return Math.pow(truth - other.get(k, 0), 2) - Math.pow(truth - own.get(k, 0), 2);
                        })
                        .filter(Double::isFinite)
                        .toArray(),
                BLOCKS);
    }

    /// Every number, with the contender as the design.
    public List<Score> scores() {
        return skills.stream()
                .flatMap(skill -> numbers(skill).entrySet().stream()
                        .filter(number -> !number.getValue().isNaN())
                        .map(number -> new Score(
                                "",
                                Names.of(skill.contender()),
                                model.reservoir().qubits(),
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
            numbers.put("persistent-steps", (double) skill.persistent().size());
            numbers.put("outside", skill.outside());
            numbers.put("clipped", skill.clipped());
        }
        if (skill.contender() == Contender.RESERVOIR) {
            numbers.put("coverage", coverage);
        }
        return numbers;
    }
}
