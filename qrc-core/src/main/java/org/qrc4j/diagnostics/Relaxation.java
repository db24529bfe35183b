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
import org.qrc4j.engine.Liouvillian;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Pauli;
import org.qrc4j.random.Rng;

/// How the generator relaxes while the input stays at one value.
///
/// @param modes the slowest, without one steady state; a conjugate pair counts twice
/// @param steadyStates the dimension of the generator's null space, or a lower bound if `counted` is false
public record Relaxation(List<Mode> modes, int steadyStates, boolean counted) {
    public static final int MAX_QUBITS = 10;

    /// Up to here, the whole spectrum costs less than iterating for a part of it.
    private static final int DENSE_FIRST = 3;
    /// Up to here, the whole spectrum is affordable where iteration fails.
    private static final int DENSE_AT_MOST = 5;
    /// A rate below this share of the generator's size is rounding.
    private static final double ZERO = 1e-13;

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
        if (meanDecay(model, s) == 0) {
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
        if (modes.getFirst().decay > 0) {
            return new Relaxation(modes, 1, true);
        }
        if (model.qubits() > DENSE_AT_MOST) {
            return new Relaxation(
                    modes, modes.stream().anyMatch(mode -> mode.decay == 0 && mode.frequency == 0) ? 2 : 1, false);
        }
        // Eigenvalues cannot count a defective null space; singular values can.
        return new Relaxation(
                modes,
                (int) Arrays.stream(Svd.values(matrix(model, s)))
                        .filter(sigma -> sigma <= zero)
                        .count(),
                true);
    }

    public static void requireSize(int qubits) {
        Require.between("qubits, for a gap or a spectrum,", qubits, 1, MAX_QUBITS);
    }

    /// The slowest decay rate; 0 if something never decays.
    public static double gap(Model model, double s) {
        return of(model, s, 1, 1).gap();
    }

    /// The gap, or else a bound on it that already lies below `level`. Weak loss has the dearest gaps, and a
    /// search for a gap above `level` does not need them.
    public static double gapUnlessBelow(Model model, double s, double level) {
        double bound = meanDecay(model, s);
        return bound < level ? bound : gap(model, s);
    }

    /// The most that one step can stretch a traceless operator, in the Frobenius norm.
    public static double contraction(Model model, double s) {
        Require.between("qubits, for a contraction,", model.qubits(), 1, DENSE_AT_MOST);
        try (var generator = new Liouvillian(model, s, model.dt(), 1)) {
            return Svd.values(generator
                    .propagator()
                    .rows(1, generator.dimension())
                    .columns(IntStream.range(1, generator.dimension()).toArray()))[0];
        }
    }

    public double gap() {
        return modes.isEmpty() ? 0 : modes.getFirst().decay;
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

    /// The state that a generator with a gap relaxes to.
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
        return 4 * (energy + meanDecay(model, s));
    }

    /// Among the traceless modes if `start` is traceless, and else among all.
    private static List<Eigenpair> slowest(Model model, double s, double[] start, int count, int threads) {
        boolean affordable = model.qubits() <= DENSE_AT_MOST;
        long budget = model.qubits() <= DENSE_FIRST ? 0 : affordable ? 200_000 : 3_000_000;
        // Long enough for the bulk of the spectrum to die. If too many modes outlive that, a longer time parts them.
        for (double time = 10 / meanDecay(model, s); 20 * time * size(model, s) < budget; time *= 5) {
            try (var generator = new Liouvillian(model, s, time, threads)) {
                Optional<List<Eigenpair>> found = Arnoldi.slowest(generator, start, count, budget);
                if (found.isPresent()) {
                    return found.get();
                }
                budget -= generator.products();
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
                .sorted(Comparator.comparingDouble(pair -> -pair.value().re()))
                .limit(count)
                .map(pair -> new Eigenpair(
                        pair.value(), Matrix.of(2, skip, (_, _) -> 0).beside(pair.vector())))
                .toList();
    }

    private static Matrix matrix(Model model, double s) {
        try (var generator = new Liouvillian(model, s, model.dt(), 1)) {
            return generator.matrix();
        }
    }

    private static Mode mode(Eigenpair pair, Model model, double zero) {
        double visibility = model.observables().stream()
                .distinct()
                .mapToDouble(string -> Math.pow(pair.vector().get(0, string.index()), 2)
                        + Math.pow(pair.vector().get(1, string.index()), 2))
                .sum();
        Complex value = pair.value();
        return new Mode(
                -value.re() <= zero ? 0 : -value.re(), Math.abs(value.im()) <= zero ? 0 : value.im(), visibility);
    }
}
