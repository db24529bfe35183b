package org.qrc4j.paper.studies;

import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Names;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Graph;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Parity;

final class Hamiltonians {
    static final Study STUDY =
            new Study("hamiltonians", "Does the advantage depend on the Hamiltonian?", 65, Hamiltonians::run);

    private static final List<String> NAMES = List.of("xx", "zz", "xy", "ring");
    private static final List<String> PUBLISHED = List.of(
            "3.5719 [3.3645, 3.7792], 32 wins",
            "2.2238 [1.8080, 2.6396], 31 wins",
            "4.0242 [3.6172, 4.4312], 32 wins",
            "2.6503 [2.3537, 2.9468], 32 wins");

    private Hamiltonians() {}

    private static Hamiltonian named(String name) {
        return name.equals("ring")
                ? Hamiltonian.STANDARD.withCouplings(Couplings.random(Graph.Shape.RING, 1))
                : new Hamiltonian.Preset(
                        Names.parse("interaction", name, Hamiltonian.Interaction.class), 0.5, Couplings.STANDARD);
    }

    private static void run(Lab lab) {
        Setup setup = Paper.SETUP
                .withDesigns(
                        Paper.LOCAL,
                        Paper.COLLECTIVE,
                        Design.of(Family.PAIR_LOSS),
                        Design.of(Family.DEPHASING),
                        Design.NONE)
                .withTasks(Memory.STM, Narma.NARMA10, Parity.STANDARD);
        lab.queue(
                Experiment.of(setup)
                        .sweep(
                                "hamiltonian",
                                NAMES,
                                (s, name) -> s.withReservoir(s.reservoir().withHamiltonian(named(name)))),
                point -> point.get("hamiltonian", String.class));
        ScoreArrays table = lab.keep(lab.run("hamiltonians"));

        IntStream.range(0, NAMES.size())
                .forEach(k -> lab.claimEffect(
                        "Gain in stm under " + NAMES.get(k),
                        PUBLISHED.get(k),
                        table.gain(NAMES.get(k), "collective", "stm")));
        NAMES.stream()
                .skip(1)
                .forEach(name -> lab.control(name + " Hamiltonian", table.gain(name, "collective", "stm")));
        lab.figure(Figure.dots(
                "The gain of collective over local on each reservoir.",
                "Gain in stm",
                NAMES,
                name -> table.gain(name, "collective", "stm")));
        lab.caveat(
                "The published capacities of zz with dephasing (stm 0.08, parity 0.83) cannot be reproduced: its features sink below rounding before the test rows.");
    }
}
