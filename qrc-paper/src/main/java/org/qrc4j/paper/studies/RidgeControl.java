package org.qrc4j.paper.studies;

import java.util.List;
import org.qrc4j.model.Design;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.task.Protocol;

final class RidgeControl {
    static final Study STUDY =
            new Study("ridge-control", "Does the ranking depend on the fixed ridge?", 35, RidgeControl::run);

    private RidgeControl() {}

    private static void run(Lab lab) {
        lab.queue("", Paper.SETUP.withProtocol(Protocol.SELECTED), Paper.seeds(32));
        FiniteSize.queue(lab, "finite-size", List.of(4, 5), Protocol.SELECTED);
        ScoreArrays table = lab.keep(lab.run("ridge-control"));

        List<String> seven = Paper.names(Design.seven());
        for (String task : List.of("stm", "narma10")) {
            lab.claimSame("Best on " + task, "collective", table.best("", seven, task));
            for (int qubits = 4; qubits <= 5; qubits++) {
                lab.claimSame(
                        "Best on " + task + " for the finite-size reservoirs of " + qubits + " qubits",
                        "collective",
                        table.at(qubits).best("finite-size", seven, task));
            }
        }
        ScoreArrays five = table.at(5);
        lab.claim(
                "There, stm and narma10 of local at 5 qubits",
                "8.512, 0.334",
                five.mean("finite-size", "local", "stm"),
                five.mean("finite-size", "local", "narma10"));
        lab.claim(
                "There, stm and narma10 of collective",
                "11.833, 0.243",
                five.mean("finite-size", "collective", "stm"),
                five.mean("finite-size", "collective", "narma10"));
        lab.figure(Figure.dots(
                "Memory with the ridge selected on validation rows.",
                "Memory capacity",
                seven,
                design -> table.values("", design, "stm")));
        lab.control("selected ridge", table.gain("", "collective", "stm"));
    }
}
