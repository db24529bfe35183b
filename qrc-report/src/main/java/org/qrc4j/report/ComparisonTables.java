package org.qrc4j.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.ScoreTable;
import org.qrc4j.experiment.Selection;
import org.qrc4j.experiment.Summary;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.task.Task;

/// The tables of a comparison.
final class ComparisonTables {
    private ComparisonTables() {}

    /// The designs of each condition, best first. Those that never forget come last.
    static List<Summary> ranked(Results results, String task) {
        return ranked(results.summaries().stream()
                .filter(summary -> summary.task().name().equals(task))
                .toList());
    }

    private static List<Summary> ranked(List<Summary> summaries) {
        return summaries.stream()
                .collect(Collectors.groupingBy(Summary::condition, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(designs -> designs.stream()
                        .sorted(Comparator.comparingDouble(
                                s -> -s.task().metric().sign() * s.estimate().mean())))
                .toList();
    }

    static Table scores(Results results, Task task) {
        String title = task.name() + ": " + task.title() + ", " + (task.metric().higherIsBetter() ? "higher" : "lower")
                + " is better";
        return scores(results, title, ranked(results, task.name()));
    }

    static Table scores(Results results, String title, List<Summary> summaries) {
        String reference = results.selections().getFirst().design();
        List<String> header = List.of(
                "condition",
                "design",
                "mean",
                "95% interval",
                "gain over " + reference,
                "95% interval",
                "wins",
                "p (Holm)",
                "note");
        return new Table(
                title,
                header,
                ranked(summaries).stream().map(ComparisonTables::row).toList());
    }

    private static List<String> row(Summary summary) {
        Estimate estimate = summary.estimate();
        List<String> row = new ArrayList<>(List.of(
                summary.condition().name(),
                summary.design(),
                Format.number(estimate.mean()),
                Format.interval(estimate.interval())));
        Summary.Effect effect = summary.effect();
        row.addAll(effect == null ? Collections.nCopies(4, "") : cells(effect));
        int leftOut = summary.leftOut();
        row.add(
                leftOut == 0
                        ? ""
                        : estimate.n() == 0
                                ? "does not forget"
                                : "does not forget on " + leftOut + " of " + (leftOut + estimate.n()) + ", left out");
        return row;
    }

    /// The gain, its interval, the wins and the adjusted p.
    static List<String> cells(Summary.Effect effect) {
        Estimate gain = effect.estimate();
        return List.of(
                (gain.mean() > 0 ? "+" : "") + Format.number(gain.mean()),
                Format.interval(gain.interval()),
                effect.wins() + "/" + gain.n(),
                Format.p(effect.holm()));
    }

    /// What each design was run with, and what a task's score alone would hide. Null if there is nothing to tell.
    static @Nullable Table details(Results results) {
        ScoreTable table = results.table();
        Map<String, String> columns = new LinkedHashMap<>();
        columns.put(Score.MULTIPLIER, "matched multiplier");
        for (Task task : results.selections().getFirst().setup().tasks()) {
            String name = task.name();
            columns.put(name + "-clipped", name + " share clipped");
            columns.put(name + "-constant", name + " of a constant");
            Stream.of("restart", "rewind", "online")
                    .forEach(way -> columns.put(name + "-preparations-" + way, name + " preparations, " + way));
        }
        List<List<String>> rows = new ArrayList<>();
        for (Selection selection : results.selections()) {
            String condition = selection.condition().name();
            List<String> row = new ArrayList<>(
                    List.of(condition, selection.design(), selection.chosen().name()));
            columns.keySet()
                    .forEach(metric -> row.add(Format.number(table.estimate(condition, selection.design(), metric)
                            .mean())));
            rows.add(row);
        }
        if (rows.stream().allMatch(row -> row.stream().skip(2).allMatch(String::isEmpty))) {
            return null;
        }
        return new Table(
                "Details, as means over the reservoirs",
                Stream.concat(Stream.of("condition", "design", "selected"), columns.values().stream())
                        .toList(),
                rows);
    }
}
