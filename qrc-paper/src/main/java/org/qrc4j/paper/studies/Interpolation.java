package org.qrc4j.paper.studies;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.diagnostics.Relaxation;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.methods.Correlation;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.statistics.Interval;
import org.qrc4j.statistics.PairedTests;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;

final class Interpolation {
    static final Study STUDY =
            new Study("interpolation", "Does memory grow steadily from local to collective?", 15, Interpolation::run);

    private static final List<Double> ALPHAS = List.of(0.0, 0.2, 0.4, 0.6, 0.8, 1.0);
    private static final List<Integer> SIZES = List.of(4, 5);
    private static final Protocol PROTOCOL = Protocol.STANDARD
            .withSplit(600, 300, 400)
            .withReadout(Paper.FIRST_BEST)
            .withFullTargets();

    private Interpolation() {}

    private static String condition(double alpha) {
        return "alpha" + Paper.plain(alpha);
    }

    private static Design design(double alpha) {
        return alpha == 0
                ? Paper.LOCAL
                : alpha == 1
                        ? Paper.COLLECTIVE
                        : Design.of("mixture", Family.LOCAL.mixedWith(Family.COLLECTIVE, alpha));
    }

    private static double[] values(ScoreArrays table, double alpha, String metric) {
        return table.values(condition(alpha), design(alpha).name(), metric);
    }

    private static void run(Lab lab) {
        for (int qubits : SIZES) {
            Reservoir reservoir = Reservoir.STANDARD.withQubits(qubits);
            for (double alpha : ALPHAS) {
                Design design = design(alpha);
                lab.queue(
                        "gap/" + alpha,
                        qubits,
                        Paper.seeds(20),
                        (seed, sheet) -> sheet.put(
                                condition(alpha),
                                design.name(),
                                "gap",
                                Relaxation.gap(reservoir.model(design, seed), 0.5)));
                lab.queue(
                        condition(alpha),
                        Paper.SETUP
                                .withReservoir(reservoir)
                                .withDesigns(design)
                                .withTasks(Memory.STM)
                                .withProtocol(PROTOCOL),
                        Paper.pool(104, 24));
            }
        }
        ScoreArrays all = lab.keep(lab.run("interpolation"));
        SIZES.forEach(qubits -> judge(lab, all.at(qubits), qubits));
        for (String metric : List.of("stm", "gap")) {
            lab.figure(Figure.lines(
                    "From local to collective.",
                    metric.equals("gap") ? "Gap" : "Memory capacity",
                    "Collective share",
                    List.of("4 qubits", "5 qubits"),
                    ALPHAS,
                    (size, alpha) -> values(all.at(size.charAt(0) - '0'), alpha, metric)));
        }
    }

    private static void judge(Lab lab, ScoreArrays table, int qubits) {
        String size = " at " + qubits + " qubits";
        double chosen = Collections.min(
                ALPHAS.subList(1, 5), Comparator.comparingDouble(alpha -> Vectors.mean(values(table, alpha, "gap"))));
        lab.keep("selected", "", qubits, null, "alpha", chosen);
        lab.claim("The mixture with the smallest gap" + size, "0.8", chosen);
        for (double alpha : new double[] {chosen, 1}) {
            double[] gain = Vectors.minus(values(table, alpha, "stm"), values(table, 0, "stm"));
            Interval interval = Estimate.of(gain).interval();
            lab.keep(condition(alpha), "", qubits, null, "wins-over-local", PairedTests.wins(gain));
            lab.keep(condition(alpha), "", qubits, null, "gain-low", interval.low());
            lab.keep(condition(alpha), "", qubits, null, "gain-high", interval.high());
            lab.keep(condition(alpha), "", qubits, null, "p-sign", PairedTests.sign(gain));
            if (alpha == chosen) {
                lab.claim("Its wins over local" + size, "24", PairedTests.wins(gain));
            }
        }
        double[] slowness = ALPHAS.stream()
                .mapToDouble(alpha -> -Vectors.mean(values(table, alpha, "gap")))
                .toArray();
        double[] stm = ALPHAS.stream()
                .mapToDouble(alpha -> Vectors.mean(values(table, alpha, "stm")))
                .toArray();
        double[] alphas = ALPHAS.stream().mapToDouble(Double::doubleValue).toArray();
        lab.keep("", "", qubits, null, "spearman", Correlation.spearman(slowness, stm));
        lab.keep("", "", qubits, null, "p-spearman", Correlation.spearmanP(slowness, stm));
        lab.claimSame(
                "The gap falls and stm rises with the share" + size,
                "yes",
                Math.min(Correlation.spearman(alphas, slowness), Correlation.spearman(alphas, stm)) > 0.999);
        lab.own(() -> lab.claimSame(
                "No selected ridge lies at the end of its grid" + size,
                "yes",
                ALPHAS.stream()
                        .flatMapToDouble(alpha -> Arrays.stream(values(table, alpha, "stm-ridge")))
                        .allMatch(ridge -> ridge < 100)));
    }
}
