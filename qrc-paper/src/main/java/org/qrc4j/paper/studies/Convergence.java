package org.qrc4j.paper.studies;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.StateDistance;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;

final class Convergence {
    static final Study STUDY = new Study("convergence", "Is the initial state forgotten?", 40, Convergence::run);

    private static final List<String> DESIGNS = List.of("local", "pair-loss", "collective");
    private static final List<Integer> STEPS = List.of(1, 2, 5, 10, 20, 50, 100, 200, 400, 800, 1200);
    /// Below this, a trace distance is rounding.
    private static final double ROUNDING = 1e-12;

    private Convergence() {}

    private static void run(Lab lab) {
        for (int qubits = 4; qubits <= 6; qubits++) {
            int n = qubits;
            DESIGNS.forEach(
                    design -> lab.queue(design, n, Paper.EIGHT, (seed, sheet) -> follow(design, n, seed, sheet)));
        }
        ScoreArrays all = lab.keep(lab.run("convergence"));
        List<ScoreArrays> tables = List.of(all.at(4), all.at(5), all.at(6));
        BiFunction<String, Integer, double[]> worst = (design, step) -> tables.stream()
                .mapToDouble(table -> table.max(condition(step), design, "trace-distance"))
                .toArray();

        String sizes = " inputs at 4, 5 and 6 qubits";
        lab.claim(
                "Largest distance of local after 50" + sizes,
                "1.2287e-5, 1.5849e-6, 6.0730e-6",
                worst.apply("local", 50));
        lab.claim("Of pair-loss after 50" + sizes, "7.7630e-4, 1.7254e-5, 3.0283e-5", worst.apply("pair-loss", 50));
        lab.claim("Of collective after 50" + sizes, "0.224831, 0.038173, 0.021358", worst.apply("collective", 50));
        lab.claim("Of collective after 200" + sizes, "0.078212, 4.7781e-4, 7.4885e-6", worst.apply("collective", 200));
        lab.claimNear(
                "Of pair-loss after 200 inputs at 4 qubits", "5.46e-11", ROUNDING, worst.apply("pair-loss", 200)[0]);
        lab.claimNear(
                "Of collective after 800 inputs at 4 and 5 qubits",
                "0.077344, 1.32e-11",
                ROUNDING,
                Arrays.copyOf(worst.apply("collective", 800), 2));
        for (String design : DESIGNS) {
            double late = tables.stream()
                    .mapToDouble(table -> table.max("late", design, "trace-distance"))
                    .filter(Double::isFinite)
                    .max()
                    .orElseThrow();
            lab.own(() -> lab.claimAtMost(
                    "Of " + design + " over inputs 1100 to 1200" + (design.equals("collective") ? " at 5 qubits" : ""),
                    "1e-13",
                    late));
        }
        for (int k = 0; k < tables.size(); k++) {
            int size = k;
            lab.figure(Figure.lines(
                            "The worst reservoir at " + (k + 4) + " qubits.",
                            "Four-state trace distance",
                            "Inputs",
                            DESIGNS,
                            STEPS,
                            (design, step) -> new double[] {worst.apply(design, step)[size]})
                    .logarithmic());
        }
        lab.caveat(
                "Collective loss at 4 qubits does not forget on seed 818242779. The authors' gate of 1e-14 lies at the floor of rounding, so ours is 1e-13.");
    }

    private static void follow(String design, int qubits, long seed, ScoreSheet sheet) {
        Model model = Paper.model(qubits, Couplings.drawn(Rng.of(seed), 6).normalised(), Design.named(design));
        Matrix inputs = Memory.STM.inputs(Rng.of(2_600_000 + seed + 1003L * qubits), 1200);
        State haar = State.haar(qubits, Rng.of(3_700_000 + seed + 101L * qubits));
        boolean gated = qubits == 5 || !design.equals("collective");
        int[] steps = IntStream.rangeClosed(1, 1200)
                .filter(step -> STEPS.contains(step) || (gated && step >= 1100))
                .toArray();
        double[] distances = StateDistance.after(model, StateDistance.fourStates(haar), inputs, steps);
        STEPS.forEach(step ->
                sheet.put(condition(step), design, "trace-distance", distances[Arrays.binarySearch(steps, step)]));
        if (gated) {
            sheet.put(
                    "late",
                    design,
                    "trace-distance",
                    Arrays.stream(distances)
                            .skip(Arrays.binarySearch(steps, 1100))
                            .max()
                            .orElseThrow());
        }
    }

    private static String condition(int step) {
        return String.format(Locale.ROOT, "step%04d", step);
    }
}
