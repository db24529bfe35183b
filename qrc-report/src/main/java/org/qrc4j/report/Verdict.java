package org.qrc4j.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.qrc4j.forecast.Contender;
import org.qrc4j.forecast.Forecast;
import org.qrc4j.forecast.Skill;
import org.qrc4j.seasonal.Sarima;
import org.qrc4j.statistics.Interval;

/// Says in words whether the reservoir was worth it.
final class Verdict {
    private Verdict() {}

    static List<String> of(Forecast forecast) {
        List<String> sentences = new ArrayList<>();
        Skill reservoir = forecast.skill(Contender.RESERVOIR);
        int horizon = forecast.model().rule().horizon();
        sentences.add(oneStep(forecast, reservoir));
        Skill far = forecast.multiStepRanking().getFirst();
        if (!Double.isNaN(far.multiStepError())) {
            sentences.add("Over 2 to " + horizon + " steps, the winner is " + name(far) + ".");
        }
        sentences.add(structure(forecast.sarima()));
        sentences.add(quantum(forecast, reservoir));
        outliers(forecast.outliers(), 0).ifPresent(sentences::add);
        if (reservoir.outside() > 0 && reservoir.uses() == Contender.RESERVOIR) {
            sentences.add(Math.round(
                            reservoir.outside() * reservoir.predictions().rows()) + " of the "
                    + reservoir.predictions().rows() + " test rows lay outside the training range, and were compressed"
                    + " to fit the reservoir's input.");
        }
        if (forecast.raisedToZero() > 0) {
            sentences.add("The training rows are never negative, so the model forecasts no less than 0."
                    + " That raised " + forecast.raisedToZero() + " of the reservoir's one-step forecasts.");
        }
        if (!Double.isNaN(reservoir.clipped())) {
            sentences.add("In its closed loops, " + Format.share(reservoir.clipped())
                    + " of the values that the reservoir fed back were clipped to the training range.");
        }
        return sentences;
    }

    private static String oneStep(Forecast forecast, Skill reservoir) {
        Skill winner = forecast.oneStepRanking().getFirst();
        Skill rival = forecast.oneStepRanking().stream()
                .filter(skill -> !skill.equals(reservoir))
                .findFirst()
                .orElseThrow();
        double ratio = reservoir.errors().getFirst() / rival.errors().getFirst();
        Interval advantage = forecast.advantage(rival.contender()).interval();
        String opening = "One step ahead, the winner is " + name(winner) + ". ";
        if (forecast.advantage(rival.contender()).mean() == 0 || !Double.isFinite(ratio)) {
            return opening + "The reservoir's forecast ties with it.";
        }
        return opening + "The reservoir's error is "
                + (ratio > 2
                        ? Format.number(ratio) + " times"
                        : Format.share(Math.abs(ratio - 1)) + (ratio < 1 ? " below" : " above"))
                + (winner.equals(reservoir) ? " that of the best classical model, " + name(rival) : " the winner's")
                + (advantage.low() > 0 || advantage.high() < 0
                        ? "; the difference is clear at 95%."
                        : "; the test rows cannot tell the two apart at 95%.");
    }

    private static String structure(Sarima sarima) {
        return (sarima.seasons().isEmpty()
                        ? "No season is used"
                        : sarima.seasons().stream()
                                .map(Object::toString)
                                .collect(Collectors.joining(
                                        " and ",
                                        sarima.seasons().size() == 1 ? "The season is " : "The seasons are ",
                                        " rows long")))
                + (sarima.logarithms() ? ", and SARIMA works on logarithms." : ".");
    }

    private static String quantum(Forecast forecast, Skill reservoir) {
        Interval gain = forecast.quantumGainInterval();
        String effect =
                Format.number(1 - forecast.quantumGain()) + " times that of the same model without them (95% interval: "
                        + Format.number(1 - gain.high()) + " to " + Format.number(1 - gain.low()) + ").";
        return reservoir.uses() == Contender.RESERVOIR
                ? "With the quantum features, the one-step squared error on the test rows is " + effect
                : "The quantum features did not clearly help before the test rows, so the forecast leaves them out and is that of "
                        + name(reservoir.uses())
                        + ". With them, the one-step squared error on the test rows would have been " + effect;
    }

    /// @param before how many rows came before those that `rows` counts
    static Optional<String> outliers(List<Integer> rows, long before) {
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of("Set aside as an outlier, and treated as a gap: "
                        + rows.stream()
                                .limit(10)
                                .map(row -> "row " + (before + row + 1))
                                .collect(Collectors.joining(", "))
                        + (rows.size() > 10 ? ", and " + (rows.size() - 10) + " more." : "."));
    }

    private static String name(Skill skill) {
        return name(skill.contender());
    }

    private static String name(Contender contender) {
        return switch (contender) {
            case SEASONAL_NAIVE -> "seasonal naive";
            case SARIMA -> "SARIMA";
            case PERSISTENCE -> "persistence";
            case LINEAR -> "linear autoregression";
            case QUADRATIC -> "quadratic autoregression";
            case ESN -> "the echo state network";
            case RESERVOIR -> "the quantum reservoir";
        };
    }
}
