package org.qrc4j.measurement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Pauli;
import org.qrc4j.random.Rng;

/// One choice of an axis per qubit, with the observables that it measures at once. Its *moments* are the
/// expectation values of all products of those axes, indexed by subsets with the lowest site as the top bit.
final class Setting {
    private final Pauli basis;
    /// The measured sites, rising.
    private final int[] sites;
    /// The places of this setting's observables in the model's list.
    private final int[] columns;
    /// Each observable's place among the moments.
    private final int[] subsets;

    private Setting(Pauli basis, List<Integer> members, List<Pauli> observables) {
        Require.between("the qubits that one setting measures with shots", basis.weight(), 0, Model.MAX_QUBITS);
        this.basis = basis;
        sites = IntStream.range(0, basis.qubits())
                .filter(site -> (basis.support() >> site & 1) != 0)
                .toArray();
        columns = members.stream().mapToInt(Integer::intValue).toArray();
        subsets = members.stream()
                .mapToInt(
                        j -> Integer.reverse(Integer.compress(observables.get(j).support(), basis.support()))
                                >>> (32 - sites.length))
                .toArray();
    }

    /// Each observable joins the first setting that it fits, which gives all X, all Y and all Z for the standard ones.
    static List<Setting> of(Model model) {
        List<Pauli> observables = new Decomposition(model).strings;
        List<Pauli> bases = new ArrayList<>();
        List<List<Integer>> members = new ArrayList<>();
        for (int j = 0; j < observables.size(); j++) {
            Pauli string = observables.get(j);
            int group = IntStream.range(0, bases.size())
                    .filter(s -> fits(string, bases.get(s)))
                    .findFirst()
                    .orElse(bases.size());
            if (group == bases.size()) {
                bases.add(Pauli.IDENTITY);
                members.add(new ArrayList<>());
            }
            bases.set(group, new Pauli(bases.get(group).code() | string.code()));
            members.get(group).add(j);
        }
        return IntStream.range(0, bases.size())
                .mapToObj(s -> new Setting(bases.get(s), members.get(s), observables))
                .toList();
    }

    /// How many observables each setting has.
    static List<Integer> sizes(Model model) {
        return of(model).stream().map(Setting::size).toList();
    }

    /// The runs of each setting, from one number for all or one for each. Without any they are infinite.
    static double[] shots(List<Setting> settings, List<Long> runs) {
        Require.that(
                runs.size() <= 1 || runs.size() == settings.size(),
                "shots",
                "one number, or one for each of the " + settings.size() + " settings",
                "a list of " + runs.size());
        return IntStream.range(0, settings.size())
                .mapToDouble(s -> runs.isEmpty()
                        ? Double.POSITIVE_INFINITY
                        : runs.get(s % runs.size()).doubleValue())
                .toArray();
    }

    private static boolean fits(Pauli string, Pauli basis) {
        return string.within(basis.support()).equals(basis.within(string.support()));
    }

    /// Puts the settings' estimates, which have one row per reading, back in the model's order.
    static Matrix join(Model model, List<Setting> settings, List<Matrix> estimates) {
        int readings = estimates.getFirst().rows();
        var decomposition = new Decomposition(model);
        int count = decomposition.strings.size();
        return decomposition.combine(Matrix.ofRows(readings, count, k -> {
                    double[] row = new double[count];
                    for (int s = 0; s < settings.size(); s++) {
                        int[] columns = settings.get(s).columns;
                        for (int j = 0; j < columns.length; j++) {
                            row[columns[j]] = estimates.get(s).get(k, j);
                        }
                    }
                    return row;
                })
                .reshaped(readings / model.readings()));
    }

    Pauli basis() {
        return basis;
    }

    /// The place of observable `a` in the model's list.
    int column(int a) {
        return columns[a];
    }

    /// The place of observable `a` among the moments.
    int subset(int a) {
        return subsets[a];
    }

    /// An outcome of a weak measurement, divided by g, has the second moment 1 + 1/g² on each site that the
    /// observables `a` and `b` share.
    double secondMoment(int a, int b, double strength) {
        return Math.pow(1 + 1 / (strength * strength), Integer.bitCount(subsets[a] & subsets[b]));
    }

    /// The number of observables.
    int size() {
        return columns.length;
    }

    int outcomes() {
        return 1 << sites.length;
    }

    /// The strings of the moments, the identity first.
    List<Pauli> strings() {
        return IntStream.range(0, outcomes())
                .map(subset -> Integer.expand(Integer.reverse(subset) >>> (32 - sites.length), basis.support()))
                .mapToObj(basis::within)
                .toList();
    }

    Matrix eachRow(Matrix moments, UnaryOperator<double[]> estimate) {
        return Matrix.ofRows(moments.rows(), size(), k -> estimate.apply(moments.row(k)));
    }

    double[] exact(double[] moments) {
        return Arrays.stream(subsets).mapToDouble(subset -> moments[subset]).toArray();
    }

    /// The observables' means over `shots` projective measurements of all the sites.
    double[] project(double[] moments, long shots, Rng g) {
        double[] weights = moments.clone();
        Vectors.walshHadamard(weights);
        Arrays.setAll(weights, outcome -> Math.max(0, weights[outcome]));
        double total = Arrays.stream(weights).sum();
        long[] counts = g.multinomial(
                shots, Arrays.stream(weights).map(weight -> weight / total).toArray());
        double[] means = Arrays.stream(counts)
                .mapToDouble(count -> (double) count / shots)
                .toArray();
        Vectors.walshHadamard(means);
        return exact(means);
    }

    /// The means over `shots` weak measurements, drawn from the normal law that has their exact covariance.
    double[] weakly(double[] moments, double strength, double shots, Rng g) {
        double[] means = exact(moments);

        Matrix covariance = Matrix.of(
                size(),
                size(),
                (a, b) -> moments[subsets[a] ^ subsets[b]] * secondMoment(a, b, strength) - means[a] * means[b]);
        Matrix factor = ComplexMatrix.of(covariance).cholesky().re();
        double[] noise = g.normals(factor.columns());
        Arrays.setAll(means, j -> means[j] + Vectors.dot(factor.row(j), noise) / Math.sqrt(shots));
        return means;
    }
}
