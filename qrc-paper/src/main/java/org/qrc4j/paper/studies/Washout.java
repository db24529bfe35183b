package org.qrc4j.paper.studies;

import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.Names;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.model.Design;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.paper.methods.StateDistance;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Protocol;

final class Washout {
    static final Study STUDY = new Study(
            "washout", "Does the advantage survive a long washout and other initial states?", 30, Washout::run);

    private static final List<Integer> WASHOUTS = List.of(50, 200, 800);
    private static final List<String> STARTS = List.of("ground", "mixed", "haar");

    private Washout() {}

    private static void run(Lab lab) {
        InitialState haar = (qubits, seed) -> State.pure(
                Rng.of(seed + 9).normals(1 << qubits), Rng.of(seed + 10).normals(1 << qubits));
        Setup memory = Paper.SETUP
                .withDesigns(Paper.LOCAL, Paper.COLLECTIVE, Design.NONE)
                .withTasks(Memory.STM);
        lab.queue(
                Experiment.of(memory)
                        .withReservoirs(10)
                        .sweep("washout", WASHOUTS, Setup::withWashout)
                        .sweep(
                                "start",
                                STARTS,
                                (s, start) -> s.withReservoir(s.reservoir()
                                        .withInitialState(start.equals("haar") ? haar : InitialState.named(start)))),
                point -> "w" + point.get("washout", Integer.class) + "-" + point.get("start", String.class));
        List<Long> audited = Paper.seeds(32).stream().sorted().limit(8).toList();
        for (int prefix : new int[] {0, 600}) {
            Paper.BOTH.forEach(design -> lab.queue(
                    "prefix" + prefix + "/" + design.name(),
                    5,
                    Paper.seeds(32),
                    (seed, sheet) -> narma(design, prefix, audited.contains(seed), seed, sheet)));
        }
        ScoreArrays table = lab.keep(lab.run("washout"));

        lab.claimEffect(
                "Gain in stm after 800 inputs",
                "3.5637 [3.1238, 4.0036], 10 wins",
                table.gain("w800-ground", "collective", "stm"));
        double[] spreads = WASHOUTS.stream()
                .mapToDouble(washout -> table.spread(
                        STARTS.stream()
                                .map(start -> "w" + washout + "-" + start)
                                .toList(),
                        "collective",
                        "stm"))
                .toArray();
        lab.claim("Collective's spread over starts after 50 and 200 inputs", "0.11, 9.4e-4", spreads[0], spreads[1]);
        lab.claimAtMost("After 800, where the authors' figure is their rounding", "2.3e-9", spreads[2]);
        lab.claim(
                "narma10 of local and collective after 600 further inputs",
                "0.314597, 0.229518",
                table.mean("prefix600-ground", "local", "narma10"),
                table.mean("prefix600-ground", "collective", "narma10"));
        double[] gain = table.gain("prefix600-ground", "collective", "narma10");
        lab.claimEffect("Gain in narma10", "0.0851 [0.0716, 0.0986], 32 wins", gain);
        lab.claimEffect(
                "Its change from the washout of 200",
                "-0.00007 [-0.00057, 0.00043]",
                Vectors.minus(gain, table.gain("prefix0-ground", "collective", "narma10")));
        List<String> four = Stream.of(InitialState.Standard.values())
                .map(start -> "prefix600-" + Names.of(start))
                .toList();
        lab.claimNear(
                "The spread of narma10 over four starts", "2.18e-5", 1e-7, table.spread(four, "collective", "narma10"));
        lab.figure(Figure.lines(
                "The gain of collective over local, from each start.",
                "Gain in stm",
                "Washout",
                STARTS,
                WASHOUTS,
                (start, washout) -> table.gain("w" + washout + "-" + start, "collective", "stm")));
        lab.control("washout of 800", table.gain("w800-ground", "collective", "stm"));
        lab.caveat(
                "For stm, each washout scores different inputs. For narma10, the further inputs go in front, so the scored rows stay the same.");
    }

    private static void narma(Design design, int prefix, boolean allStarts, long seed, ScoreSheet sheet) {
        Model model = Reservoir.STANDARD.model(design, seed);
        Matrix inputs = Narma.NARMA10.inputs(Rng.of(2026081301, seed), prefix).above(Paper.inputs(seed, 1200));
        Protocol protocol = Protocol.STANDARD.withWashout(200 + prefix);
        for (var start : allStarts ? List.of(InitialState.Standard.values()) : List.of(InitialState.Standard.GROUND)) {
            sheet.put(
                    "prefix" + prefix + "-" + Names.of(start),
                    design.name(),
                    Scoring.score(model, start.state(5, seed), inputs, protocol, Narma.NARMA10));
        }
        if (allStarts) {
            List<State> starts = StateDistance.fourStates(InitialState.Standard.HAAR.state(5, seed));
            sheet.put(
                    "prefix" + prefix,
                    design.name(),
                    "trace-distance",
                    StateDistance.after(model, starts, inputs, protocol.washout())[0]);
        }
    }
}
