package org.qrc4j.paper.studies;

import java.util.List;
import java.util.function.BiFunction;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Correlation;
import org.qrc4j.random.Rng;

final class SlowModes {
    static final Study STUDY =
            new Study("slow-modes", "Are the slow modes visible to the readout?", 10, SlowModes::run);

    static final List<Double> INPUTS = List.of(0.0, 0.25, 0.5, 0.75, 1.0);

    /// Twenty inputs.
    private static final double TIME = 10;

    private SlowModes() {}

    private static void run(Lab lab) {
        ScoreArrays memory = TaskMap.memory(lab);
        Paper.BOTH.forEach(design ->
                lab.queue("modes/" + design.name(), 5, Paper.EIGHT, (seed, sheet) -> modes(design, seed, sheet)));
        Paper.SIX.forEach(design -> lab.queue(
                "gap/" + design.name(),
                5,
                Paper.seeds(10),
                (seed, sheet) -> sheet.put(
                        "six-designs",
                        design.name(),
                        "gap",
                        Relaxation.gap(Reservoir.STANDARD.model(design, seed), 0.5))));
        ScoreArrays table = lab.keep(lab.run("slow-modes"));

        BiFunction<String, String, double[]> grid = (design, metric) -> table.values("grid-mean", design, metric);
        lab.claim(
                "Gap of local and collective",
                "0.528, 0.190",
                table.mean("grid-mean", "local", "gap"),
                table.mean("grid-mean", "collective", "gap"));
        lab.claimEffect(
                "Their difference",
                "0.338 [0.239, 0.436], 8 wins",
                Vectors.minus(grid.apply("local", "gap"), grid.apply("collective", "gap")));
        lab.claim(
                "Visible retention of local and collective",
                "0.0029, 0.1070",
                table.mean("grid-mean", "local", "retention"),
                table.mean("grid-mean", "collective", "retention"));
        lab.claimEffect(
                "Their difference",
                "0.104 [0.028, 0.180], 8 wins",
                Vectors.minus(grid.apply("collective", "retention"), grid.apply("local", "retention")));
        List<String> six = List.of("collective", "unequal", "pair-loss", "local", "gain-loss", "exchange");
        double[] gaps = six.stream()
                .mapToDouble(design -> table.mean("six-designs", design, "gap"))
                .toArray();
        lab.claim("Gaps of " + String.join(", ", six), "0.148, 0.286, 0.446, 0.552, 0.680, 0.885", gaps);
        lab.claim(
                "Their rank correlation with stm",
                "-1.000",
                Correlation.spearman(
                        gaps,
                        six.stream()
                                .mapToDouble(design -> memory.mean("", design, "stm"))
                                .toArray()));
        lab.figure(Figure.dots(
                "Gaps, from the design that remembers most to the one that remembers least.",
                "Gap",
                six,
                design -> table.values("six-designs", design, "gap")));
        lab.figure(Figure.lines(
                "What the 12 slowest modes still show after 20 inputs.",
                "Visible retention",
                "Input",
                Paper.names(Paper.BOTH),
                INPUTS,
                (design, s) -> table.values("s" + Paper.plain(s), design, "retention")));
        lab.caveat(
                "The authors' driver is missing. The formulas for overlap and retention are inferred from their numbers.");
    }

    private static void modes(Design design, long seed, ScoreSheet sheet) {
        Model model = Paper.model(5, Couplings.drawn(Rng.of(seed), 6), design);
        double gap = 0;
        double retained = 0;
        for (double s : INPUTS) {
            Relaxation relaxation = Relaxation.of(model, s, 12, 1);
            double retention = relaxation.modes().stream()
                    .mapToDouble(mode -> mode.visibility() * Math.exp(-TIME * mode.decay()))
                    .sum();
            sheet.put("s" + Paper.plain(s), design.name(), relaxation.scores());
            sheet.put("s" + Paper.plain(s), design.name(), "retention", retention);
            gap += relaxation.gap() / INPUTS.size();
            retained += retention / INPUTS.size();
        }
        sheet.put("grid-mean", design.name(), "gap", gap);
        sheet.put("grid-mean", design.name(), "retention", retained);
    }
}
