package org.qrc4j.design;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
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

    /// The same share for a term, below which it is not worth building.
    private static final double LEAST_TERM = 3e-3;
    private static final int JUMPS_PER_GROUP = 3;

    /// Scaled to one norm, so that no operator is favoured by how it was written.
    private final List<PauliSum> operators;

    private final int n;
    /// The columns of C.
    private final int rank;
    private final int mostJumps;
    /// The squared norm of each operator as it was written.
    private final double[] norms;
    /// For each column, the operators that it may hold; empty if there is no such limit. The other entries start at
    /// 0, and a search keeps them there.
    private final List<int[]> groups = new ArrayList<>();
    /// For a ≤ b, adding Γ_ab = Γ_ba = 1; for a > b, adding Γ_ab = −Γ_ba = i. The diagonal thus gets 2.
    private final List<Direction> directions = new ArrayList<>();

    MixturesCoordinates(List<PauliSum> written, int rank, DeviceLimits limits, int qubits) {
        n = written.size();
        Require.between("the number of operators", n, 1, CouplingSpace.Mixtures.MAX_OPERATORS);
        for (PauliSum operator : written) {
            Model.requireSites("an operator", operator.qubits(), qubits);
            Require.that(operator.qubits() > 0, "an operator", "one that acts on a qubit", operator);
        }
        operators = written.stream()
                .map(operator -> operator.times(1 / Math.sqrt(operator.normSquared())))
                .toList();
        norms = written.stream().mapToDouble(PauliSum::normSquared).toArray();
        mostJumps = rank;
        for (Set<Integer> group : limits.sites()) {
            group.forEach(site -> Require.between("a site", site, 0, qubits - 1L));
            int within = group.stream().mapToInt(site -> 1 << site).sum();
            int[] allowed = IntStream.range(0, n)
                    .filter(a -> (written.get(a).support() & ~within) == 0)
                    .toArray();
            Require.that(allowed.length > 0, "a group of sites", "one that holds an operator of the space", group);
            IntStream.range(0, Math.min(Math.min(rank, JUMPS_PER_GROUP), allowed.length))
                    .forEach(_ -> groups.add(allowed));
        }
        this.rank = groups.isEmpty() ? Math.min(rank, n) : groups.size();
        for (int a = 0; a < n; a++) {
            for (int b = 0; b < n; b++) {
                PauliSum added = operators.get(a).times(a <= b ? Complex.ONE : Complex.I);
                directions.add(new Direction(
                        Change.ofJump(operators.get(b), added),
                        2 * operators.get(b).overlap(added).re(),
                        a == b ? a : -1,
                        2 / norms[a]));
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
        if (!groups.isEmpty()) {
            return startInGroups(number, g);
        }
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

    /// Each group starts with one shared loss, then with separate ones, and then at random.
    private double[] startInGroups(int number, Rng g) {
        double[] point = new double[size()];
        for (int k = 0, turn = 0; k < rank; k++) {
            turn = k > 0 && Arrays.equals(groups.get(k), groups.get(k - 1)) ? turn + 1 : 0;
            int found = 0;
            for (int a : groups.get(k)) {
                boolean loses = isLowering(operators.get(a))
                        && (number == 0 ? turn == 0 : number == 1 && found++ % JUMPS_PER_GROUP == turn);
                point[2 * (k * n + a)] = SCATTER * g.normal() + (loses ? 1 : 0);
                point[2 * (k * n + a) + 1] = SCATTER * g.normal();
            }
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
        if (!groups.isEmpty()) {
            return point;
        }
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

    /// The strongest first, each turned so that its largest coefficient is positive. Unless a term is to stay 0, they
    /// are made orthogonal too.
    @Override
    public double[] tidy(double[] point) {
        List<PauliSum> raw =
                jumps(point).stream().map(jump -> jump.operator().constant()).toList();
        ComplexMatrix given = factor(point);
        boolean sparse = IntStream.range(0, rank)
                .anyMatch(k -> !raw.get(k).isZero()
                        && IntStream.range(0, n).anyMatch(a -> given.get(a, k).abs() == 0));
        ComplexMatrix turned = sparse
                ? given
                : given.times(ComplexMatrix.of(rank, rank, (k, l) -> raw.get(k).overlap(raw.get(l)))
                        .hermitianEigenvectors());
        double[] shares = jumps(turned).stream()
                .mapToDouble(jump -> jump.operator().constant().normSquared())
                .toArray();
        double least = LEAST_SHARE * Arrays.stream(shares).sum();
        List<Integer> order = IntStream.range(0, rank)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -shares[k]))
                .toList();
        List<Complex> phases = order.stream()
                .map(k -> {
                    Complex largest = Collections.max(
                            IntStream.range(0, n)
                                    .mapToObj(a -> turned.get(a, k).times(1 / Math.sqrt(norms[a])))
                                    .toList(),
                            Comparator.comparingDouble(Complex::abs));
                    return shares[k] < least || order.indexOf(k) >= mostJumps
                            ? Complex.ZERO
                            : largest.conjugate().times(1 / largest.abs());
                })
                .toList();
        return point(
                ComplexMatrix.of(n, rank, (a, k) -> turned.get(a, order.get(k)).times(phases.get(k))));
    }

    @Override
    public double[] pruned(double[] point, int terms) {
        double[] tidy = tidy(point);
        double[] sizes = IntStream.range(0, n * rank)
                .mapToDouble(term -> Math.pow(tidy[2 * term], 2) + Math.pow(tidy[2 * term + 1], 2))
                .toArray();
        Set<Integer> kept = IntStream.range(0, sizes.length)
                .filter(term ->
                        sizes[term] >= Math.min(LEAST_TERM * Vectors.dot(tidy, tidy), sizes[Vectors.largest(sizes)]))
                .boxed()
                .sorted(Comparator.comparingDouble(term -> -sizes[term]))
                .limit(terms)
                .collect(Collectors.toSet());
        return scaled(tidy, (term, _) -> kept.contains(term) ? 1 : 0);
    }

    @Override
    public double[] rates(double[] point) {
        double[] rates = new double[n];
        for (int i = 0; i < point.length; i++) {
            rates[i / 2 % n] += point[i] * point[i] / norms[i / 2 % n];
        }
        return rates;
    }

    @Override
    public double[] scaled(double[] point, ToDoubleBiFunction<Integer, Integer> factor) {
        return IntStream.range(0, size())
                .mapToDouble(i -> point[i] * factor.applyAsDouble(i / 2, i / 2 % n))
                .toArray();
    }
}
