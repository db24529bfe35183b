package org.qrc4j.paper.studies;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Readout;
import org.qrc4j.statistics.PairedTests;
import org.qrc4j.task.MackeyGlass;
import org.qrc4j.task.Parity;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Tasks;

final class TaskMap {
    static final Study STUDY = new Study("task-map", "How do the designs rank on four tasks?", 50, TaskMap::run);

    private static final List<String> TASKS = List.of("stm", "narma10", "parity", "mg150");
    private static final Protocol PARITY = Protocol.STANDARD
            .withWashout(107)
            .withSplit(500, 250, 400)
            .withReadout(Readout.Selected.of(Paper.PARITY_RIDGES));

    /// Per design, the means on the four tasks.
    private static final Map<String, List<String>> PUBLISHED = Map.of(
            "none", List.of("0.047", "1.308", "0.016", "0.0697"),
            "fn", List.of("10.106", "0.367", "2.295", "0.115"),
            "local", List.of("8.634", "0.315", "4.822", "0.0369"),
            "collective", List.of("12.206", "0.229", "3.782", "0.0969"),
            "pair-loss", List.of("9.203", "0.289", "4.752", "0.0387"),
            "gain-loss", List.of("8.307", "0.337", "4.852", "0.0462"),
            "exchange", List.of("7.413", "0.441", "5.083", "0.0518"),
            "dephasing", List.of("0.000", "1.020", "0.000", "0.0599"),
            "unequal", List.of("9.845", "0.266", "4.366", "0.0349"));

    private TaskMap() {}

    /// stm and narma10 of the seven designs, which other studies refer to.
    static ScoreArrays memory(Lab lab) {
        lab.queue("", Paper.SETUP, Paper.seeds(32));
        return lab.run("task-map memory");
    }

    private static void run(Lab lab) {
        ScoreArrays memory = lab.keep(memory(lab));
        List<Design> eight = Design.presets().stream()
                .filter(design -> !design.equals(Design.NONE))
                .toList();
        lab.queue("", Paper.SETUP.withDesigns(Design.FN), Paper.seeds(32));
        lab.queue("", Paper.SETUP.withDesigns(Design.NONE), Paper.seeds(30));
        lab.queue("", Paper.SETUP.withDesigns(eight).withTasks(MackeyGlass.MG150), Paper.seeds(64));
        lab.queue(
                "",
                Paper.SETUP.withDesigns(Design.NONE).withTasks(MackeyGlass.MG150, Parity.STANDARD),
                Paper.seeds(32));
        for (Design design : eight) {
            lab.queue("three streams/" + design.name(), 5, Rng.of(2026072301).seeds(16), (seed, sheet) -> {
                Model model = Paper.model(
                                5, Couplings.drawn(Rng.child(0, seed, 0xA11CE), 5), Paper.rehashed(design, 5, seed))
                        .withVirtualNodes(15);
                sheet.put(
                        "",
                        design.name(),
                        Scoring.scoreOnThreeStreams(
                                model, Parity.STANDARD, k -> Rng.child(k + 1, seed, 0xA11CE), PARITY));
            });
        }
        ScoreArrays table = memory.and(lab.keep(lab.run("task-map")));

        List<String> designs = Paper.names(Design.presets());
        for (int t = 0; t < TASKS.size(); t++) {
            String task = TASKS.get(t);
            // Parity's fit reaches down to rounding, and three of the chaotic series differ in their last bit.
            for (String design : designs) {
                boolean remembers = !List.of("none", "dephasing").contains(design);
                double slack = task.equals("parity") && remembers ? 0.005 : task.equals("mg150") ? 2e-4 : 0;
                lab.claimNear(
                        task + " of " + design,
                        Objects.requireNonNull(PUBLISHED.get(design)).get(t),
                        slack,
                        table.mean("", design, task));
            }
            lab.figure(Figure.dots(
                    "Each reservoir's score on " + task + ".",
                    Tasks.named(task).title(),
                    designs,
                    design -> table.values("", design, task)));
        }
        lab.claimEffect(
                "Gain of collective in stm", "3.5719 [3.3645, 3.7792], 32 wins", table.gain("", "collective", "stm"));
        lab.control("the task map", table.gain("", "collective", "stm"));
        lab.figure(Figure.lines(
                "Memory by delay.",
                "Capacity",
                "Delay",
                designs,
                Paper.DELAYS,
                (design, delay) -> table.values("", design, "stm-delay" + delay)));

        List<String> rivals = Paper.names(eight.subList(1, 8));
        double[] holm = PairedTests.holm(rivals.stream()
                .flatMap(design -> TASKS.stream().map(task -> table.gain("", design, task)))
                .mapToDouble(PairedTests::signFlip)
                .toArray());
        IntStream.range(0, holm.length)
                .forEach(k -> lab.keep("", rivals.get(k / 4), 5, null, TASKS.get(k % 4) + "-p-holm", holm[k]));

        lab.caveat(
                "Dephasing's Mackey–Glass error is that of a constant forecast. Collective and fn do worse than that.");
        lab.caveat(
                "Parity uses three separate streams and the selected readout, except for none, which has one stream and the fixed readout.");
    }
}
