package org.qrc4j.paper.studies;

import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.experiment.Score;
import org.qrc4j.model.Design;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.statistics.Bootstrap;
import org.qrc4j.statistics.Interval;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

final class Strength {
    static final Study STUDY =
            new Study("strength", "Which design wins when each has its best strength?", 40, Strength::run);

    private static final List<Double> MULTIPLIERS = List.of(0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0);
    private static final Protocol PROTOCOL = Protocol.STANDARD.withSplit(450, 150, 400);
    private static final int RESAMPLES = 50_000;
    /// The 15 pairs of designs share 5%.
    private static final double TAIL = 1.0 / 600;

    /// One design's scores, by multiplier and then by seed.
    private record Curves(Matrix validation, Matrix test) {
        /// The best multiplier on validation, for seeds weighted by `copies` and without the seed `left`.
        int best(int[] copies, int left) {
            int best = 0;
            double most = Double.NEGATIVE_INFINITY;
            for (int m = 0; m < validation.rows(); m++) {
                double total = 0;
                for (int seed = 0; seed < copies.length; seed++) {
                    total += seed == left ? 0 : copies[seed] * validation.get(m, seed);
                }
                if (total > most) {
                    best = m;
                    most = total;
                }
            }
            return best;
        }

        /// Each seed's test score, at the multiplier that the other seeds choose.
        double[] heldOut(int[] copies) {
            return IntStream.range(0, copies.length)
                    .mapToDouble(seed -> copies[seed] == 0 ? 0 : test.get(best(copies, seed), seed))
                    .toArray();
        }
    }

    private Strength() {}

    private static List<Double> multipliers(String design) {
        return design.equals("local") || design.equals("collective") ? MULTIPLIERS : MULTIPLIERS.subList(0, 7);
    }

    private static String condition(double m) {
        return "x" + Paper.plain(m);
    }

    private static void run(Lab lab) {
        for (Design design : Paper.SIX) {
            multipliers(design.name())
                    .forEach(m -> lab.queue(condition(m) + "/" + design.name(), 5, Paper.seeds(20), (seed, sheet) -> {
                        Matrix inputs = Paper.inputs(seed, PROTOCOL.length());
                        Matrix features =
                                Scoring.features(Reservoir.STANDARD.model(design.times(m), seed), inputs, PROTOCOL);
                        sheet.put(
                                condition(m),
                                design.name(),
                                "stm-validation",
                                Memory.STM.validate(inputs, features, PROTOCOL)[0]);
                        sheet.put(
                                condition(m),
                                design.name(),
                                "stm",
                                Memory.STM.evaluate(inputs, features, PROTOCOL).total(Metric.CAPACITY));
                    }));
        }
        ScoreArrays table = lab.keep(lab.run("strength"));

        List<String> designs = List.of("collective", "gain-loss", "exchange", "unequal", "local", "pair-loss");
        List<Curves> curves = designs.stream()
                .map(design ->
                        new Curves(bySortedSeed(table, design, "stm-validation"), bySortedSeed(table, design, "stm")))
                .toList();
        int[] once = new int[curves.getFirst().test.columns()];
        Arrays.fill(once, 1);
        int[] best = curves.stream().mapToInt(curve -> curve.best(once, -1)).toArray();
        IntStream.range(0, 6)
                .forEach(
                        d -> lab.keep("selected", designs.get(d), 5, null, Score.MULTIPLIER, MULTIPLIERS.get(best[d])));
        lab.claim(
                "The multipliers of " + String.join(", ", designs),
                "8.00, 0.10, 0.10, 0.25, 0.25, 0.25",
                Arrays.stream(best).mapToDouble(MULTIPLIERS::get).toArray());
        IntToDoubleFunction tested = d -> Vectors.mean(curves.get(d).test.row(best[d]));
        lab.claim(
                "Test stm there, for gain-loss, unequal, local and pair-loss",
                "11.865, 11.389, 11.317, 11.113",
                IntStream.of(1, 3, 4, 5).mapToDouble(tested).toArray());
        lab.own(() -> lab.claim(
                "For exchange, against our mean of the authors' per-seed values; they quote 11.772",
                "11.77146",
                tested.applyAsDouble(2)));
        if (once.length > 1) {
            List<Interval> intervals = bootstrap(curves);
            for (int d = 1; d < 6; d++) {
                lab.keep(
                        "selected",
                        designs.get(d),
                        5,
                        null,
                        "collective-lead-low",
                        intervals.get(d - 1).low());
                lab.keep(
                        "selected",
                        designs.get(d),
                        5,
                        null,
                        "collective-lead-high",
                        intervals.get(d - 1).high());
            }
            lab.claim("The rivals that collective leads by a simultaneous interval above zero", "5", (double)
                    intervals.stream().filter(interval -> interval.low() > 0).count());
        }
        lab.figure(Figure.lines(
                "Test memory by strength.",
                "Memory capacity",
                "Multiplier",
                Paper.names(Paper.SIX),
                MULTIPLIERS,
                (design, m) -> table.values(condition(m), design, "stm")));
        lab.control(
                "best strengths",
                Vectors.minus(curves.get(0).heldOut(once), curves.get(4).heldOut(once)));
        lab.caveat(
                "The collective curve has a second peak at 0.25, so a local search in the strength can miss the best.");
    }

    private static Matrix bySortedSeed(ScoreArrays table, String design, String metric) {
        return Matrix.ofRows(multipliers(design).stream()
                .map(m -> new TreeMap<>(table.bySeed(condition(m), design, metric))
                        .values().stream().mapToDouble(Double::doubleValue).toArray())
                .toArray(double[][]::new));
    }

    /// The lead of the first design over each other, with the selection repeated in every resample.
    private static List<Interval> bootstrap(List<Curves> curves) {
        int n = curves.getFirst().test.columns();
        Rng g = Rng.of(20260724);
        Matrix means = Matrix.ofRows(RESAMPLES, curves.size(), _ -> {
            int[] copies = new int[n];
            do {
                Arrays.fill(copies, 0);
                IntStream.range(0, n).forEach(_ -> copies[(int) g.integer(n)]++);
            } while (Arrays.stream(copies).anyMatch(count -> count == n));
            double[] weights = Arrays.stream(copies)
                    .mapToDouble(count -> (double) count / n)
                    .toArray();
            return curves.stream()
                    .mapToDouble(curve -> Vectors.dot(weights, curve.heldOut(copies)))
                    .toArray();
        });
        return IntStream.range(1, curves.size())
                .mapToObj(d -> Bootstrap.between(Vectors.minus(means.column(0), means.column(d)), TAIL))
                .toList();
    }
}
