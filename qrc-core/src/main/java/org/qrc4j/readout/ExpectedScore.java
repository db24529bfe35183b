package org.qrc4j.readout;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.RidgeQr;
import org.qrc4j.algebra.Vectors;

/// The test score of a ridge readout on noisy features, with its derivatives. The noise enters through its expected
/// second moments, both in the fit and in the test. Without noise, this is the fixed readout's own score.
public final class ExpectedScore {
    private static final double TINY = 1e-30;

    /// Features, or a derivative by them.
    ///
    /// @param covariance that of their noise, summed over the rows
    public record RowMoments(Matrix means, Matrix covariance) {}

    private final Matrix train;
    private final Matrix trainTargets;
    private final Matrix test;
    private final RidgeQr qr;
    private final Matrix weights;
    /// The test covariance times the weights.
    private final Matrix scattered;

    /// The derivatives by each prediction, and by each target's summed noise variance.
    private final Matrix byPrediction;

    private final double[] byVariance;
    private final double value;

    public ExpectedScore(
            RowMoments training,
            Matrix trainTargets,
            RowMoments testing,
            Matrix testTargets,
            double ridge,
            Metric metric) {
        this.trainTargets = trainTargets;
        train = Fit.withBias(training.means);
        test = Fit.withBias(testing.means);
        int size = train.columns();
        int count = trainTargets.columns();
        qr = new RidgeQr(size, count, 0);
        qr.add(bordered(training.covariance, Require.positive("ridge", ridge)).cholesky(), Matrix.zero(size, count));
        qr.add(train, trainTargets);
        weights = Matrix.ofRows(count, size, qr::weights).transpose();
        scattered = bordered(testing.covariance, 0).times(weights);

        Matrix predictions = test.times(weights);
        byVariance = new double[count];
        double[] scores = new double[count];
        double share = metric == Metric.CAPACITY ? 1 : 1.0 / count;
        byPrediction = Matrix.ofRows(count, test.rows(), t -> {
                    double variance = Vectors.dot(weights.column(t), scattered.column(t));
                    var part = metric == Metric.CAPACITY
                            ? capacity(testTargets.column(t), predictions.column(t), variance)
                            : error(testTargets.column(t), predictions.column(t), variance, metric);
                    scores[t] = share * part.value;
                    byVariance[t] = share * part.byVariance;
                    return Vectors.times(part.byPrediction, share);
                })
                .transpose();
        value = Arrays.stream(scores).sum();
    }

    /// The score of one target.
    private static final class TargetScore {
        final double value;
        final double[] byPrediction;
        final double byVariance;

        TargetScore(double value, double[] byPrediction, double byVariance) {
            this.value = value;
            this.byPrediction = byPrediction;
            this.byVariance = byVariance;
        }
    }

    private static TargetScore capacity(double[] target, double[] prediction, double variance) {
        double[] y = Vectors.centred(target);
        double[] p = Vectors.centred(prediction);
        double yy = Vectors.dot(y, y);
        double pp = Vectors.dot(p, p) + variance;
        if (yy * pp < TINY) {
            return new TargetScore(0, new double[y.length], 0);
        }
        double yp = Vectors.dot(y, p);
        double capacity = yp * yp / (yy * pp);
        double[] byPrediction = Vectors.times(y, 2 * yp / (yy * pp));
        Vectors.addTo(byPrediction, -2 * capacity / pp, p);
        return new TargetScore(capacity, byPrediction, -capacity / pp);
    }

    private static TargetScore error(double[] target, double[] prediction, double variance, Metric metric) {
        double scale = target.length * (metric == Metric.NMSE ? Vectors.variance(target) : 1);
        double[] residual = Vectors.minus(prediction, target);
        return new TargetScore(
                metric.of(target, prediction) + variance / scale, Vectors.times(residual, 2 / scale), 1 / scale);
    }

    /// With a row and a column of zeros for the bias, and `diagonal` added throughout.
    private static Matrix bordered(Matrix covariance, double diagonal) {
        int n = covariance.rows();
        return Matrix.of(n + 1, n + 1, (i, j) -> (i < n && j < n ? covariance.get(i, j) : 0) + (i == j ? diagonal : 0));
    }

    public double value() {
        return value;
    }

    /// The derivative by the test rows.
    public RowMoments byTest() {
        Matrix transposed = weights.transpose();
        return withoutBias(byPrediction.times(transposed), perTarget(weights).times(transposed));
    }

    /// The derivative by the training rows, through the weights.
    public RowMoments byTraining() {
        Matrix z = qr.solve(
                test.transpose().times(byPrediction).plus(perTarget(scattered).times(2)));
        Matrix transposed = weights.transpose();
        Matrix residuals = trainTargets.minus(train.times(weights));
        return withoutBias(
                residuals.times(z.transpose()).minus(train.times(z).times(transposed)),
                z.times(transposed).times(-1));
    }

    private Matrix perTarget(Matrix columns) {
        return Matrix.of(columns.rows(), columns.columns(), (i, t) -> columns.get(i, t) * byVariance[t]);
    }

    private static RowMoments withoutBias(Matrix byMean, Matrix byCovariance) {
        int[] features = IntStream.range(0, byMean.columns() - 1).toArray();
        return new RowMoments(
                byMean.columns(features), byCovariance.rows(0, features.length).columns(features));
    }
}
