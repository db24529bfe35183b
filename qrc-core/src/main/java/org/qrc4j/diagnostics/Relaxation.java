package org.qrc4j.diagnostics;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Eigenpair;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Svd;
import org.qrc4j.engine.StepCheck;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;

/// How a model relaxes while the input stays at one value. If its step has resets, gates or other channels, the modes
/// are those of the whole step, with the eigenvalue μ written as exp((−decay + i·frequency) dt). There dt is the time
/// that the step evolves, or 1 if it does not.
///
/// @param modes the slowest, without one steady state; a conjugate pair counts twice
/// @param steadyStates how many independent ones there are, or a lower bound if `counted` is false
/// @param counted whether all modes were computed, so that `steadyStates` is exact
public record Relaxation(List<Mode> modes, int steadyStates, boolean counted) implements Serializable {
    /// The largest model whose modes are computed.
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

    /// So many times span more than any budget of products.
    private static final int MOST_TIMES = 20;

    /// An eigenvalue −decay + i·frequency.
    ///
    /// @param decay a rate, per unit of time
    /// @param frequency in radians per unit of time
    /// @param visibility the share of the eigenoperator that lies on the observables
    public record Mode(double decay, double frequency, double visibility) implements Serializable {}

    public Relaxation {
        modes = List.copyOf(modes);
    }

    /// The `count` slowest modes at input `s`. From 4 qubits on, a repeated eigenvalue may be listed only once.
    public static Relaxation of(Model model, double s, int count, int threads) {
        requireSize(model.qubits());
        requireModes(model, s);
        if (isUnitary(model, s)) {
            // Every function of the step's own unitary is steady.
            return new Relaxation(List.of(), 1 << model.qubits(), false);
        }
        Rng g = Rng.of(0);
        double[] traceless = IntStream.range(0, 1 << (2 * model.qubits()))
                .mapToDouble(i -> i == 0 ? 0 : g.uniform(-1, 1))
                .toArray();
        double zero = ZERO * size(model, s);
        List<Eigenpair> pairs = slowest(model, s, traceless, count, threads);
        List<Mode> modes = pairs.stream()
                .map(pair -> mode(pair, model, s, zero))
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
        Matrix rates = Dynamics.isWholeStep(model)
                ? Matrix.of(
                        map.rows(),
                        map.rows(),
                        (i, j) -> (map.get(i, j) - (i == j ? 1 : 0)) / Dynamics.period(model, s))
                : map;
        return new Relaxation(
                modes,
                (int) Arrays.stream(Svd.values(rates))
                        .filter(sigma -> sigma <= zero)
                        .count(),
                true);
    }

    /// Refuses a model that has no modes at the input `s`.
    @Internal
    public static void requireModes(Model model, double s) {
        if (model.fedBack() > 0) {
            throw new InputException(
                    "feedback makes a step nonlinear, so it has no modes and no gap; remove f0, f1, ... or ask for something else");
        }
        try {
            new StepCheck(model).require(Variables.all(Require.fraction("an input", s)));
        } catch (InputException e) {
            throw e.at("at the input " + s + ", where modes are taken");
        }
    }

    @Internal
    public static void requireSize(int qubits) {
        Require.between("qubits, for a gap or a spectrum,", qubits, 1, MAX_QUBITS);
    }

    /// About the memory that finding modes takes.
    @Internal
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
    @Internal
    public static double gapUnlessBelow(Model model, double s, double level) {
        requireModes(model, s);
        double bound = meanDecay(model, s);
        return bound < level && !Dynamics.isWholeStep(model) ? bound : gap(model, s);
    }

    /// The most that one step can stretch a traceless operator, in the Frobenius norm.
    @Internal
    public static double contraction(Model model, double s) {
        Require.between("qubits, for a contraction,", model.qubits(), 1, DENSE_AT_MOST);
        try (var dynamics = new Dynamics(model, s, Dynamics.period(model, s), 1)) {
            return Svd.values(Matrix.ofMap(dynamics.dimension(), dynamics::evolve)
                    .rows(1, dynamics.dimension())
                    .columns(IntStream.range(1, dynamics.dimension()).toArray()))[0];
        }
    }

    /// The slowest decay rate, per unit of time. It is 0 if there are several steady states.
    public double gap() {
        return modes.isEmpty() ? (steadyStates > 1 ? 0 : Double.POSITIVE_INFINITY) : modes.getFirst().decay;
    }

    /// The gap, the number of steady states and each mode, by metric.
    @Internal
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

    private static boolean isUnitary(Model model, double s) {
        return meanDecay(model, s) == 0
                && model.instants().stream()
                        .flatMap(channel -> channel.kraus().stream())
                        .allMatch(operators -> operators.size() == 1);
    }

    /// Of copies that do not interact: the `count` slowest modes of any of them.
    @Internal
    public static Relaxation together(List<Relaxation> copies, int count) {
        double steady = copies.stream().mapToDouble(Relaxation::steadyStates).reduce(1, (a, b) -> a * b);
        return new Relaxation(
                copies.stream()
                        .flatMap(copy -> copy.modes.stream())
                        .sorted(Comparator.comparingDouble(Mode::decay))
                        .limit(count)
                        .toList(),
                (int) steady,
                steady <= Integer.MAX_VALUE && copies.stream().allMatch(Relaxation::counted));
    }

    /// The mean decay rate of all modes but the steady one, which no gap can exceed.
    private static double meanDecay(Model model, double s) {
        double trace = model.allJumps().stream()
                .mapToDouble(jump -> jump.rate().formula().at(Variables.all(s))
                        * tracelessSquare(jump.operator().at(s)))
                .sum();
        return trace / (1 - Math.pow(4, -model.qubits()));
    }

    private static double tracelessSquare(PauliSum operator) {
        return Math.max(
                0, operator.normSquared() - operator.coefficient(Pauli.IDENTITY).absSquared());
    }

    /// Roughly the largest eigenvalue.
    private static double size(Model model, double s) {
        double energy = model.hamiltonian().terms().entrySet().stream()
                .mapToDouble(term -> Math.max(
                                Math.abs(term.getKey().at(Variables.all(s))),
                                Math.min(1, term.getKey().largest()))
                        * Math.sqrt(tracelessSquare(term.getValue())))
                .sum();
        return 4 * (energy + meanDecay(model, s) + (Dynamics.isWholeStep(model) ? 1 / Dynamics.period(model, s) : 0));
    }

    /// Among the traceless modes if `start` is traceless, and else among all.
    private static List<Eigenpair> slowest(Model model, double s, double[] start, int count, int threads) {
        boolean affordable = model.qubits() <= DENSE_AT_MOST;
        long budget = model.qubits() <= DENSE_FIRST ? 0 : affordable ? 200_000 : 3_000_000;
        // Long enough for the bulk of the spectrum to die. If too many modes outlive that, a longer time parts them.
        boolean wholeStep = Dynamics.isWholeStep(model);
        double first = wholeStep ? Dynamics.period(model, s) : 10 / meanDecay(model, s);
        // The mean decay grows with the size and the slowest ones do not, so a large model tries a longer time before
        // all.
        double bold = affordable || wholeStep ? first : 0.3 * model.qubits() * first;
        var times = DoubleStream.concat(
                DoubleStream.of(bold).filter(time -> time > first),
                DoubleStream.iterate(first, time -> time * LONGER).limit(MOST_TIMES));
        for (double time : times.toArray()) {
            if (!(20 * time * size(model, s) < budget)) {
                continue;
            }
            try (var dynamics = new Dynamics(model, s, time, threads)) {
                Optional<List<Eigenpair>> found =
                        Arnoldi.slowest(dynamics, start, count, RESIDUAL * (wholeStep ? 1 : size(model, s)), budget);
                // A longer time leaves fewer modes standing, which will do only where the whole spectrum is out of
                // reach.
                if (found.isPresent()
                        && (time == first || found.get().size() >= (affordable || time == bold ? count : 1))) {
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
                .filter(pair -> !wholeStep || pair.value().abs() > Arnoldi.VANISHED)
                .sorted(Comparator.comparingDouble(
                        pair -> -Dynamics.exponent(model, s, pair.value()).re()))
                .limit(count)
                .map(pair -> new Eigenpair(
                        pair.value(), Matrix.of(2, skip, (_, _) -> 0).beside(pair.vector())))
                .toList();
    }

    private static Matrix matrix(Model model, double s) {
        try (var dynamics = new Dynamics(model, s, Dynamics.period(model, s), 1)) {
            return Matrix.ofMap(dynamics.dimension(), dynamics::apply);
        }
    }

    private static Mode mode(Eigenpair pair, Model model, double s, double zero) {
        double visibility = model.strings().stream()
                .mapToDouble(string -> Math.pow(pair.vector().get(0, string.index()), 2)
                        + Math.pow(pair.vector().get(1, string.index()), 2))
                .sum();
        Complex value = Dynamics.exponent(model, s, pair.value());
        return new Mode(
                -value.re() <= zero ? 0 : -value.re(), Math.abs(value.im()) <= zero ? 0 : value.im(), visibility);
    }
}
