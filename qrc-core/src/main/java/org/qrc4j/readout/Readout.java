package org.qrc4j.readout;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.RidgeQr;
import org.qrc4j.algebra.Vectors;

/// Ridge regression, minimising |Xw − y|² + λ|w|². As in the paper, the bias is penalised like any other
/// column, and nothing is centred or scaled. A readout never sees the test rows.

public sealed interface Readout extends Serializable {
    /// The paper's fixed readout.
    Fixed FIXED = new Fixed(1e-8);

    /// The paper's selected readout, on the grid of its ridge control.
    Selected SELECTED =
            Selected.of(List.of(0.0, 1e-10, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1.0, 10.0, 100.0));

    Fit fit(Matrix features, Targets targets, Split split, Metric metric);

    /// The score on the validation rows of a fit to the training rows, for each ridge.
    double[] validate(Matrix features, Targets targets, Split split, Metric metric);

    double smallestRidge();

    private static double[] validate(List<Fit> fits, Matrix features, Targets targets, Split split, Metric metric) {
        Require.that(split.validation() > 2, "validation", "at least 3 rows", split.validation());
        Matrix x = features.rows(split.train(), split.testStart());
        Matrix y = targets.values().rows(split.train(), split.testStart());
        return fits.stream().mapToDouble(fit -> metric.total(y, fit.predict(x))).toArray();
    }

    private static int[] all(Matrix features) {
        return IntStream.range(0, features.columns()).toArray();
    }

    /// One ridge, fitted on the training rows alone.
    record Fixed(double ridge) implements Readout {
        public Fixed {
            Require.nonNegative("ridge", ridge);
        }

        @Override
        public Fit fit(Matrix features, Targets targets, Split split, Metric metric) {
            if (ridge < 1e-10) {
                return RidgePath.fit(features, all(features), targets, split.train(), List.of(ridge))
                        .getFirst();
            }
            // Targets that start earlier only add rows to the factorisation of those that start later.
            Matrix x = Fit.withBias(features.rows(0, split.train()));
            var qr = new RidgeQr(x.columns(), targets.count(), ridge);
            double[][] weights = new double[targets.count()][];
            int end = split.train();
            for (var group : targets.byFirstRow(end).entrySet()) {
                qr.add(x.rows(group.getKey(), end), targets.values().rows(group.getKey(), end));
                end = group.getKey();
                Arrays.stream(group.getValue()).forEach(target -> weights[target] = qr.weights(target));
            }
            return new Fit(Matrix.ofRows(weights).transpose(), ridge);
        }

        @Override
        public double[] validate(Matrix features, Targets targets, Split split, Metric metric) {
            return Readout.validate(List.of(fit(features, targets, split, metric)), features, targets, split, metric);
        }

        @Override
        public double smallestRidge() {
            return ridge;
        }
    }

    /// The ridge that scores best on the validation rows, refitted on the training and validation rows.
    /// An infinite ridge stands for the limit of the weights' direction, Xᵀy.
    ///
    /// @param dropConstants leave out the features that do not vary over the training rows
    /// @param cautious take the largest ridge within 1e-12 of the best score, and not the smallest with the best
    record Selected(List<Double> ridges, boolean dropConstants, boolean cautious) implements Readout {
        private static final double CONSTANT = 1e-12;
        private static final double TIE = 1e-12;

        public Selected {
            Require.between("the number of ridges", ridges.size(), 1, 1000);
            ridges.forEach(ridge -> Require.that(ridge >= 0, "ridge", "at least 0", ridge));
            ridges = ridges.stream().sorted().distinct().toList();
        }

        public static Selected of(List<Double> ridges) {
            return new Selected(ridges, true, true);
        }

        public static Selected firstBest(List<Double> ridges) {
            return new Selected(ridges, false, false);
        }

        public Selected droppingConstants() {
            return new Selected(ridges, true, cautious);
        }

        /// The features whose standard deviation over the first `rows` rows is above rounding.
        public static int[] varying(Matrix features, int rows) {
            Matrix training = features.rows(0, rows);
            return Arrays.stream(all(features))
                    .filter(j -> Math.sqrt(Vectors.variance(training.column(j))) > CONSTANT)
                    .toArray();
        }

        @Override
        public double[] validate(Matrix features, Targets targets, Split split, Metric metric) {
            return Readout.validate(
                    RidgePath.fit(features, kept(features, split), targets, split.train(), ridges),
                    features,
                    targets,
                    split,
                    metric);
        }

        @Override
        public Fit fit(Matrix features, Targets targets, Split split, Metric metric) {
            double[] merit = Arrays.stream(validate(features, targets, split, metric))
                    .map(score -> metric.sign() * score)
                    .toArray();
            double good = Arrays.stream(merit).max().orElseThrow() - (cautious ? TIE : 0);
            List<Double> tied = IntStream.range(0, merit.length)
                    .filter(r -> merit[r] >= good)
                    .mapToObj(ridges::get)
                    .toList();
            double ridge = cautious ? tied.getLast() : tied.getFirst();
            return RidgePath.fit(features, kept(features, split), targets, split.testStart(), List.of(ridge))
                    .getFirst();
        }

        private int[] kept(Matrix features, Split split) {
            return dropConstants ? varying(features, split.train()) : all(features);
        }

        @Override
        public double smallestRidge() {
            return ridges.getFirst();
        }
    }
}
