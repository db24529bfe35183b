package org.qrc4j.paper.studies;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Correlation;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.paper.methods.StateDistance;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Metric;
import org.qrc4j.statistics.PairedTests;
import org.qrc4j.task.Evaluation;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

final class PhaseDirection {
    static final Study STUDY = new Study(
            "phase-direction",
            "Does the direction of the shared jump matter, at equal rank and budget?",
            55,
            PhaseDirection::run);

    private static final List<Double> PATH = List.of(0.0, 0.25, 0.5, 0.75, 1.0);
    private static final List<String> SCRAMBLES = List.of("02314", "01342", "02431", "03412");
    private static final Protocol FIXED = Protocol.STANDARD.withWashout(800);
    private static final Protocol SELECTED = Protocol.SELECTED.withWashout(800);

    private PhaseDirection() {}

    /// c_j = exp(2πi e_j / 5), by condition.
    private static Map<String, List<Complex>> directions() {
        Function<DoubleStream, List<Complex>> phases =
                e -> e.mapToObj(turn -> Complex.phase(2 * Math.PI * turn / 5)).toList();
        Map<String, List<Complex>> directions = new LinkedHashMap<>();
        PATH.forEach(f -> directions.put(
                "f" + Paper.plain(f), phases.apply(IntStream.range(0, 5).mapToDouble(j -> f * j))));
        IntStream.range(0, 4)
                .forEach(k -> directions.put(
                        "scrambled-" + "abcd".charAt(k),
                        phases.apply(SCRAMBLES.get(k).chars().mapToDouble(digit -> digit - '0'))));
        return directions;
    }

    private static void run(Lab lab) {
        List<Long> seeds = Rng.of(2026081202).seeds(32);
        directions()
                .forEach((condition, c) -> lab.queue(
                        condition,
                        5,
                        seeds,
                        (seed, sheet) -> score(condition, c, seeds.indexOf(seed) < 8, seed, sheet)));
        ScoreArrays table = lab.keep(lab.run("phase-direction"));

        List<String> conditions = List.copyOf(directions().keySet());
        Function<String, double[]> stm = condition -> table.values(condition, "collective", "stm");
        Matrix all = Matrix.ofRows(conditions.stream().map(stm).toArray(double[][]::new));
        double[] means = conditions.stream().map(stm).mapToDouble(Vectors::mean).toArray();
        lab.claim(
                "stm along the path from equal phases to a full turn",
                "12.253, 11.312, 10.204, 9.751, 9.604",
                Arrays.copyOf(means, 5));
        lab.claim("stm of the scrambled directions", "9.626, 9.552, 9.683, 9.590", Arrays.copyOfRange(means, 5, 9));
        double[] main = Vectors.minus(all.row(0), all.row(4));
        double[] pooled = IntStream.range(0, main.length)
                .mapToDouble(k -> all.get(0, k) - Vectors.mean(all.rows(4, 9).column(k)))
                .toArray();
        lab.claimEffect("Equal phases minus a full turn", "2.648 [2.347, 2.950], 32 wins", main);
        lab.claimEffect("Minus the mean of the five orthogonal directions", "2.642 [2.383, 2.900], 32 wins", pooled);
        Rng g = Rng.of(2026081204);
        lab.claim(
                "Their sampled sign-flip p",
                "1.0e-5, 1.0e-5",
                PairedTests.sampledSignFlip(main, g),
                PairedTests.sampledSignFlip(pooled, g));
        int[] others = {1, 2, 3, 5, 6, 7, 8};
        double[] holm = PairedTests.holm(Arrays.stream(others)
                .mapToDouble(k -> PairedTests.sampledSignFlip(Vectors.minus(all.row(0), all.row(k)), g))
                .toArray());
        IntStream.range(0, others.length)
                .forEach(k -> lab.keep(conditions.get(others[k]), "collective", 5, null, "stm-p-holm", holm[k]));
        double[] overlaps = directions().values().stream()
                .limit(5)
                .mapToDouble(c -> c.stream().reduce(Complex.ZERO, Complex::plus).absSquared() / 25)
                .toArray();
        lab.claimEffect(
                "Rank correlation of stm with the overlap, along the path",
                "0.900 [0.858, 0.942]",
                IntStream.range(0, main.length)
                        .mapToDouble(k ->
                                Correlation.spearman(overlaps, all.rows(0, 5).column(k)))
                        .toArray());
        lab.claim(
                "The main effect with a selected ridge",
                "2.655",
                table.mean("f0", "collective", "stm-selected") - table.mean("f1", "collective", "stm-selected"));
        lab.claim(
                "The largest four-state distance after 800 inputs",
                "2.8e-9",
                conditions.stream()
                        .mapToDouble(condition -> table.max(condition, "collective", "trace-distance800"))
                        .max()
                        .orElseThrow());
        lab.figure(Figure.lines(
                "Memory as the phases fan out.",
                "Memory capacity",
                "Share of a full turn",
                List.of("collective"),
                PATH,
                (_, f) -> stm.apply("f" + Paper.plain(f))));
        lab.figure(Figure.dots("Every direction.", "Memory capacity", conditions, stm));
    }

    private static void score(String condition, List<Complex> c, boolean audited, long seed, ScoreSheet sheet) {
        Model model = Reservoir.STANDARD.model(Paper.COLLECTIVE.withEnvironment(Environment.collective(c)), seed);
        Matrix inputs = Paper.inputs(seed, 1800);
        Matrix features = Scoring.features(model, inputs, SELECTED);
        Evaluation selected = Memory.STM.evaluate(inputs, features, SELECTED);
        sheet.put(
                condition,
                "collective",
                "stm",
                Memory.STM.evaluate(inputs, features, FIXED).total(Metric.CAPACITY));
        sheet.put(condition, "collective", "stm-selected", selected.total(Metric.CAPACITY));
        sheet.put(condition, "collective", "stm-ridge", selected.fit().ridge());
        if (audited) {
            double[] distances = StateDistance.after(
                    model, StateDistance.fourStates(State.haar(5, Rng.of(2026081205, seed))), inputs, 200, 800);
            sheet.put(condition, "collective", "trace-distance200", distances[0]);
            sheet.put(condition, "collective", "trace-distance800", distances[1]);
        }
    }
}
