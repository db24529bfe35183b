package org.qrc4j.paper.studies;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.experiment.Matching;
import org.qrc4j.experiment.Score;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Bisection;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Protocol;

final class GapMatch {
    static final Study STUDY =
            new Study("gap-match", "Does collective still win when local relaxes equally slowly?", 10, GapMatch::run);

    /// The three arms, by the names that figures give them.
    static final List<String> ARMS = List.of("collective", "local", "matched local");

    private static final List<Long> SEEDS =
            LongStream.range(64_000, 64_024).boxed().toList();

    /// What a study computes for one arm, given its model and inputs.
    interface Gauged extends Serializable {
        Map<String, Double> of(Model model, Matrix inputs);
    }

    private GapMatch() {}

    private static void run(Lab lab) {
        lab.keep(calibrate(lab));
        ScoreArrays table = lab.keep(measure(
                lab,
                "gap-match",
                (model, inputs) -> Scoring.score(model, inputs, Protocol.STANDARD, Memory.STM, Narma.NARMA10)));

        Function<String, double[]> means = metric -> ARMS.stream()
                .mapToDouble(arm -> Vectors.mean(values(table, arm, metric)))
                .toArray();
        ToDoubleFunction<double[]> cut = m -> 100 * (1 - (m[0] - m[2]) / (m[0] - m[1]));
        double[] gain = Vectors.minus(values(table, "collective", "stm"), values(table, "matched local", "stm"));
        lab.claim("stm of collective, local and matched local", "12.330, 8.572, 10.905", means.apply("stm"));
        lab.claimEffect(
                "Gain over matched local, as one of two simultaneous intervals",
                "1.424 [0.800, 2.049], 20 wins",
                gain,
                2);
        lab.claim(
                "How much matching cuts the gain in stm and in narma10",
                "62.1%, 48.2%",
                cut.applyAsDouble(means.apply("stm")),
                cut.applyAsDouble(means.apply("narma10")));
        lab.own(() -> lab.claimAtMost(
                "How far the multipliers of [match] lie from these, which stop at 0.5% of the gap",
                "0.01", matchingMiss(lab)));
        lab.figure(Figure.lines(
                "Memory by delay.",
                "Capacity",
                "Delay",
                ARMS,
                Paper.DELAYS,
                (arm, delay) -> values(table, arm, "stm-delay" + delay)));
        lab.control("equal gap", gain);
        lab.caveat(
                "The authors' driver is missing. The input stream and the early stop of the bisection are inferred from their numbers.");
    }

    /// The largest relative difference between the authors' bisection and the matching that users run, on eight
    /// reservoirs.
    private static double matchingMiss(Lab lab) {
        Map<Long, Double> bisected = calibrate(lab).bySeed("matched", "local", Score.MULTIPLIER);
        lab.queue(
                "",
                Paper.SETUP
                        .withDesigns(Paper.COLLECTIVE, Paper.LOCAL)
                        .withTasks(Memory.STM)
                        .withMatching(Matching.by(Matching.Quantity.GAP)),
                SEEDS.subList(0, 8));
        return lab.run("gap-match check").bySeed("", "local", Score.MULTIPLIER).entrySet().stream()
                .mapToDouble(own -> Math.abs(own.getValue() / bisected.getOrDefault(own.getKey(), 0.0) - 1))
                .max()
                .orElseThrow();
    }

    static double[] values(ScoreArrays table, String arm, String metric) {
        return arm.startsWith("matched")
                ? table.values("matched", "local", metric)
                : table.values("fixed", arm, metric);
    }

    static ScoreArrays measure(Lab lab, String stage, Gauged measure) {
        Map<Long, Double> multipliers = calibrate(lab).bySeed("matched", "local", Score.MULTIPLIER);
        lab.queue("arms", 5, SEEDS, (seed, sheet) -> {
            Matrix inputs = Memory.STM.inputs(Rng.of(seed + 500_000), 1200);
            Paper.BOTH.forEach(design ->
                    sheet.put("fixed", design.name(), measure.of(Reservoir.STANDARD.model(design, seed), inputs)));
            sheet.put(
                    "matched",
                    "local",
                    measure.of(
                            Reservoir.STANDARD.model(
                                    Paper.LOCAL.times(Objects.requireNonNull(multipliers.get(seed))), seed),
                            inputs));
        });
        return lab.run(stage);
    }

    private static ScoreArrays calibrate(Lab lab) {
        lab.queue("gaps", 5, SEEDS, (seed, sheet) -> {
            double target = Relaxation.gap(Reservoir.STANDARD.model(Paper.COLLECTIVE, seed), 0.5);
            Model local = Reservoir.STANDARD.model(Paper.LOCAL, seed);
            DoubleUnaryOperator gap = m -> Relaxation.gapUnlessBelow(local.withRatesTimes(m), 0.5, 0.99 * target);
            var low = new Bisection.Probe(0, 0);
            var high = low;
            for (int j = 0; j <= 16 && high.value() < target; j++) {
                low = high;
                double m = Math.pow(10, -4 + j / 4.0);
                high = new Bisection.Probe(m, gap.applyAsDouble(m));
            }
            Bisection.Probe match = Bisection.nearest(gap, target, low, high, 16, 0.005);
            sheet.put("fixed", "collective", "gap", target);
            sheet.put("fixed", "local", "gap", Relaxation.gap(local, 0.5));
            sheet.put("matched", "local", "gap", match.value());
            sheet.put("matched", "local", Score.MULTIPLIER, match.argument());
        });
        return lab.run("gap-match calibration");
    }
}
