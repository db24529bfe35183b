package org.qrc4j.paper.studies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Correlation;
import org.qrc4j.paper.methods.Scoring;
import org.qrc4j.random.Rng;
import org.qrc4j.statistics.Bootstrap;
import org.qrc4j.statistics.Interval;
import org.qrc4j.statistics.PairedTests;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Tasks;

final class FiniteSize {
    static final Study STUDY =
            new Study("finite-size", "Does the ranking hold from 4 to 8 qubits?", 1400, FiniteSize::run);

    private static final List<Integer> SIZES = List.of(4, 5, 6, 7, 8);
    private static final List<String> TASKS = List.of("stm", "narma10");
    /// The order numbers the bootstrap's streams.
    private static final List<String> DESIGNS =
            List.of("fn", "local", "collective", "unequal", "pair-loss", "gain-loss", "exchange", "dephasing");

    private static final List<String> STM =
            List.of("7.518, 9.598", "8.508, 11.820", "9.072, 13.599", "9.468, 14.678", "9.832, 15.773");
    private static final List<String> GAIN = List.of(
            "2.079 [1.617, 2.542], 23 wins",
            "3.311 [2.908, 3.714], 24 wins",
            "4.526 [4.118, 4.935], 24 wins",
            "5.210 [4.747, 5.674], 24 wins",
            "5.941 [5.593, 6.289], 24 wins");
    private static final List<String> NARMA = List.of(
            "0.382, 0.315, 22 wins",
            "0.319, 0.239, 24 wins",
            "0.296, 0.205, 23 wins",
            "0.282, 0.185, 23 wins",
            "0.271, 0.146, 23 wins");

    private FiniteSize() {}

    /// A smaller reservoir is a corner of the largest, and all have the same inputs.
    static void queue(Lab lab, String condition, List<Integer> sizes, Protocol protocol) {
        for (int qubits : sizes) {
            for (String name : DESIGNS) {
                lab.queue(condition + "/" + name, qubits, Rng.of(2026072902).seeds(24), (seed, sheet) -> {
                    Couplings couplings =
                            Couplings.drawn(Rng.of(seed, 0xC011EC7), 8).normalised();
                    Model model = Paper.model(qubits, couplings, Paper.rehashed(Design.named(name), qubits, seed));
                    Matrix inputs = Memory.STM.inputs(Rng.of(seed, 439041101), 1200);
                    sheet.put(condition, name, Scoring.score(model, inputs, protocol, Memory.STM, Narma.NARMA10));
                });
            }
        }
    }

    private static void run(Lab lab) {
        queue(lab, "", SIZES, Protocol.STANDARD);
        ScoreArrays all = lab.keep(lab.run("finite-size"));
        List<ScoreArrays> tables = SIZES.stream().map(all::at).toList();

        List<double[]> family = new ArrayList<>();
        for (int k = 0; k < SIZES.size(); k++) {
            ScoreArrays table = tables.get(k);
            String size = " at " + SIZES.get(k) + " qubits";
            lab.claim(
                    "stm of local and collective" + size,
                    STM.get(k),
                    table.mean("", "local", "stm"),
                    table.mean("", "collective", "stm"));
            lab.claimEffect("Gain in stm" + size, GAIN.get(k), table.gain("", "collective", "stm"));
            lab.claim(
                    "narma10 of local and collective" + size,
                    NARMA.get(k),
                    table.mean("", "local", "narma10"),
                    table.mean("", "collective", "narma10"),
                    PairedTests.wins(table.gain("", "collective", "narma10")));
            for (String task : TASKS) {
                lab.claimSame("Best on " + task + size, "collective", table.best("", DESIGNS, task));
                for (String design : DESIGNS.subList(2, 8)) {
                    family.add(table.gain("", design, task));
                    Interval interval = bootstrap(table, SIZES.get(k), design, task);
                    lab.keep("", design, SIZES.get(k), null, task + "-relative-low", interval.low());
                    lab.keep("", design, SIZES.get(k), null, task + "-relative-high", interval.high());
                }
            }
        }
        Matrix relative = Matrix.ofRows(tables.stream()
                .map(table -> relative(table, "collective", "stm"))
                .toArray(double[][]::new));
        Interval largest = bootstrap(tables.getLast(), 8, "collective", "stm");
        lab.claim(
                "Relative gain in stm at 8 qubits, by bootstrap",
                "0.607673 [0.565962, 0.645486]",
                Vectors.mean(relative.row(4)),
                largest.low(),
                largest.high());
        double[] sizes = SIZES.stream().mapToDouble(Integer::doubleValue).toArray();
        family.add(Vectors.minus(relative.row(4), relative.row(0)));
        lab.claimEffect("Its rise from 4 to 8 qubits", "0.3300 [0.2556, 0.4044]", family.getLast());
        family.add(IntStream.range(0, relative.columns())
                .mapToDouble(seed -> Correlation.slope(sizes, relative.column(seed)))
                .toArray());
        lab.claimEffect("Its slope per qubit", "0.0824 [0.0645, 0.1002]", family.getLast());
        double[] holm = PairedTests.holm(
                family.stream().mapToDouble(PairedTests::exactSignFlip).toArray());
        lab.claim(
                "Of 62 Holm-adjusted p, the least, and that of collective on narma10 at 4 qubits",
                "7.39e-6, 0.0214",
                Arrays.stream(holm).min().orElseThrow(),
                holm[6]);

        for (String task : TASKS) {
            lab.figure(Figure.lines(
                    task + " by size.",
                    Tasks.named(task).title(),
                    "Qubits",
                    DESIGNS,
                    SIZES,
                    (design, qubits) -> tables.get(qubits - 4).values("", design, task)));
        }
        lab.caveat(
                "Collective loss at 4 qubits does not always forget its start (see convergence), so those scores can depend on it.");
    }

    private static double[] relative(ScoreArrays table, String design, String task) {
        double[] gain = table.gain("", design, task);
        double[] local = table.values("", "local", task);
        return IntStream.range(0, gain.length)
                .mapToDouble(k -> gain[k] / local[k])
                .toArray();
    }

    private static Interval bootstrap(ScoreArrays table, int qubits, String design, String task) {
        return Bootstrap.mean(
                relative(table, design, task),
                Rng.of(80_000L + 1000L * qubits + 100L * DESIGNS.indexOf(design) + TASKS.indexOf(task)));
    }
}
