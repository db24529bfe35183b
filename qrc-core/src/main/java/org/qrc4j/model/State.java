package org.qrc4j.model;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// A quantum state, held as its 4^N Pauli expectation values or, if it is given by them, as its 2^N amplitudes.
public final class State implements Serializable {
    private static final double SLACK = 1e-9;

    private final int qubits;
    /// Those of a state that was given by them.
    private final double @Nullable [] components;

    private final @Nullable ComplexMatrix ket;

    /// Those of a ket are worked out when they are first needed, which for a run on kets is never.
    private transient volatile double @Nullable [] ofKet;

    private State(int qubits, double @Nullable [] components, @Nullable ComplexMatrix ket) {
        this.qubits = qubits;
        this.components = components;
        this.ket = ket;
    }

    private double[] values() {
        double[] values = components == null ? ofKet : components;
        if (values == null) {
            values = decomposed(
                    Objects.requireNonNull(ket).re().column(0), ket.im().column(0));
            ofKet = values;
        }
        return values;
    }

    private double[] decomposed(double[] re, double[] im) {
        Model.requireMixed(qubits, "a list of all expectation values");
        double[] values = new double[1 << (2 * qubits)];
        int[] filled = IntStream.range(0, re.length)
                .filter(i -> re[i] != 0 || im[i] != 0)
                .toArray();
        if (filled.length == 1) {
            int ones = Integer.expand(Integer.reverse(filled[0]) >>> (32 - qubits), Pauli.X_BITS << 1);
            Arrays.setAll(values, i -> (i & Pauli.X_BITS) != 0 ? 0 : 1 - 2 * (Integer.bitCount(i & ones) & 1));
            return values;
        }
        double norm = Vectors.dot(re, re) + Vectors.dot(im, im);
        PauliBasis.decompose(
                qubits,
                (a, b) -> new Complex(re[a], im[a]).times(new Complex(re[b], -im[b])),
                (index, trace) -> values[(int) index] = trace.re() / norm);
        values[0] = 1;
        return values;
    }

    /// The 2^N amplitudes as a column, in any normalisation, if the state was given by them.
    @Internal
    public Optional<ComplexMatrix> ket() {
        return Optional.ofNullable(ket);
    }

    /// The state with the expectation value `expectation(i)` for the string of index i. Positivity is
    /// the caller's promise.
    public static State of(int qubits, IntToDoubleFunction expectation) {
        Model.requireQubits(qubits);
        Model.requireMixed(qubits, "a mixed state");
        double[] values = new double[1 << (2 * qubits)];
        Arrays.setAll(values, i -> Require.finite("an expectation value", expectation.applyAsDouble(i)));
        Require.that(Math.abs(values[0] - 1) <= SLACK, "a state's trace", "1", values[0]);
        values[0] = 1;
        return new State(qubits, values, null);
    }

    /// The state with this density matrix, which must be Hermitian, positive and of trace 1. One column is a ket.
    public static State of(ComplexMatrix rho) {
        if (rho.columns() == 1) {
            return pure(rho.re().column(0), rho.im().column(0));
        }
        PauliSum operator = PauliBasis.operator(rho);
        Require.that(operator.isHermitian(), "a density matrix", "Hermitian", "not");
        double least = rho.hermitianEigenvalues()[0];
        Require.that(least >= -SLACK, "the least eigenvalue of a density matrix", "at least 0", least);
        return of(
                PauliBasis.qubits(rho.rows()),
                i -> rho.rows() * operator.coefficient(new Pauli(i)).re());
    }

    /// |0…0⟩, where loss leads.
    public static State ground(int qubits) {
        return bits("0".repeat(qubits));
    }

    /// The state |1…1⟩.
    public static State excited(int qubits) {
        return bits("1".repeat(qubits));
    }

    /// I/2^N.
    public static State mixed(int qubits) {
        return of(qubits, i -> i == 0 ? 1 : 0);
    }

    /// The basis state such as `101`, with qubit 0 on the left.
    public static State bits(String bits) {
        Require.that(bits.matches("[01]+"), "a basis state", "made of 0 and 1", "\"" + bits + "\"");
        Model.requireQubits(bits.length());
        double[] amplitudes = new double[1 << bits.length()];
        amplitudes[Integer.parseInt(bits, 2)] = 1;
        return pure(amplitudes, new double[amplitudes.length]);
    }

    /// A pure state, uniformly at random.
    public static State haar(int qubits, Rng g) {
        Model.requireQubits(qubits);
        return pure(g.normals(1 << qubits), g.normals(1 << qubits));
    }

    /// The pure state with these amplitudes, once normalised.
    public static State pure(double[] re, double[] im) {
        int qubits = PauliBasis.qubits(re.length);
        Model.requireQubits(qubits);
        Require.that(im.length == re.length, "the number of imaginary parts", "that of the real parts", im.length);
        Require.positive("a state's norm", Vectors.dot(re, re) + Vectors.dot(im, im));
        return new State(qubits, null, new ComplexMatrix(Matrix.ofColumn(re), Matrix.ofColumn(im)));
    }

    /// All that it holds: its 4^N expectation values or, where those would be too many, the real and then the imaginary
    /// parts of its amplitudes.
    @Internal
    public double[] numbers() {
        return ket == null || qubits <= Model.MAX_QUBITS
                ? values().clone()
                : ket.re().above(ket.im()).column(0);
    }

    /// How many [#numbers] a state has.
    @Internal
    public static int size(int qubits) {
        return qubits <= Model.MAX_QUBITS ? 1 << (2 * qubits) : 2 << qubits;
    }

    /// Takes the [#numbers] of one state from `saved`.
    @Internal
    public static State restored(int qubits, DoubleBuffer saved) {
        if (qubits <= Model.MAX_QUBITS) {
            return of(qubits, _ -> saved.get());
        }
        double[] re = new double[1 << qubits];
        double[] im = new double[1 << qubits];
        saved.get(re).get(im);
        return pure(re, im);
    }

    /// The number of sites, N.
    public int qubits() {
        return qubits;
    }

    /// The expectation value of the string with this index.
    public double expectation(int index) {
        return values()[index];
    }

    /// The expectation value of a Hermitian operator.
    public double expectation(PauliSum operator) {
        Model.requireHamiltonian("an observable", Operator.of(operator), qubits);
        if (ket != null && qubits > Model.MAX_QUBITS) {
            return ket.adjoint().times(PauliBasis.apply(operator, ket)).re().get(0, 0)
                    / ket.adjoint().times(ket).re().get(0, 0);
        }
        return operator.terms().entrySet().stream()
                .mapToDouble(
                        term -> term.getValue().re() * values()[term.getKey().index()])
                .sum();
    }

    /// ρ, of size 2^N × 2^N, with site 0 as the leftmost factor.
    public ComplexMatrix densityMatrix() {
        return PauliBasis.compose(qubits, this::expectation);
    }

    /// ½ Σ |eigenvalues of ρ − σ|.
    public double traceDistance(State other) {
        Require.that(other.qubits == qubits, "the number of qubits", "the same in both states", other.qubits);
        double[] spectrum =
                PauliBasis.compose(qubits, i -> values()[i] - other.values()[i]).hermitianEigenvalues();
        return Arrays.stream(spectrum).map(Math::abs).sum() / 2;
    }

    /// The Frobenius norm of ρ − I/2^N.
    public double distanceFromMixed() {
        return Math.sqrt(
                Math.scalb(Arrays.stream(values()).skip(1).map(v -> v * v).sum(), -qubits));
    }

    /// Tr ρ².
    public double purity() {
        return Math.scalb(Vectors.dot(values(), values()), -qubits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof State that && qubits == that.qubits && Arrays.equals(numbers(), that.numbers());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(numbers());
    }

    @Override
    public String toString() {
        return "a state of " + qubits + " qubits";
    }
}
