package org.qrc4j.paper.studies;

import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.StateDistance;

final class Dephasing {
    static final Study STUDY = new Study("dephasing", "Why does dephasing remember nothing?", 10, Dephasing::run);

    private static final String DESIGN = "dephasing";
    private static final int INPUTS = 200;
    private static final List<Integer> SHOWN = List.of(1, 2, 5, 10, 20, 30, 40, 50);

    private Dephasing() {}

    private static void run(Lab lab) {
        ScoreArrays memory =
                lab.keep(TaskMap.memory(lab).where(score -> score.design().equals(DESIGN)));
        lab.queue("contraction", 5, Paper.seeds(10), Dephasing::contract);
        ScoreArrays table = lab.keep(lab.run("dephasing"));

        lab.own(() -> {
            lab.claimAtMost("The largest stm", "1e-12", memory.max("", DESIGN, "stm"));
            lab.claimSame(
                    "Every step shrinks the distance from the mixed state", "yes", table.max("", DESIGN, "kappa") < 1);
            lab.claimAtMost(
                    "How far 200 inputs exceed the bound that follows", "1e-12", table.max("", DESIGN, "excess"));
        });
        lab.figure(Figure.lines(
                        "The state fades into the mixed one, faster than the bound.",
                        "Distance from the mixed state",
                        "Inputs",
                        List.of("distance", "bound"),
                        SHOWN,
                        (metric, step) -> table.values("", DESIGN, metric + step))
                .logarithmic());
        lab.caveat("The paper proves the contraction and gives no number.");
    }

    private static void contract(long seed, ScoreSheet sheet) {
        Model model = Reservoir.STANDARD.model(Design.of(Family.DEPHASING), seed);
        sheet.put("", DESIGN, "gap", Relaxation.gap(model, 0.5));
        double kappa = 0;
        for (double s : SlowModes.INPUTS) {
            double contraction = Relaxation.contraction(model, s);
            sheet.put("s" + Paper.plain(s), DESIGN, "kappa", contraction);
            kappa = Math.max(kappa, contraction);
        }
        Matrix inputs = Paper.inputs(seed, INPUTS);
        double excess = Double.NEGATIVE_INFINITY;
        List<State> states = StateDistance.states(
                model, State.ground(5), inputs, IntStream.rangeClosed(0, INPUTS).toArray());
        double first = states.getFirst().distanceFromMixed();
        for (int step = 1; step <= INPUTS; step++) {
            double distance = states.get(step).distanceFromMixed();
            double bound = first * Math.pow(kappa, step);
            excess = Math.max(excess, distance - bound);
            if (SHOWN.contains(step)) {
                sheet.put("", DESIGN, "distance" + step, distance);
                sheet.put("", DESIGN, "bound" + step, bound);
            }
        }
        sheet.put("", DESIGN, "kappa", kappa);
        sheet.put("", DESIGN, "excess", excess);
    }
}
