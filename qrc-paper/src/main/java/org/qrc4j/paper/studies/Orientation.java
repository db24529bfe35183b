package org.qrc4j.paper.studies;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.paper.methods.StateDistance;
import org.qrc4j.random.Rng;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.statistics.PairedTests;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

final class Orientation {
    static final Study STUDY = new Study(
            "orientation", "Does the direction matter at 6 qubits, with real coefficients?", 55, Orientation::run);

    private static final long ENTROPY = 2026081201;
    private static final List<String> CONDITIONS = List.of("equal-phase", "sign-balanced");

    private Orientation() {}

    private static void run(Lab lab) {
        List<Long> seeds = Rng.of(ENTROPY).seeds(24);
        for (String condition : CONDITIONS) {
            List<Complex> c = IntStream.range(0, 6)
                    .mapToObj(i -> Complex.of(i < 3 || condition.equals("equal-phase") ? 1 : -1))
                    .toList();
            lab.queue(condition, 6, seeds, (seed, sheet) -> {
                Couplings couplings =
                        Couplings.drawn(Rng.child(0, ENTROPY, seed), 6).normalised();
                Model model = Paper.model(6, couplings, Paper.COLLECTIVE.withEnvironment(Environment.collective(c)));
                Matrix inputs = Memory.STM
                        .inputs(Rng.child(1, ENTROPY, seed), 800)
                        .above(Memory.STM.inputs(Rng.child(2, ENTROPY, seed), 1000));
                sheet.put(
                        condition,
                        "collective",
                        Scoring.score(model, inputs, Protocol.STANDARD.withWashout(800), Memory.STM));
                List<State> starts = seeds.indexOf(seed) < 6
                        ? StateDistance.fourStates(State.haar(6, Rng.child(3, ENTROPY, seed)))
                        : List.of(State.ground(6), State.mixed(6));
                sheet.put(
                        condition, "collective", "trace-distance", StateDistance.after(model, starts, inputs, 800)[0]);
            });
        }
        ScoreArrays table = lab.keep(lab.run("orientation"));

        Function<String, double[]> effect = metric -> Vectors.minus(
                table.values("equal-phase", "collective", metric), table.values("sign-balanced", "collective", metric));
        lab.claim(
                "stm with equal and with balanced signs",
                "13.626, 11.354",
                CONDITIONS.stream()
                        .mapToDouble(condition -> table.mean(condition, "collective", "stm"))
                        .toArray());
        lab.claimEffect("Their difference", "2.271 [1.826, 2.717], 24 wins", effect.apply("stm"));
        lab.claim("Its sign test", "1.19e-7", PairedTests.sign(effect.apply("stm")));
        lab.claim("The delays at which its interval is above zero", "20", (double) Paper.DELAYS.stream()
                .filter(delay -> Estimate.of(effect.apply("stm-delay" + delay))
                                .interval()
                                .low()
                        > 0)
                .count());
        lab.claimAtMost(
                "The distance between starts after the washout",
                "1e-8",
                CONDITIONS.stream()
                        .mapToDouble(condition -> table.max(condition, "collective", "trace-distance"))
                        .max()
                        .orElseThrow());
        lab.figure(Figure.lines(
                "Memory by delay.",
                "Capacity",
                "Delay",
                CONDITIONS,
                Paper.DELAYS,
                (condition, delay) -> table.values(condition, "collective", "stm-delay" + delay)));
    }
}
