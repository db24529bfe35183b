package org.qrc4j.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Summary;
import org.qrc4j.task.Task;

/// Draws one task over a sweep: lines for one setting, heat maps for two, and more heat maps for more.
record SweepFigures(Results results, List<String> designs, Task task, ReportBuilder page, Set<String> parameters) {
    private static final int MOST_FIGURES = 12;
    private static final int MOST_CELLS = 20_000;

    void draw() {
        Map<String, List<?>> axes = results.experiment().sweep().axes();
        // The settings with the most values make the axes.
        List<String> names = axes.keySet().stream()
                .sorted(Comparator.comparingInt(name -> -values(name).size()))
                .toList();
        List<Summary> summaries = results.summaries().stream()
                .filter(summary -> summary.task().name().equals(task.name()))
                .toList();
        if (names.size() == 1 || values(names.get(1)).size() == 1) {
            drawLines(names.getFirst(), summaries);
            return;
        }
        Map<String, List<Summary>> slices = summaries.stream()
                .collect(Collectors.groupingBy(
                        summary -> names.stream()
                                .skip(2)
                                .map(name -> " " + name + "=" + value(summary, name))
                                .collect(Collectors.joining()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        int drawn = 0;
        for (var slice : slices.entrySet()) {
            if (drawn == MOST_FIGURES || slice.getValue().size() > MOST_CELLS) {
                page.paragraph("The rest of the sweep is too large to draw; summary.csv has all of it.");
                return;
            }
            drawHeatMap(
                    names.get(0),
                    names.get(1),
                    slice.getValue(),
                    slices.size() == 1 ? "" : "-" + (drawn + 1),
                    slice.getKey());
            drawn++;
        }
    }

    private String label(String name) {
        return Labels.setting(name, parameters.contains(name));
    }

    private List<?> values(String name) {
        return Objects.requireNonNull(results.experiment().sweep().axes().get(name));
    }

    private static Object value(Summary summary, String name) {
        return Objects.requireNonNull(summary.condition().values().get(name));
    }

    private void drawLines(String name, List<Summary> summaries) {
        Scale x = Scale.of(label(name), values(name));
        List<Charts.Curve> scores = new ArrayList<>();
        List<Charts.Curve> gains = new ArrayList<>();
        for (String design : designs) {
            List<Charts.Mark> means = new ArrayList<>();
            List<Charts.Mark> effects = new ArrayList<>();
            summaries.stream()
                    .filter(summary -> summary.design().equals(design))
                    .forEach(summary -> {
                        double position = x.position(value(summary, name));
                        means.add(Charts.Mark.of(position, summary.estimate()));
                        Summary.Effect effect = summary.effect();
                        if (effect != null) {
                            effects.add(Charts.Mark.of(position, effect.estimate()));
                        }
                    });
            Stream.of(means, effects).forEach(marks -> marks.sort(Comparator.comparingDouble(Charts.Mark::x)));
            scores.add(new Charts.Curve(design, designs.indexOf(design), means));
            gains.add(new Charts.Curve(design, designs.indexOf(design), effects));
        }
        var errors = summaries.stream()
                .filter(_ -> !task.metric().higherIsBetter())
                .mapToDouble(summary -> summary.estimate().mean())
                .filter(Double::isFinite)
                .summaryStatistics();
        page.figure(
                task.name() + "-sweep",
                Charts.lines(
                        scores,
                        x,
                        errors.getMin() > 0 && errors.getMax() > 50 * errors.getMin()
                                ? Scale.log(task.title()).upTo(task.highest())
                                : Scale.score(task)),
                "Means with 95% bands.");
        page.figure(
                task.name() + "-sweep-effects",
                Charts.lines(gains, x, ComparisonReport.gain(designs.getFirst())),
                "Paired gains with 95% bands; positive is better.");
    }

    private void drawHeatMap(String across, String up, List<Summary> summaries, String number, String slice) {
        Scale x = Scale.cells(label(across), values(across));
        Scale y = Scale.cells(label(up), values(up));
        List<Charts.Tile> cells = summaries.stream()
                .map(summary -> new Charts.Tile(
                        summary.design(),
                        x.position(value(summary, across)),
                        y.position(value(summary, up)),
                        summary.estimate().mean()))
                .toList();
        page.figure(
                task.name() + "-sweep" + number,
                Charts.heatMap(cells, x, y, task.title(), false),
                "Means" + (slice.isEmpty() ? "" : " at" + slice)
                        + (cells.stream().anyMatch(cell -> Double.isNaN(cell.value()))
                                ? ". A cell is blank where no reservoir forgets."
                                : "."));
    }
}
