package org.qrc4j.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.qrc4j.task.Task;

/// The settings with which one design is scored in one condition.
///
/// @param chosen the winning candidate, or [Condition#NONE] if nothing is selected
public record Selection(Condition condition, String design, Condition chosen, Setup setup) {
    /// One per condition and design, judged on the validation seeds by the first task.
    static List<Selection> of(Experiment experiment, Runner runner) {
        List<List<Selection>> contests = new ArrayList<>();
        List<Condition> candidates = experiment.candidates().points();
        for (Condition condition : experiment.sweep().points()) {
            List<Setup> setups = candidates.stream()
                    .map(condition::with)
                    .map(experiment.setups())
                    .toList();
            for (String label : setups.getFirst().labels()) {
                contests.add(IntStream.range(0, setups.size())
                        .mapToObj(k -> new Selection(condition, label, candidates.get(k), setups.get(k)))
                        .toList());
            }
        }
        if (candidates.size() == 1) {
            return contests.stream().map(List::getFirst).toList();
        }
        List<Arm> arms = contests.stream()
                .flatMap(List::stream)
                .map(entrant -> new Arm(
                        entrant.name(), entrant.setup.withTasks(entrant.task().forSelection()), entrant.design))
                .toList();
        var table = new ScoreTable(Schedule.score(runner, "selecting", arms, experiment.validationSeeds(), false)
                .scores());
        return contests.stream().map(entrants -> best(entrants, table)).toList();
    }

    /// Forgetting on more reservoirs comes first, since a mean over the others would be a biased one.
    private static Selection best(List<Selection> entrants, ScoreTable table) {
        Function<Selection, double[]> scores = entrant ->
                table.ranked(entrant.name(), entrant.design, entrant.task().name()).values().stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray();

        return Collections.max(
                entrants,
                Comparator.comparingInt((Selection entrant) -> scores.apply(entrant).length)
                        .thenComparingDouble(entrant -> entrant.task().metric().sign()
                                * Arrays.stream(scores.apply(entrant)).sum()));
    }

    Arm arm() {
        return new Arm(condition.name(), setup, design);
    }

    private String name() {
        return condition.with(chosen).name();
    }

    private Task task() {
        return setup.tasks().getFirst();
    }
}
