package org.qrc4j.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.design.Designed;
import org.qrc4j.design.Designer;
import org.qrc4j.design.ShotCurves;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Score;
import org.qrc4j.task.Task;

/// How a design holds up under shot noise, and under errors in its numbers.
record ShotsSection(Designed designed, Task task) {
    void addTo(ReportBuilder page) {
        page.heading("Shots and errors");
        ShotCurves curves = designed.byShots();
        if (curves == null) {
            page.note(
                    "Grouped shots would take more readings than a run may have, so the scores against shots are left out.");
        } else {
            addTo(page, curves);
        }
        Optional.ofNullable(designed.underErrors()).ifPresent(results -> page.table(errors(results)));
    }

    private void addTo(ReportBuilder page, ShotCurves curves) {
        List<String> labels = curves.results().selections().getFirst().setup().labels();
        Set<Long> shots = curves.curve(Designer.NAME, task).keySet();
        curves.saving(task).ifPresent(saving -> page.note(words(saving, curves.shots())));
        page.table(new Table(
                task.name() + " against the shots of each setting, sampled",
                Stream.concat(Stream.of("shots"), labels.stream()).toList(),
                shots.stream()
                        .map(n -> Stream.concat(
                                        Stream.of(Format.count((double) n)),
                                        labels.stream()
                                                .map(label ->
                                                        Format.number(Objects.requireNonNull(curves.curve(label, task)
                                                                        .get(n))
                                                                .estimate()
                                                                .mean())))
                                .toList())
                        .toList()));
        page.figure(
                "shots",
                Charts.lines(
                        IntStream.range(0, labels.size())
                                .mapToObj(k -> new Charts.Curve(
                                        labels.get(k),
                                        k,
                                        curves.curve(labels.get(k), task).entrySet().stream()
                                                .map(point -> Charts.Mark.of(
                                                        (double) point.getKey(),
                                                        point.getValue().estimate()))
                                                .toList()))
                                .toList(),
                        Scale.log("Shots per setting"),
                        Scale.score(task)),
                "The score against the shots of each measurement setting, with 95% bands over the reservoirs.");
    }

    private String words(ShotCurves.Saving saving, long shots) {
        String score = "At " + Format.count((double) shots) + " shots per setting, the design scores "
                + Format.number(saving.score()) + " on " + task.name() + ". ";
        boolean fewer = saving.factor() >= 1;
        String factor = new BigDecimal(fewer ? saving.factor() : 1 / saving.factor())
                .round(new MathContext(2))
                .toPlainString();
        return score
                + (fewer && !saving.exact()
                        ? "No reference reaches that, even with " + factor + " times as many."
                        : "It needs " + (saving.exact() ? "about " : "over ") + factor + " times "
                                + (fewer ? "fewer" : "more") + " shots than " + saving.reference()
                                + ", the best reference, for that score.");
    }

    /// The spread is that between the draws on one reservoir, as a mean over the reservoirs.
    private Table errors(Results results) {
        List<List<String>> rows = new ArrayList<>();
        for (Task each : results.selections().getFirst().setup().tasks()) {
            Map<Boolean, List<Score>> byNominal = results.scores().stream()
                    .filter(score -> score.design().equals(Designer.NAME)
                            && score.metric().equals(each.name()))
                    .collect(
                            Collectors.partitioningBy(score -> score.condition().equals("draw=0")));
            List<double[]> byReservoir = byNominal.getOrDefault(false, List.of()).stream()
                    .collect(Collectors.groupingBy(
                            score -> String.valueOf(score.seed()), TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(scores -> scores.stream().mapToDouble(Score::value).toArray())
                    .toList();
            int sign = each.metric().sign();
            rows.add(Stream.concat(
                            Stream.of(each.name()),
                            DoubleStream.of(
                                            byNominal.getOrDefault(true, List.of()).stream()
                                                    .mapToDouble(Score::value)
                                                    .average()
                                                    .orElseThrow(),
                                            mean(byReservoir, Vectors::mean),
                                            mean(
                                                    byReservoir,
                                                    scores -> Math.sqrt(Vectors.variance(scores)
                                                            * scores.length
                                                            / (scores.length - 1))),
                                            mean(
                                                    byReservoir,
                                                    scores -> sign
                                                            * Arrays.stream(scores)
                                                                    .map(score -> sign * score)
                                                                    .min()
                                                                    .orElseThrow()))
                                    .mapToObj(Format::number))
                    .toList());
        }
        return new Table(
                "The design under " + (results.experiment().sweep().points().size() - 1) + " draws of its errors"
                        + (results.selections().getFirst().setup().measurement().isNoisy() ? ", with shots" : "")
                        + ", each with its readout trained again",
                List.of("task", "as designed", "with errors", "standard deviation", "worst draw"),
                rows);
    }

    private static double mean(List<double[]> groups, ToDoubleFunction<double[]> of) {
        return groups.stream().mapToDouble(of).average().orElseThrow();
    }
}
