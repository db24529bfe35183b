package org.qrc4j.readout;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;

/// Ridge regression, minimising |Xw − y|² + λ|w|². As in the paper, the bias is penalised like any other
/// column, and nothing is centred or scaled. A readout never sees the test rows.
public sealed interface Readout extends Serializable {
    /// The paper's fixed readout.
    Fixed FIXED = new Fixed(1e-8);

    /// The paper's selected readout, on the grid of its ridge control.
    Selected SELECTED =
            Selected.of(List.of(0.0, 1e-10, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1.0, 10.0, 100.0));

    /// The default: the fixed readout where that is safe, and else the selected one.
    Auto AUTO = new Auto();

    Fit fit(Matrix features, Targets targets, Split split, Metric metric);

    /// The score on the validation rows of a fit to the training rows, for each ridge.
    double[] validate(Matrix features, Targets targets, Split split, Metric metric);

    @Internal
    double smallestRidge();

    /// How many rows the final fit uses.
    @Internal
    int fittedRows(Split split);

    /// About the most memory that fitting and testing take, beside the features themselves.
    @Internal
    static double bytes(Readout readout, int features, int targets, Split split) {
        double n = features + 1.0;
        double scored = Math.max(split.validation(), split.test());
        double solved = Regressors.isWide(n, split.testStart()) ? split.testStart() : n;
        double entries = solved * solved
                + 4.0 * n * targets
                + (solved < n ? 6 : 4) * n * Math.min(n, split.testStart())
                + 3 * scored * (n + targets);
        if (readout.smallestRidge() < 1e-10 || readout instanceof Selected) {
            int ridges =
                    readout instanceof Selected selected ? selected.ridges().size() : 1;
            entries += 6 * solved * Math.min(2 * n, split.testStart()) + 5 * n * targets * ridges;
        }
        return Double.BYTES * (entries + 4 * Math.min(Regressors.CHUNK_ENTRIES, split.testStart() * (n + targets)));
    }

    private static double[] validate(List<Fit> fits, Matrix features, Targets targets, Split split, Metric metric) {
        Require.that(split.validation() > 2, "validation", "at least 3 rows", split.validation());
        Matrix x = features.rows(split.train(), split.testStart());
        Matrix y = targets.rows(split.train(), split.testStart());
        return fits.stream().mapToDouble(fit -> metric.total(y, fit.predict(x))).toArray();
    }

    /// A ridge of 1e-8 fits noise once the features are noisy, or number more than a quarter of the rows.
    record Auto() implements Readout {
        /// The readout for this many features, with shot noise or without.
        @Internal
        public Readout choose(int features, boolean noisy, Split split) {
            return noisy || 4L * features > split.train() ? SELECTED : FIXED;
        }

        @Override
        public Fit fit(Matrix features, Targets targets, Split split, Metric metric) {
            Readout chosen = choose(features.columns(), false, split);
            return chosen.fit(features, targets, chosen instanceof Selected ? split.validating() : split, metric);
        }

        @Override
        public double[] validate(Matrix features, Targets targets, Split split, Metric metric) {
            return choose(features.columns(), false, split).validate(features, targets, split, metric);
        }

        @Override
        public int fittedRows(Split split) {
            return split.train();
        }

        @Override
        public double smallestRidge() {
            return FIXED.ridge();
        }
    }

    /// One ridge, fitted on the training rows alone.
    ///
    /// @param ridge the weight of the squared weights beside the sum of squared errors
    record Fixed(double ridge) implements Readout {
        public Fixed {
            Require.nonNegative("ridge", ridge);
        }

        @Override
        public Fit fit(Matrix features, Targets targets, Split split, Metric metric) {
            return ridge < 1e-10
                    ? RidgePath.fit(Regressors.all(features), targets, split.train(), List.of(ridge))
                            .getFirst()
                    : Regressors.fit(features, targets, split.train(), ridge);
        }

        @Override
        public double[] validate(Matrix features, Targets targets, Split split, Metric metric) {
            return Readout.validate(List.of(fit(features, targets, split, metric)), features, targets, split, metric);
        }

        @Override
        public int fittedRows(Split split) {
            return split.train();
        }

        @Override
        public double smallestRidge() {
            return ridge;
        }
    }

    /// The ridge that scores best on the validation rows, refitted on the training and validation rows.
    /// An infinite ridge stands for the limit of the weights' direction, Xᵀy.
    ///
    /// @param ridges the candidates, each at least 0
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

        /// Among `ridges`, without constant features, taking the largest ridge of those that tie.
        public static Selected of(List<Double> ridges) {
            return new Selected(ridges, true, true);
        }

        @Internal
        public static Selected firstBest(List<Double> ridges) {
            return new Selected(ridges, false, false);
        }

        @Internal
        public Selected droppingConstants() {
            return new Selected(ridges, true, cautious);
        }

        /// The features whose standard deviation over the first `rows` rows is above rounding.
        @Internal
        public static int[] varying(Matrix features, int rows) {
            return IntStream.range(0, features.columns())
                    .filter(j -> Math.sqrt(Vectors.variance(Arrays.copyOf(features.column(j), rows))) > CONSTANT)
                    .toArray();
        }

        @Override
        public double[] validate(Matrix features, Targets targets, Split split, Metric metric) {
            return Readout.validate(
                    RidgePath.fit(kept(features, split), targets, split.train(), ridges),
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
            return RidgePath.fit(kept(features, split), targets, split.testStart(), List.of(ridge))
                    .getFirst();
        }

        private Regressors kept(Matrix features, Split split) {
            return dropConstants
                    ? new Regressors(features, varying(features, split.train()))
                    : Regressors.all(features);
        }

        @Override
        public int fittedRows(Split split) {
            return split.testStart();
        }

        @Override
        public double smallestRidge() {
            return ridges.getFirst();
        }
    }
}
