package org.qrc4j.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.experiment.Prediction;
import org.qrc4j.experiment.Results;
import org.qrc4j.machine.Episode;
import org.qrc4j.task.DataTask;
import org.qrc4j.task.Task;
import org.qrc4j.task.ValidTime;

/// Draws what each design's readout gave on the test rows of the first reservoir: beside the targets, or as a confusion
/// matrix.
record PredictionFigures(Results results, List<String> designs, Task task, ReportBuilder page) {
    private static final int ROWS_IN_TIME = 120;
    private static final int MOST_DESIGNS = 4;
    private static final int MOST_CLASSES = 50;

    void draw() {
        // Of a sweep, each design shows the condition in which its mean is best.
        Set<String> seen = new HashSet<>();
        List<Prediction> shown = results.summaries().stream()
                .filter(summary -> summary.task().name().equals(task.name()))
                .sorted(Comparator.comparingDouble(
                        summary -> -task.metric().sign() * summary.estimate().mean()))
                .filter(summary -> seen.add(summary.design()))
                .flatMap(summary -> results.predictions().stream()
                        .filter(p -> p.task().equals(task.name())
                                && p.design().equals(summary.design())
                                && p.condition().equals(summary.condition().name())))
                .limit(MOST_DESIGNS)
                .toList();
        if (shown.isEmpty()) {
            return;
        }
        String subject = " on the first reservoir"
                + (seen.size() > shown.size() ? ", for the best " + shown.size() + " designs" : "")
                + shown.stream()
                        .filter(p -> !p.condition().isEmpty())
                        .map(p -> "; " + p.design() + " at " + p.condition())
                        .collect(Collectors.joining())
                + ".";
        if (task instanceof DataTask own && !own.data().classes().isEmpty()) {
            drawConfusion(own.data().classes(), shown, subject);
        } else {
            IntStream.range(0, shown.getFirst().targets().size()).forEach(target -> drawTarget(target, shown, subject));
        }
    }

    private void drawConfusion(List<String> classes, List<Prediction> shown, String subject) {
        int n = classes.size();
        if (n > MOST_CLASSES) {
            page.paragraph("There are too many classes to draw a confusion matrix.");
            return;
        }
        List<Charts.Tile> cells = new ArrayList<>();
        for (Prediction p : shown) {
            int[] counts = new int[n * n];
            List<Double> truth = p.targets().getFirst();
            IntStream.range(0, truth.size())
                    .forEach(k -> counts[
                            n * truth.get(k).intValue()
                                    + p.predicted().getFirst().get(k).intValue()]++);
            IntStream.range(0, n * n)
                    .forEach(k -> cells.add(new Charts.Tile(p.design(), k % n, n - 1 - k / n, counts[k])));
        }
        page.figure(
                task.name() + "-confusion",
                Charts.counts(
                        cells,
                        Scale.named("Predicted class", classes),
                        Scale.named("True class", classes.reversed()),
                        "Test rows"),
                "The confusion matrix of "
                        + shown.getFirst().targets().getFirst().size() + " test rows" + subject);
    }

    private void drawTarget(int target, List<Prediction> shown, String subject) {
        boolean loop = task instanceof ValidTime;
        boolean several = shown.getFirst().targets().size() > 1;
        String suffix = several ? "-" + (target + 1) : "";
        String quantity = loop ? "Scaled " + "xyz".charAt(target) : several ? "Target " + (target + 1) : "Target";
        Episode episode = task.episode();
        if (episode == null || (episode.steps() == 1 && episode.stateQubits() == 0)) {
            List<Charts.Curve> lines = Stream.concat(
                            Stream.of(inTime(
                                    "Target",
                                    Charts.TRUTH,
                                    shown.getFirst().targets().get(target))),
                            shown.stream()
                                    .map(p -> inTime(
                                            p.design(),
                                            designs.indexOf(p.design()),
                                            p.predicted().get(target))))
                    .toList();
            page.figure(
                    task.name() + "-prediction" + suffix,
                    Charts.lines(lines, Scale.linear(loop ? "Steps ahead" : "Test row"), Scale.linear(quantity)),
                    "Predictions beside the target" + subject);
        }
        if (!loop) {
            List<Charts.Curve> dots = shown.stream()
                    .map(p -> new Charts.Curve(
                            p.design(),
                            designs.indexOf(p.design()),
                            IntStream.range(0, p.targets().get(target).size())
                                    .mapToObj(k -> new Charts.Mark(
                                            p.targets().get(target).get(k),
                                            p.predicted().get(target).get(k)))
                                    .toList()))
                    .toList();
            page.figure(
                    task.name() + "-scatter" + suffix,
                    Charts.scatter(dots, Scale.linear(quantity), Scale.linear("Prediction"))
                            .layer("abline", "slope", 1.0, "intercept", 0.0, "color", "#7F7F7F", "size", 0.4),
                    "Prediction against target" + subject);
        }
    }

    private static Charts.Curve inTime(String name, int colour, List<Double> values) {
        return new Charts.Curve(
                name,
                colour,
                IntStream.range(0, Math.min(ROWS_IN_TIME, values.size()))
                        .mapToObj(k -> new Charts.Mark(k + 1, values.get(k)))
                        .toList());
    }
}
