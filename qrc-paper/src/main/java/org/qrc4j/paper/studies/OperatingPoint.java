package org.qrc4j.paper.studies;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Score;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.readout.Readout;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

final class OperatingPoint {
    static final Study STUDY = new Study(
            "operating-point",
            "Does collective still win when each design picks its own h, dt, strength and ridge?",
            70,
            OperatingPoint::run);

    private static final List<Double> RIDGES = Paper.FIRST_BEST.ridges();
    private static final List<Double> MULTIPLIERS =
            List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 1024.0, 2048.0);
    /// The grid ends at 128; the rest is for a winner on its edge.
    private static final int SCREENED_MULTIPLIERS = 11;

    private static final Protocol SEARCH =
            Protocol.STANDARD.withReadout(Paper.FIRST_BEST).withFullTargets();

    private record Choice(Design design, double h, double dt, double m) implements Serializable {
        Design tuned() {
            return design.withField(h).withDt(dt).times(m);
        }

        @Override
        public String toString() {
            return design.name() + " " + name();
        }

        String name() {
            return "h=" + Paper.plain(h) + " dt=" + Paper.plain(dt) + " m=" + Paper.plain(m);
        }
    }

    /// Decides a tie.
    private static final Comparator<Choice> SMALLER = Comparator.comparingDouble(Choice::m)
            .thenComparingDouble(Choice::dt)
            .thenComparingDouble(Choice::h);

    /// A choice at the ridge whose mean validation score is best, with that score if it was screened.
    private record Ranked(Choice choice, double ridge, double score) {}

    private OperatingPoint() {}

    private static void run(Lab lab) {
        List<Ranked> winners =
                Paper.BOTH.stream().map(design -> select(lab, design)).toList();
        winners.forEach(winner -> queueTest(lab, winner.choice.tuned(), winner.ridge));
        ScoreArrays table = lab.keep(lab.run("operating-point test"));

        for (int k = 0; k < winners.size(); k++) {
            Choice choice = winners.get(k).choice;
            double[] values = {choice.h, choice.dt, choice.m, winners.get(k).ridge};
            List<String> metrics = List.of("h", "dt", Score.MULTIPLIER, "ridge");
            IntStream.range(0, 4)
                    .forEach(i -> lab.keep("selected", choice.design.name(), 5, null, metrics.get(i), values[i]));
            lab.claimSame(
                    "The choice of " + choice.design.name(),
                    k == 0 ? "h=0.25 dt=0.5 m=0.25 ridge=0.000001" : "h=0.5 dt=1 m=16 ridge=0",
                    choice.name() + " ridge=" + Paper.plain(winners.get(k).ridge));
        }
        lab.claimEffect("Gain in stm", "3.945 [3.523, 4.368], 24 wins", lab.keepGain(table, "selected", "collective"));
        lab.figure(Figure.dots(
                "Test memory at each design's own operating point.",
                "Memory capacity",
                Paper.names(Paper.BOTH),
                design -> table.values("selected", design, "stm")));
        lab.control("best settings", table.gain("selected", "collective", "stm"));
        lab.caveat(
                "Local's h and collective's dt lie on the edge of the grid. Collective's score rests on very faint directions of the features, which its ridge of 0 lets it use.");
    }

    /// On fresh seeds, with the ridge frozen and fitted on all 750 rows.
    static void queueTest(Lab lab, Design tuned, double ridge) {
        Protocol test = SEARCH.withSplit(750, 0, 400).withReadout(new Readout.Fixed(ridge));
        lab.queue(
                "selected",
                Paper.SETUP.withDesigns(tuned).withTasks(Memory.STM).withProtocol(test),
                Paper.pool(301, 24));
    }

    private static Ranked select(Lab lab, Design design) {
        List<Choice> grid = new ArrayList<>();
        for (double h : new double[] {0.25, 0.5, 1, 2}) {
            for (double dt : new double[] {0.1, 0.25, 0.5, 1}) {
                MULTIPLIERS.subList(0, SCREENED_MULTIPLIERS).forEach(m -> grid.add(new Choice(design, h, dt, m)));
            }
        }
        List<Ranked> screened =
                screen(lab, grid, Paper.pool(101, 2), SEARCH.withWashout(100).withSplit(250, 100, 0));
        requireInsideGrid(screened.getFirst());
        Set<Choice> entrants = screened.stream()
                .filter(ranked -> ranked.ridge < 100)
                .limit(8)
                .map(Ranked::choice)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        while (true) {
            Ranked winner = pick(lab, entrants);
            Choice best = winner.choice;
            int place = MULTIPLIERS.indexOf(best.m);
            List<Choice> neighbours = IntStream.of(place - 1, place + 1)
                    .filter(k -> k >= 0 && k < MULTIPLIERS.size())
                    .mapToObj(k -> new Choice(design, best.h, best.dt, MULTIPLIERS.get(k)))
                    .toList();
            if (!design.equals(Paper.COLLECTIVE) || !entrants.addAll(neighbours)) {
                return requireInsideGrid(winner);
            }
        }
    }

    private static Ranked requireInsideGrid(Ranked winner) {
        if (winner.ridge == RIDGES.getLast()) {
            throw new IllegalStateException("the best ridge lies at the end of its grid, at " + winner.choice.name());
        }
        return winner;
    }

    /// The entrant and the ridge that do best on the 150 rows after the training rows of other reservoirs.
    private static Ranked pick(Lab lab, Set<Choice> entrants) {
        Protocol protocol = SEARCH.withSplit(600, 0, 150);
        Condition best = lab.select(
                "operating-point",
                Experiment.of(Paper.SETUP.withTasks(Memory.STM))
                        .withSeeds(Paper.pool(301, 24))
                        .withValidationSeeds(Paper.pool(102, 12))
                        .select(
                                "choice",
                                entrants.stream().sorted(SMALLER).toList(),
                                (s, choice) -> s.withDesigns(choice.tuned()))
                        .select(
                                "ridge",
                                RIDGES,
                                (s, ridge) -> s.withProtocol(protocol.withReadout(new Readout.Fixed(ridge)))));
        return new Ranked(best.get("choice", Choice.class), best.get("ridge", Double.class), Double.NaN);
    }

    /// Best first.
    private static List<Ranked> screen(Lab lab, List<Choice> choices, List<Long> seeds, Protocol protocol) {
        String design = choices.getFirst().design.name();
        for (Choice choice : choices) {
            lab.queue(design + "/" + choice.name(), 5, seeds, (seed, sheet) -> {
                Matrix inputs = Paper.inputs(seed, protocol.length());
                double[] scores = Memory.STM.validate(
                        inputs,
                        Scoring.features(Reservoir.STANDARD.model(choice.tuned(), seed), inputs, protocol),
                        protocol);
                IntStream.range(0, scores.length)
                        .forEach(r -> sheet.put(choice.name(), design, "ridge" + r, scores[r]));
            });
        }
        ScoreArrays table = lab.run("operating-point screen");
        return choices.stream()
                .map(choice -> Collections.max(
                        IntStream.range(0, RIDGES.size())
                                .mapToObj(r -> new Ranked(
                                        choice, RIDGES.get(r), table.mean(choice.name(), design, "ridge" + r)))
                                .toList(),
                        Comparator.comparingDouble(Ranked::score)))
                .sorted(Comparator.comparingDouble((Ranked r) -> -r.score).thenComparing(Ranked::choice, SMALLER))
                .toList();
    }
}
