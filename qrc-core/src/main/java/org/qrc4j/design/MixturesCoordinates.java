package org.qrc4j.design;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Change;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Ladder;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// The complex factor C of the Kossakowski matrix CC†, which is thus positive. Each column is one jump.
final class MixturesCoordinates implements Coordinates {
    /// A jump with a smaller share of the budget is what the search left of a start.
    private static final double LEAST_SHARE = 1e-3;
    /// A start is this far from the design that it stands for, which may have a symmetry that would hold it.
    private static final double SCATTER = 0.1;
    /// A further jump is opened if it promises this relative gain per share of the budget, and gets this share.
    private static final double LEAST_PROMISE = 0.05;

    private static final double OPENING_SHARE = 0.02;

    /// Scaled to one norm, so that no operator is favoured by how it was written.
    private final List<PauliSum> operators;

    private final int n;
    private final int rank;
    /// For a ≤ b, adding Γ_ab = Γ_ba = 1; for a > b, adding Γ_ab = −Γ_ba = i. The diagonal thus gets 2.
    private final List<Direction> directions = new ArrayList<>();

    MixturesCoordinates(List<PauliSum> written, int rank, int qubits) {
        n = written.size();
        Require.between("the number of operators", n, 1, CouplingSpace.Mixtures.MAX_OPERATORS);
        for (PauliSum operator : written) {
            Model.requireSites("an operator", operator.qubits(), qubits);
            Require.that(operator.qubits() > 0, "an operator", "one that acts on a qubit", operator);
        }
        operators = written.stream()
                .map(operator -> operator.times(1 / Math.sqrt(operator.normSquared())))
                .toList();
        this.rank = Math.min(rank, n);
        for (int a = 0; a < n; a++) {
            for (int b = 0; b < n; b++) {
                PauliSum added = operators.get(a).times(a <= b ? Complex.ONE : Complex.I);
                directions.add(new Direction(
                        Change.ofJump(operators.get(b), added),
                        2 * operators.get(b).overlap(added).re()));
            }
        }
    }

    @Override
    public int size() {
        return 2 * n * rank;
    }

    private ComplexMatrix factor(double[] point) {
        return ComplexMatrix.of(n, rank, (a, k) -> new Complex(point[2 * (k * n + a)], point[2 * (k * n + a) + 1]));
    }

    /// Collective loss, then local loss, then single random jumps. A column of zeros has no gradient, and so stays
    /// out of the way until [#widened] opens it.
    @Override
    public double[] start(int number, Rng g) {
        int[] lowering =
                IntStream.range(0, n).filter(a -> isLowering(operators.get(a))).toArray();
        int[] used = lowering.length > 1 ? lowering : IntStream.range(0, n).toArray();
        int columns = number == 1 ? Math.min(rank, used.length) : 1;
        double[] scatter = Vectors.times(g.normals(2 * n * columns), SCATTER / Math.sqrt(2.0 * n * columns));
        double[] point = Arrays.copyOf(scatter, size());
        for (int i = 0; i < used.length && (number == 0 || columns > 1); i++) {
            point[2 * (i % columns * n + used[i])] += 1 / Math.sqrt(used.length);
        }
        return point;
    }

    private static boolean isLowering(PauliSum operator) {
        return Ladder.coefficients(operator).terms().keySet().stream()
                .allMatch(ladder -> Ladder.name(ladder).matches("Sm\\d+"));
    }

    @Override
    public List<Jump> jumps(double[] point) {
        return jumps(factor(point));
    }

    private List<Jump> jumps(ComplexMatrix factor) {
        return IntStream.range(0, factor.columns())
                .mapToObj(k -> new Jump(PauliSum.sum(n, a -> operators.get(a).times(factor.get(a, k))), 1))
                .toList();
    }

    @Override
    public List<Direction> directions(double[] point) {
        return directions;
    }

    private double[] point(ComplexMatrix factor) {
        return IntStream.range(0, size())
                .mapToDouble(i -> (i % 2 == 0 ? factor.re() : factor.im()).get(i / 2 % n, i / 2 / n))
                .toArray();
    }

    /// The Hermitian matrix G for which a further jump with the coefficients c adds c†Gc / 2.
    private ComplexMatrix byMatrix(double[] along) {
        return ComplexMatrix.of(
                n,
                n,
                (a, b) -> new Complex(
                        along[Math.min(a, b) * n + Math.max(a, b)],
                        Integer.signum(a - b) * along[Math.max(a, b) * n + Math.min(a, b)]));
    }

    @Override
    public double[] gradient(double[] point, double[] along) {
        return point(byMatrix(along).times(factor(point)));
    }

    /// Burer and Monteiro's test: outside the jumps in use, a positive eigenvalue of G is a jump worth adding.
    @Override
    public double[] widened(double[] point, Supplier<double[]> along) {
        ComplexMatrix gamma = factor(point).times(factor(point).adjoint());
        double[] shares = gamma.hermitianEigenvalues();
        int unused =
                (int) Arrays.stream(shares).filter(share -> share < LEAST_SHARE).count();
        int kept = n - unused;
        if (kept >= rank) {
            return point;
        }
        ComplexMatrix axes = gamma.hermitianEigenvectors();
        ComplexMatrix outside = ComplexMatrix.of(n, unused, axes::get);
        ComplexMatrix promise = outside.adjoint().times(byMatrix(along.get())).times(outside);
        double[] gains = promise.hermitianEigenvalues();
        ComplexMatrix further = outside.times(promise.hermitianEigenvectors());
        return point(ComplexMatrix.of(
                n,
                rank,
                (a, k) -> k < kept
                        ? axes.get(a, n - 1 - k).times(Math.sqrt(shares[n - 1 - k]))
                        : further.get(a, n - 1 - k)
                                .times(gains[n - 1 - k] / 2 > LEAST_PROMISE ? Math.sqrt(OPENING_SHARE) : 0)));
    }

    /// Orthogonal jumps, the strongest first, each turned so that its largest coefficient is positive.
    @Override
    public List<Jump> tidy(double[] point) {
        List<Jump> raw = jumps(point);
        ComplexMatrix turn = ComplexMatrix.of(
                        rank,
                        rank,
                        (k, l) -> raw.get(k)
                                .operator()
                                .constant()
                                .overlap(raw.get(l).operator().constant()))
                .hermitianEigenvectors();
        double least = LEAST_SHARE * Jump.budget(raw, 0);
        return jumps(factor(point).times(turn)).reversed().stream()
                .map(jump -> jump.operator().constant())
                .filter(operator -> operator.normSquared() >= least)
                .map(operator -> {
                    Complex largest = Collections.max(
                            Ladder.coefficients(operator).terms().values(), Comparator.comparingDouble(Complex::abs));
                    return new Jump(operator.times(largest.conjugate().times(1 / largest.abs())), 1);
                })
                .toList();
    }
}
