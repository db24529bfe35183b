package org.qrc4j.paper.studies;

import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.RandomInputTask;

final class ResetEncoding {
    static final Study STUDY =
            new Study("reset-encoding", "Does the advantage hold when inputs reset a qubit?", 15, ResetEncoding::run);

    private static final Protocol PROTOCOL = Protocol.STANDARD.withWashout(800);
    private static final List<String> CONDITIONS = List.of("", "excited", "mixed", "haar");

    private ResetEncoding() {}

    private static void run(Lab lab) {
        for (Design design : Paper.BOTH) {
            lab.queue(design.name(), 5, Rng.of(2026080603).seeds(16), (seed, sheet) -> {
                Model model = Reservoir.STANDARD.withEncoding(Encoding.RESET).model(design, seed);
                Rng g = Reservoir.STANDARD.stream(seed);
                for (RandomInputTask task : List.of(Memory.STM, Narma.NARMA10)) {
                    Matrix inputs = task.inputs(g, PROTOCOL.length());
                    for (String condition : CONDITIONS) {
                        State start = InitialState.named(condition.isEmpty() ? "ground" : condition)
                                .state(5, seed);
                        sheet.put(condition, design.name(), Scoring.score(model, start, inputs, PROTOCOL, task));
                    }
                }
            });
        }
        ScoreArrays table = lab.keep(lab.run("reset-encoding"));

        lab.claim(
                "stm of local and collective",
                "4.596, 6.369",
                table.mean("", "local", "stm"),
                table.mean("", "collective", "stm"));
        lab.claimEffect("Gain in stm", "1.773 [1.312, 2.235], 16 wins", table.gain("", "collective", "stm"));
        lab.claim(
                "narma10 of local and collective",
                "0.673, 0.491",
                table.mean("", "local", "narma10"),
                table.mean("", "collective", "narma10"));
        lab.claimEffect("Gain in narma10", "0.182 [0.144, 0.220], 16 wins", table.gain("", "collective", "narma10"));
        List<String> both = Paper.names(Paper.BOTH);
        lab.claimAtMost(
                "The spread of stm over four starts",
                "6.8e-7",
                both.stream()
                        .mapToDouble(design -> table.spread(CONDITIONS, design, "stm"))
                        .max()
                        .orElseThrow());
        lab.figure(Figure.dots(
                "Memory under reset encoding.", "Memory capacity", both, design -> table.values("", design, "stm")));
        lab.figure(Figure.lines(
                "The same by delay.",
                "Capacity",
                "Delay",
                both,
                Paper.DELAYS,
                (design, delay) -> table.values("", design, "stm-delay" + delay)));
        lab.control("reset encoding", table.gain("", "collective", "stm"));
    }
}
