package org.qrc4j.cli.report;

import java.util.ArrayList;
import java.util.List;
import org.qrc4j.forecast.Contender;
import org.qrc4j.forecast.Forecast;
import org.qrc4j.forecast.Skill;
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
        if (!reservoir.persistent().isEmpty()) {
            sentences.add("At "
                    + (reservoir.persistent().size() == horizon
                            ? "every step"
                            : reservoir.persistent().size() + " of the " + horizon + " steps")
                    + ", no readout of the reservoir clearly beat persistence on the validation rows, so its forecast"
                    + " there repeats the latest value.");
        }
        if (reservoir.outside() > 0) {
            sentences.add(Math.round(
                            reservoir.outside() * reservoir.predictions().rows()) + " of the "
                    + reservoir.predictions().rows() + " test rows lay outside the training range, and were compressed"
                    + " to fit the reservoir's input.");
        }
        if (forecast.raisedToZero() > 0) {
            sentences.add(
                    "The training rows are never negative, so a model that is fed their levels forecasts no less than 0."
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
        if (ratio == 1 || !Double.isFinite(ratio)) {
            return opening + "The reservoir adds nothing to it.";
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

    private static String name(Skill skill) {
        return switch (skill.contender()) {
            case PERSISTENCE -> "persistence";
            case LINEAR -> "linear autoregression";
            case QUADRATIC -> "quadratic autoregression";
            case ESN -> "the echo state network";
            case RESERVOIR -> "the quantum reservoir";
        };
    }
}
