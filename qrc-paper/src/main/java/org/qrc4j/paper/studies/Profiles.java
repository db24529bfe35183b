package org.qrc4j.paper.studies;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Family;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Reservoir;
import org.qrc4j.paper.Figure;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.ScoreArrays;
import org.qrc4j.paper.ScoreSheet;
import org.qrc4j.paper.Study;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;

final class Profiles {
    static final Study STUDY =
            new Study("profiles", "How much does redistributing local rates help?", 30, Profiles::run);

    private static final List<String> CONDITIONS = List.of("uniform", "random", "learned", "adaptive");
    private static final int CAP = 35;

    private Profiles() {}

    private static void run(Lab lab) {
        lab.queue("search", 5, Paper.seeds(32), Profiles::search);
        ScoreArrays table = lab.keep(lab.run("profiles"));

        Function<String, double[]> stm = condition -> table.values(condition, "local", "stm");
        // A near-tie can send a search down another path.
        lab.claimNear(
                "stm of " + String.join(", ", CONDITIONS),
                "6.190, 6.916, 7.527, 6.348",
                0.02,
                CONDITIONS.stream().map(stm).mapToDouble(Vectors::mean).toArray());
        List<String> published = List.of(
                "0.726 [0.576, 0.875], 30 wins", "1.337 [1.127, 1.547], 32 wins", "0.158 [0.115, 0.200], 30 wins");
        IntStream.range(1, 4)
                .forEach(k -> lab.claimEffect(
                        "Gain of " + CONDITIONS.get(k) + " over uniform",
                        published.get(k - 1),
                        Vectors.minus(stm.apply(CONDITIONS.get(k)), stm.apply("uniform"))));
        lab.figure(Figure.dots("Memory over 12 delays, by rate profile.", "Memory capacity", CONDITIONS, stm));
        lab.caveat(
                "The search is weak: its start from equal rates stops after 6 evaluations, so learned is 35 evaluations from the random profile."
                        + " Adaptive ends well below learned. The readout fits 46 weights on at most 99 rows.");
    }

    private static void search(long seed, ScoreSheet sheet) {
        Rng g = Reservoir.STANDARD.stream(seed);
        Matrix inputs = Memory.STM.inputs(g, ProfileSearch.INPUTS);
        List<Double> random = ProfileSearch.logUniform(g, 0.15, 15, ProfileSearch.STRENGTH);
        var search = new ProfileSearch(
                seed, inputs, Matrix.of(inputs.rows(), 1, (k, _) -> Math.rint(31 * inputs.get(k, 0)) / 31));

        search.score(sheet, "uniform", "local", Family.LOCAL.times(ProfileSearch.STRENGTH));
        search.score(sheet, "random", "local", ProfileSearch.local(random));
        List<List<Double>> rates = List.of(ProfileSearch.ZEROS, ProfileSearch.inverseSoftplus(random));
        search.score(
                sheet,
                "learned",
                "local",
                search.best(theta -> ProfileSearch.local(ProfileSearch.softplus(theta)), rates, CAP));

        List<Double> flat = Stream.concat(
                        ProfileSearch.ZEROS.stream(),
                        ProfileSearch.inverseSoftplus(Collections.nCopies(5, ProfileSearch.STRENGTH)).stream())
                .toList();
        List<Double> tilted = Stream.concat(
                        Arrays.stream(Rng.of(seed + 5).normals(5)).mapToObj(a -> 0.5 * a),
                        Collections.nCopies(5, 0.5).stream())
                .toList();
        search.score(sheet, "adaptive", "local", search.best(Profiles::adaptive, List.of(flat, tilted), CAP));
    }

    /// Rates that follow the input, from five slopes and then five offsets.
    private static Environment adaptive(List<Double> x) {
        return Family.LOCAL
                .weighted(IntStream.range(0, 5)
                        .<Rate>mapToObj(i -> new Rate.Softplus(1, x.get(i), x.get(5 + i), 0))
                        .toList())
                .atStrength(ProfileSearch.STRENGTH);
    }
}
