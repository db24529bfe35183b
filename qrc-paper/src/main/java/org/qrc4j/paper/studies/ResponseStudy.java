package org.qrc4j.paper.studies;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.diagnostics.ResponseKernel;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;

final class ResponseStudy {
    static final Study STUDY = new Study(
            "response-kernel",
            "Does a small change of an input spread over fewer feature patterns under collective loss?",
            5,
            ResponseStudy::run);

    private ResponseStudy() {}

    private static void run(Lab lab) {
        ScoreArrays table = lab.keep(GapMatch.measure(
                lab,
                "response-kernel",
                (model, inputs) ->
                        ResponseKernel.of(Scoring.grounded(model), inputs, 1).scores()));

        Function<String, double[]> means = metric -> GapMatch.ARMS.stream()
                .mapToDouble(arm -> Vectors.mean(GapMatch.values(table, arm, metric)))
                .toArray();
        ToDoubleFunction<String> contrast = metric -> means.apply(metric)[0] - means.apply(metric)[2];
        // The authors' inputs are unknown, so a mean may differ by about its own standard error.
        lab.claimNear(
                "Effective rank of collective, local and matched local",
                "1.500, 1.659, 2.770",
                0.1,
                means.apply("effective-rank"));
        lab.claimNear("Their leading fractions", "0.804, 0.742, 0.518", 0.02, means.apply("leading-fraction"));
        lab.claimInside(
                "Collective minus matched local in rank",
                "-1.270 [-1.580, -0.959]",
                contrast.applyAsDouble("effective-rank"));
        lab.claimInside("And in leading fraction", "0.285 [0.243, 0.327]", contrast.applyAsDouble("leading-fraction"));
        lab.figure(Figure.dots(
                "Over how many patterns a response spreads.",
                "Effective rank",
                GapMatch.ARMS,
                arm -> GapMatch.values(table, arm, "effective-rank")));
        lab.figure(Figure.lines(
                        "The response by lag.",
                        "Response energy",
                        "Lag",
                        GapMatch.ARMS,
                        Paper.DELAYS,
                        (arm, lag) -> GapMatch.values(table, arm, "energy-lag" + lag))
                .logarithmic());
        lab.caveat(
                "The authors' driver is missing, so the inputs and the size of the nudge are ours, and agreement is statistical."
                        + " The quoted contrast is against matched local; against plain local, the rank differs by only 0.16.");
    }
}
