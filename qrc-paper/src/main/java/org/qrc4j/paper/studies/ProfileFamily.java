package org.qrc4j.paper.studies;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;

final class ProfileFamily {
    static final Study STUDY = new Study(
            "profile-family", "Does learning a profile help local and collective alike?", 45, ProfileFamily::run);

    private static final List<String> CELLS =
            List.of("uniform local", "learned local", "uniform collective", "learned collective", "random collective");
    private static final int CAP = 40;

    private ProfileFamily() {}

    private static void run(Lab lab) {
        Paper.BOTH.forEach(design ->
                lab.queue(design.name(), 5, Paper.seeds(24), (seed, sheet) -> search(design.name(), seed, sheet)));
        ScoreArrays table = lab.keep(lab.run("profile-family"));

        Function<String, double[]> stm = cell ->
                table.values(cell.substring(0, cell.indexOf(' ')), cell.substring(cell.indexOf(' ') + 1), "stm");
        Function<String, double[]> gain =
                design -> Vectors.minus(stm.apply("learned " + design), stm.apply("uniform " + design));
        lab.claimNear(
                "stm of " + String.join(", ", CELLS),
                "6.177, 7.753, 8.237, 8.415, 7.745",
                0.02,
                CELLS.stream().map(stm).mapToDouble(Vectors::mean).toArray());
        lab.claimEffect(
                "Local's gain minus collective's, as one of 11 simultaneous intervals",
                "1.397 [1.078, 1.716], 24 wins",
                Vectors.minus(gain.apply("local"), gain.apply("collective")),
                11);
        lab.figure(Figure.dots("Memory over 12 delays.", "Memory capacity", CELLS, stm));
        lab.caveat(
                "The collective coefficients are real and positive, and their search often barely moves. Its small gain may say more of the optimiser than of the family.");
    }

    private static void search(String design, long seed, ScoreSheet sheet) {
        boolean local = design.equals("local");
        Function<List<Double>, Environment> weighted = local
                ? ProfileSearch::local
                : c -> Environment.collective(c.stream().map(Complex::of).toList())
                        .times(ProfileSearch.STRENGTH);
        Rng g = Reservoir.STANDARD.stream(seed);
        Matrix inputs = Memory.STM.inputs(g, ProfileSearch.INPUTS);
        var search = new ProfileSearch(seed, inputs, inputs);

        search.score(sheet, "uniform", design, weighted.apply(Collections.nCopies(5, 1.0)));
        List<Double> drawn =
                ProfileSearch.inverseSoftplus(ProfileSearch.logUniform(Rng.of(seed + (local ? 1 : 2)), 0.1, 10, 1));
        search.score(
                sheet,
                "learned",
                design,
                search.best(weighted.compose(ProfileSearch::softplus), List.of(ProfileSearch.ZEROS, drawn), CAP));
        if (!local) {
            search.score(sheet, "random", design, weighted.apply(ProfileSearch.logUniform(g, 0.3, 3, 1)));
        }
    }
}
