package org.qrc4j.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Selection;
import org.qrc4j.experiment.Setup;
import org.qrc4j.experiment.Summary;
import org.qrc4j.task.DelayTask;
import org.qrc4j.task.Memory;
import org.qrc4j.task.ProcessingCapacity;
import org.qrc4j.task.Task;

/// The report of `qrc compare`.
public final class ComparisonReport {
    private final Results results;
    private final List<String> designs;
    private final ReportBuilder page;

    private final Set<String> parameters;

    private ComparisonReport(ReportBuilder page, Results results, Set<String> parameters) {
        this.parameters = parameters;
        this.page = page;
        this.results = results;
        designs =
                results.selections().stream().map(Selection::design).distinct().toList();
    }

    /// The report of these `results`.
    ///
    /// @param parameters the swept names that are the user's own, and no settings
    public static Report of(Results results, Set<String> parameters) {
        return new ComparisonReport(new ReportBuilder("Comparison of couplings"), results, parameters).build();
    }

    static Report addTo(ReportBuilder page, Results results) {
        return new ComparisonReport(page, results, Set.of()).build();
    }

    private Report build() {
        Setup setup = results.selections().getFirst().setup();
        Experiment experiment = results.experiment();
        page.note(new Assumptions(results).text());
        for (Task task : setup.tasks()) {
            page.heading(task.title()).table(ComparisonTables.scores(results, task));
            addContext(task);
            if (experiment.sweep().axes().isEmpty()) {
                drawScores(task);
                drawParts(task);
            } else {
                new SweepFigures(results, designs, task, page, parameters).draw();
            }
            new PredictionFigures(results, designs, task, page).draw();
        }
        Table details = ComparisonTables.details(results);
        if (details != null) {
            page.heading("Details").table(details);
        }
        if (!experiment.candidates().axes().isEmpty()) {
            page.note("Settings were selected by " + setup.tasks().getFirst().name() + " on "
                    + (setup.tasks().getFirst().isDrawn() ? "" : "the validation rows of ")
                    + Format.plural(experiment.validationSeeds().size(), "other reservoir") + ".");
        }
        return page.heading("How to read this")
                .paragraph(
                        "All designs share each reservoir's couplings and inputs. A gain is the mean difference from "
                                + designs.getFirst()
                                + " on the same reservoir, signed so that positive is better, and a win is a reservoir where it is positive."
                                + " Intervals are Student's, at 95%. The p-values come from flipping the signs of the differences, and are"
                                + " adjusted by Holm's method over all gains of a condition.")
                .paragraph("scores.csv has every number, summary.csv the statistics, and run.json the settings.")
                .build();
    }

    /// What the task's score has to be read against.
    private void addContext(Task task) {
        if (task instanceof Memory) {
            page.table(ComparisonTables.scores(
                    results,
                    Memory.TOTAL + ": The whole memory, above chance at any delay",
                    results.summaries(task, Memory.TOTAL)));
        } else if (task instanceof ProcessingCapacity) {
            String bounds = results.scores().stream()
                    .filter(score -> score.metric().equals(ProcessingCapacity.BOUND))
                    .map(score -> Format.count(score.value()))
                    .distinct()
                    .collect(Collectors.joining(", "));
            page.note("The bound on ipc is " + bounds + ": a readout holds no more targets than it has features.");
        }
    }

    private void drawScores(Task task) {
        List<Charts.Row> scores = new ArrayList<>();
        List<Charts.Row> gains = new ArrayList<>();
        for (Summary summary : ComparisonTables.ranked(results, task.name())) {
            String design = summary.design();
            int colour = designs.indexOf(design);
            Map<Long, Double> counted = results.table().ranked("", design, task.name());
            Map<Long, Double> others = results.table().values("", design, task.name());
            others.keySet().removeAll(counted.keySet());
            scores.add(new Charts.Row(
                    design,
                    colour,
                    List.copyOf(counted.values()),
                    List.copyOf(others.values()),
                    summary.estimate().mean(),
                    summary.estimate().interval()));
            Summary.Effect effect = summary.effect();
            if (effect != null) {
                gains.add(new Charts.Row(
                        design,
                        colour,
                        List.of(),
                        List.of(),
                        effect.estimate().mean(),
                        effect.estimate().interval()));
            }
        }
        String dots = results.experiment().seeds().size() > Charts.MOST_DOTS
                ? "A dot for each of the first " + Charts.MOST_DOTS + " reservoirs"
                : "A dot per reservoir";
        String crosses = scores.stream().allMatch(row -> row.leftOut().isEmpty())
                ? ""
                : " A cross is a reservoir that does not forget.";
        page.figure(
                task.name() + "-scores",
                Charts.strip(scores, Scale.score(task)),
                dots + "; in black, the mean and its 95% interval." + crosses);
        if (!gains.isEmpty()) {
            page.figure(
                    task.name() + "-effects",
                    Charts.forest(gains, gain(designs.getFirst())),
                    task.title() + ": paired gains with 95% intervals; positive is better.");
        }
    }

    static Scale gain(String reference) {
        return Scale.linear("Gain over “" + Scale.brief(Labels.series(reference)) + "”");
    }

    private void drawParts(Task task) {
        if (task instanceof DelayTask delayed) {
            page.figure(
                    task.name() + "-by-delay",
                    Charts.lines(
                            parts(delayed.firstDelay(), delayed.delays(), delayed::delayName),
                            Scale.whole("Delay τ", delayed.delays()),
                            Scale.linear("Capacity").upTo(1)),
                    "Capacity at each delay, with 95% bands.");
        } else if (task instanceof ProcessingCapacity capacity) {
            int degrees = capacity.windows().size();
            page.figure(
                    task.name() + "-by-degree",
                    Charts.lines(
                            parts(1, degrees, capacity::degreeName),
                            Scale.whole("Degree", degrees),
                            Scale.linear("Capacity").upTo(task.highest())),
                    "Capacity above chance at each degree, with 95% bands.");
        }
    }

    private List<Charts.Curve> parts(int first, int last, IntFunction<String> metric) {
        return IntStream.range(0, designs.size())
                .mapToObj(d -> new Charts.Curve(
                        designs.get(d),
                        d,
                        IntStream.rangeClosed(first, last)
                                .mapToObj(k -> Charts.Mark.of(
                                        k, results.table().estimate("", designs.get(d), metric.apply(k))))
                                .toList()))
                .toList();
    }
}
