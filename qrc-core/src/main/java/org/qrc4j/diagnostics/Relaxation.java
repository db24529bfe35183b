package org.qrc4j.diagnostics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Eigenpair;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Svd;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Pauli;
import org.qrc4j.random.Rng;

/// How a model relaxes while the input stays at one value. Under the reset encoding, the modes are those of the whole
/// step, with the eigenvalue μ written as exp((−decay + i·frequency) dt).
///
/// @param modes the slowest, without one steady state; a conjugate pair counts twice
/// @param steadyStates how many independent ones there are, or a lower bound if `counted` is false
public record Relaxation(List<Mode> modes, int steadyStates, boolean counted) {
    public static final int MAX_QUBITS = 10;

    /// Up to here, the whole spectrum costs less than iterating for a part of it.
    private static final int DENSE_FIRST = 3;
    /// Up to here, the whole spectrum is affordable where iteration fails.
    private static final int DENSE_AT_MOST = 5;
    /// A rate below this share of the generator's size is rounding.
    private static final double ZERO = 1e-13;

    /// The residual that a mode may have, as a share of the size of its map.
    private static final double RESIDUAL = 1e-7;

    /// No ratio of whole numbers, so that frequencies which one time confuses are told apart by the next.
    private static final double LONGER = 1.5 * Math.PI;

    /// An eigenvalue −decay + i·frequency.
    ///
    /// @param visibility the share of the eigenoperator that lies on the observables
    public record Mode(double decay, double frequency, double visibility) {}

    public Relaxation {
        modes = List.copyOf(modes);
    }

    /// The `count` slowest modes at input `s`. From 4 qubits on, a repeated eigenvalue may be listed only once.
    public static Relaxation of(Model model, double s, int count, int threads) {
        requireSize(model.qubits());
        if (meanDecay(model, s) == 0 && !Dynamics.resets(model)) {
            // Every function of the Hamiltonian is steady.
            return new Relaxation(List.of(), 1 << model.qubits(), false);
        }
        Rng g = Rng.of(0);
        double[] traceless = IntStream.range(0, 1 << (2 * model.qubits()))
                .mapToDouble(i -> i == 0 ? 0 : g.uniform(-1, 1))
                .toArray();
        double zero = ZERO * size(model, s);
        List<Eigenpair> pairs = slowest(model, s, traceless, count, threads);
        List<Mode> modes = pairs.stream()
                .map(pair -> mode(pair, model, zero))
                .sorted(Comparator.comparingDouble(Mode::decay))
                .toList();
        if (modes.isEmpty() || modes.getFirst().decay > 0) {
            return new Relaxation(modes, 1, true);
        }
        if (model.qubits() > DENSE_AT_MOST) {
            return new Relaxation(
                    modes, modes.stream().anyMatch(mode -> mode.decay == 0 && mode.frequency == 0) ? 2 : 1, false);
        }
        // Eigenvalues cannot count a defective null space; singular values can.
        Matrix map = matrix(model, s);
        Matrix rates = Dynamics.resets(model)
                ? Matrix.of(map.rows(), map.rows(), (i, j) -> (map.get(i, j) - (i == j ? 1 : 0)) / model.dt())
                : map;
        return new Relaxation(
                modes,
                (int) Arrays.stream(Svd.values(rates))
                        .filter(sigma -> sigma <= zero)
                        .count(),
                true);
    }

    public static void requireSize(int qubits) {
        Require.between("qubits, for a gap or a spectrum,", qubits, 1, MAX_QUBITS);
    }

    /// About the memory that finding modes takes.
    public static double bytes(int qubits) {
        double dimension = Math.pow(4, qubits);
        return Double.BYTES * dimension * (Arnoldi.MOST_VECTORS + 80 + (qubits <= DENSE_AT_MOST ? 8 * dimension : 0));
    }

    /// The slowest decay rate; 0 if something never decays, and infinite if one reset wipes out everything.
    public static double gap(Model model, double s) {
        return of(model, s, 1, 1).gap();
    }

    /// The gap, or else a bound on it that already lies below `level`. Weak loss has the dearest gaps, and a
    /// search for a gap above `level` does not need them.
    public static double gapUnlessBelow(Model model, double s, double level) {
        double bound = meanDecay(model, s);
        return bound < level && !Dynamics.resets(model) ? bound : gap(model, s);
    }

    /// The most that one step can stretch a traceless operator, in the Frobenius norm.
    public static double contraction(Model model, double s) {
        Require.between("qubits, for a contraction,", model.qubits(), 1, DENSE_AT_MOST);
        try (var dynamics = new Dynamics(model, s, model.dt(), 1)) {
            return Svd.values(Matrix.ofMap(dynamics.dimension(), dynamics::evolve)
                    .rows(1, dynamics.dimension())
                    .columns(IntStream.range(1, dynamics.dimension()).toArray()))[0];
        }
    }

    public double gap() {
        return modes.isEmpty() ? (steadyStates > 1 ? 0 : Double.POSITIVE_INFINITY) : modes.getFirst().decay;
    }

    /// The gap, the number of steady states and each mode, by metric.
    public Map<String, Double> scores() {
        Map<String, Double> scores = new LinkedHashMap<>();
        scores.put("gap", gap());
        scores.put(counted ? "steady-states" : "steady-states-at-least", (double) steadyStates);
        for (int k = 1; k <= modes.size(); k++) {
            scores.put("decay" + k, modes.get(k - 1).decay);
            scores.put("frequency" + k, modes.get(k - 1).frequency);
            scores.put("overlap" + k, modes.get(k - 1).visibility);
        }
        return scores;
    }

    /// The state that a model with a gap relaxes to.
    public static State steadyState(Model model, double s, int threads) {
        double[] mixed = new double[1 << (2 * model.qubits())];
        mixed[0] = 1;
        Matrix vector = slowest(model, s, mixed, 1, threads).getFirst().vector();
        return State.of(model.qubits(), i -> vector.get(0, i) / vector.get(0, 0));
    }

    /// The mean decay rate of all modes but the steady one, which no gap can exceed.
    private static double meanDecay(Model model, double s) {
        double trace = model.jumps().stream()
                .mapToDouble(jump -> jump.rate().at(s)
                        * (jump.operator().normSquared()
                                - jump.operator().coefficient(Pauli.IDENTITY).absSquared()))
                .sum();
        return trace / (1 - Math.pow(4, -model.qubits()));
    }

    /// Roughly the largest eigenvalue.
    private static double size(Model model, double s) {
        double energy = Stream.concat(Stream.of(model.hamiltonian()), model.drives().stream())
                .mapToDouble(h -> Math.sqrt(Math.max(
                        0, h.normSquared() - h.coefficient(Pauli.IDENTITY).absSquared())))
                .sum();
        return 4 * (energy + meanDecay(model, s) + (Dynamics.resets(model) ? 1 / model.dt() : 0));
    }

    /// Among the traceless modes if `start` is traceless, and else among all.
    private static List<Eigenpair> slowest(Model model, double s, double[] start, int count, int threads) {
        boolean affordable = model.qubits() <= DENSE_AT_MOST;
        long budget = model.qubits() <= DENSE_FIRST ? 0 : affordable ? 200_000 : 3_000_000;
        // Long enough for the bulk of the spectrum to die. If too many modes outlive that, a longer time parts them.
        boolean resets = Dynamics.resets(model);
        double first = resets ? model.dt() : 10 / meanDecay(model, s);
        for (double time = first; 20 * time * size(model, s) < budget; time *= LONGER) {
            try (var dynamics = new Dynamics(model, s, time, threads)) {
                Optional<List<Eigenpair>> found =
                        Arnoldi.slowest(dynamics, start, count, RESIDUAL * (resets ? 1 : size(model, s)), budget);
                // A longer time leaves fewer modes standing, which will do only where the whole spectrum is out of
                // reach.
                if (found.isPresent() && (time == first || found.get().size() >= (affordable ? count : 1))) {
                    return found.get();
                }
                budget -= dynamics.products();
            }
        }
        if (!affordable) {
            throw new InputException("the slowest modes decay too slowly, or too much alike, to be told apart at "
                    + model.qubits() + " qubits; use " + DENSE_AT_MOST + " qubits or fewer, or stronger loss");
        }
        Matrix all = matrix(model, s);
        int skip = start[0] == 0 ? 1 : 0;
        int n = all.rows() - skip;
        return Eigenpair.of(Matrix.of(n, n, (i, j) -> all.get(i + skip, j + skip))).stream()
                .filter(pair -> !resets || pair.value().abs() > Arnoldi.VANISHED)
                .sorted(Comparator.comparingDouble(
                        pair -> -Dynamics.exponent(model, pair.value()).re()))
                .limit(count)
                .map(pair -> new Eigenpair(
                        pair.value(), Matrix.of(2, skip, (_, _) -> 0).beside(pair.vector())))
                .toList();
    }

    private static Matrix matrix(Model model, double s) {
        try (var dynamics = new Dynamics(model, s, model.dt(), 1)) {
            return Matrix.ofMap(dynamics.dimension(), dynamics::apply);
        }
    }

    private static Mode mode(Eigenpair pair, Model model, double zero) {
        double visibility = model.observables().stream()
                .distinct()
                .mapToDouble(string -> Math.pow(pair.vector().get(0, string.index()), 2)
                        + Math.pow(pair.vector().get(1, string.index()), 2))
                .sum();
        Complex value = Dynamics.exponent(model, pair.value());
        return new Mode(
                -value.re() <= zero ? 0 : -value.re(), Math.abs(value.im()) <= zero ? 0 : value.im(), visibility);
    }
}
