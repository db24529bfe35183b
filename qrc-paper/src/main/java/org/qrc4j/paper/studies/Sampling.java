package org.qrc4j.paper.studies;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Targets;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.task.Evaluation;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

final class Sampling {
    static final Study STUDY = new Study("sampling", "How many shots does the ordering need?", 20, Sampling::run);

    /// The order numbers the streams of noise.
    private static final List<String> DESIGNS =
            List.of("local", "collective", "unequal", "gain-loss", "exchange", "pair-loss");

    private static final List<String> KINDS = List.of("independent", "grouped");
    private static final List<Long> BUDGETS =
            IntStream.range(0, 7).mapToObj(j -> 64L << (2 * j)).toList();
    /// The paper's budget counts shots per feature, which the features of a setting pool.
    private static final int FEATURES_PER_SETTING = 15;

    /// 15 pairs of designs, at 7 budgets of 2 kinds.
    private static final int CONTRASTS = 210;

    private static final Protocol PROTOCOL = Protocol.STANDARD
            .withSplit(480, 120, 400)
            .withReadout(Readout.Selected.firstBest(List.of(
                    0.0,
                    1e-10,
                    1e-8,
                    1e-6,
                    1e-4,
                    1e-3,
                    0.01,
                    0.1,
                    1.0,
                    10.0,
                    100.0,
                    1e3,
                    1e4,
                    Double.POSITIVE_INFINITY)));

    private Sampling() {}

    private static void run(Lab lab) {
        DESIGNS.forEach(design -> lab.queue(design, 5, Paper.seeds(20), (seed, sheet) -> sample(design, seed, sheet)));
        ScoreArrays table = lab.keep(lab.run("sampling"));
        List<String> rivals = DESIGNS.subList(1, 6);
        Stream.concat(
                        Stream.of("exact"),
                        KINDS.stream().flatMap(kind -> BUDGETS.stream().map(q -> kind + "-q" + q)))
                .forEach(condition -> rivals.forEach(design -> lab.keepGain(table, condition, design)));

        lab.claim(
                "Gain of collective on exact features",
                "3.674",
                Vectors.mean(table.gain("exact", "collective", "stm")));
        List<String> gains = List.of(
                "-0.195, -0.394, -0.460, -0.343, -0.097, 0.460, 1.239",
                "-0.396, -0.371, -0.104, 0.378, 1.255, 2.081, 2.914");
        for (String kind : KINDS) {
            Function<Long, double[]> gain = q -> table.gain(kind + "-q" + q, "collective", "stm");
            lab.claim(
                    "With " + kind + " shots, from 64 to 262,144 in factors of 4",
                    gains.get(KINDS.indexOf(kind)),
                    BUDGETS.stream().map(gain).mapToDouble(Vectors::mean).toArray());
            lab.claimSame(
                    "The first budget at which its interval is above zero",
                    kind.equals("grouped") ? "4096" : "65536",
                    BUDGETS.stream()
                            .filter(q -> isResolved(gain.apply(q)))
                            .findFirst()
                            .map(String::valueOf)
                            .orElse("none"));
            lab.figure(Figure.lines(
                    "With " + kind + " shots; the bands are pointwise.",
                    "Gain in stm over local",
                    "Shots per feature",
                    rivals,
                    BUDGETS,
                    (design, q) -> table.gain(kind + "-q" + q, design, "stm")));
        }
        Stream<String> leading = KINDS.stream()
                .flatMap(kind -> BUDGETS.stream().map(q -> kind + "-q" + q))
                .filter(condition -> DESIGNS.stream()
                        .filter(design -> !design.equals("collective"))
                        .allMatch(design -> isResolved(Vectors.minus(
                                table.values(condition, "collective", "stm"),
                                table.values(condition, design, "stm")))));
        lab.claimSame(
                "Where collective is resolved above all five others",
                "grouped-q262144",
                leading.collect(Collectors.joining(", ")));
        lab.caveat(
                "With few shots, collective is worse than local. The two first intervals clear zero only narrowly, so other noise could move them by one budget.");
    }

    private static boolean isResolved(double[] differences) {
        return Estimate.of(differences).interval(CONTRASTS).low() > 0;
    }

    private static void sample(String design, long seed, ScoreSheet sheet) {
        Model model = Reservoir.STANDARD.model(Design.named(design), seed);
        Matrix inputs = Paper.inputs(seed, PROTOCOL.length());
        // Every delay drops the first 20 rows.
        var targets = new Targets(Memory.STM.targets(inputs, PROTOCOL).values(), Collections.nCopies(20, 20));
        ToDoubleFunction<Matrix> stm = features ->
                Evaluation.of(features, targets, PROTOCOL, Metric.CAPACITY).total(Metric.CAPACITY);
        Map<Model, Matrix> runs = new HashMap<>();
        Function<Model, Matrix> exact =
                ensemble -> runs.computeIfAbsent(ensemble, _ -> Scoring.features(ensemble, inputs, PROTOCOL));

        sheet.put("exact", design, "stm", stm.applyAsDouble(exact.apply(model)));
        for (String kind : KINDS) {
            for (long q : BUDGETS) {
                Measurement measurement = kind.equals("grouped")
                        ? new Measurement.Grouped(FEATURES_PER_SETTING * q)
                        : new Measurement.Independent(q);
                Rng noise = Rng.of(20260723, seed, DESIGNS.indexOf(design), KINDS.indexOf(kind), q);
                sheet.put(
                        kind + "-q" + q,
                        design,
                        "stm",
                        stm.applyAsDouble(measurement.estimate(
                                model,
                                measurement.ensembles(model).stream().map(exact).toList(),
                                noise)));
            }
        }
    }
}
