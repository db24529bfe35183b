package org.qrc4j.measurement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Internal;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Pauli;

/// The mean and the covariance of measured features, as smooth functions of the exact ones.
///
/// `exact` is always the features of a measurement's ensembles, side by side.
public final class ShotNoise {
    /// Keeps a covariance positive although its moments are right only to 1e-10.
    private static final double MARGIN = 1 + 1e-8;

    private static final int ONE = -1;

    /// Features a and b have the covariance (factor · moment − x_a x_b) / shots.
    ///
    /// @param moment the column of their product, or [#ONE]
    private record CovarianceTerm(int a, int b, int moment, double factor, double shots) {}

    /// The column of each measured string, at each reading.
    private final int[] columns;

    private final Decomposition decomposition;
    private final List<CovarianceTerm> pairs = new ArrayList<>();

    private ShotNoise(ShotNoise other) {
        decomposition = other.decomposition;
        columns = other.columns;
    }

    /// The same features with infinitely many shots.
    @Internal
    public ShotNoise withoutScatter() {
        return new ShotNoise(this);
    }

    private ShotNoise(Model model) {
        decomposition = new Decomposition(model);
        columns = IntStream.range(0, model.readings() * decomposition.strings.size())
                .toArray();
    }

    /// Exact features are the observables themselves, for which any strings can stand in.
    static ShotNoise none(Model model) {
        return new ShotNoise(
                model.withObservables(Collections.nCopies(model.observables().size(), Pauli.IDENTITY)));
    }

    static ShotNoise independent(Model model, double shots) {
        var noise = new ShotNoise(model);
        for (int a = 0; a < noise.columns.length; a++) {
            noise.add(a, a, ONE, 1, shots);
        }
        return noise;
    }

    static ShotNoise grouped(Model model, List<Long> runs) {
        var noise = new ShotNoise(model);
        List<Setting> settings = Setting.of(model);
        int perNode = settings.stream().mapToInt(Setting::outcomes).sum();
        double[] shots = Setting.shots(settings, runs);
        for (int s = 0, start = 0; s < shots.length; s++) {
            Setting setting = settings.get(s);
            noise.add(model, setting, start, perNode, Double.POSITIVE_INFINITY, shots[s]);
            start += setting.outcomes();
        }
        return noise;
    }

    static ShotNoise weak(Model model, double strength, List<Long> runs) {
        var noise = new ShotNoise(model);
        List<Setting> settings = Setting.of(model);
        double[] shots = Setting.shots(settings, runs);
        for (int s = 0, start = 0; s < shots.length; s++) {
            Setting setting = settings.get(s);
            noise.add(model, setting, start, setting.outcomes(), strength, shots[s]);
            start += setting.outcomes() * model.readings();
        }
        return noise;
    }

    /// A setting whose moments begin at the column `start`, and `perNode` further on at each later node.
    private void add(Model model, Setting setting, int start, int perNode, double strength, double shots) {
        for (int node = 0; node < model.readings(); node++) {
            int feature = node * decomposition.strings.size();
            int moments = start + node * perNode;
            for (int a = 0; a < setting.size(); a++) {
                columns[feature + setting.column(a)] = moments + setting.subset(a);
                for (int b = 0; b < setting.size(); b++) {
                    add(
                            feature + setting.column(a),
                            feature + setting.column(b),
                            a == b ? ONE : moments + (setting.subset(a) ^ setting.subset(b)),
                            setting.secondMoment(a, b, strength),
                            shots);
                }
            }
        }
    }

    private void add(int a, int b, int moment, double factor, double shots) {
        if (Double.isFinite(shots)) {
            pairs.add(new CovarianceTerm(a, b, moment, a == b ? MARGIN * factor : factor, shots));
        }
    }

    /// The expected features, a row per row.
    public Matrix mean(Matrix exact) {
        return decomposition.combine(exact.columns(columns));
    }

    /// The covariance of the features, summed over the rows.
    public Matrix covariance(Matrix exact) {
        double[][] sum = new double[columns.length][columns.length];
        for (int k = 0; k < exact.rows(); k++) {
            double[] x = exact.row(k);
            for (CovarianceTerm p : pairs) {
                double moment = p.moment == ONE ? 1 : x[p.moment];
                sum[p.a][p.b] += (p.factor * moment - x[columns[p.a]] * x[columns[p.b]]) / p.shots;
            }
        }
        return decomposition
                .linear(decomposition.linear(Matrix.ofRows(sum)).transpose())
                .transpose();
    }

    /// A function's derivative by `exact`, from those by [#mean] and by [#covariance].
    public Matrix derivative(Matrix exact, Matrix byFeature, Matrix byFeaturePair) {
        Matrix byMean = decomposition.transposed(byFeature);
        Matrix byCovariance = decomposition
                .transposed(decomposition.transposed(byFeaturePair).transpose())
                .transpose();
        return Matrix.ofRows(exact.rows(), exact.columns(), k -> {
            double[] x = exact.row(k);
            double[] derivative = new double[x.length];
            for (int a = 0; a < columns.length; a++) {
                derivative[columns[a]] += byMean.get(k, a);
            }
            for (CovarianceTerm p : pairs) {
                double weight = byCovariance.get(p.a, p.b) / p.shots;
                derivative[columns[p.a]] -= weight * x[columns[p.b]];
                derivative[columns[p.b]] -= weight * x[columns[p.a]];
                if (p.moment != ONE) {
                    derivative[p.moment] += weight * p.factor;
                }
            }
            return derivative;
        });
    }
}
