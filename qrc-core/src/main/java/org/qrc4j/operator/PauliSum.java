package org.qrc4j.operator;

import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;

/// An operator Σ c_P P. What cancels to within rounding becomes exactly zero, because a residue would
/// act as a faint physical channel.
public final class PauliSum implements Serializable {
    /// The sum with no term.
    public static final PauliSum ZERO = new PauliSum(new TreeMap<>());

    @Internal
    public static final PauliSum IDENTITY = of(Pauli.IDENTITY);

    /// A sum smaller than this share of its contributions is rounding residue.
    @Internal
    public static final double RESIDUE = 0x1p-49;

    private static final long MAX_PRODUCTS = 1 << 24;

    private final SortedMap<Pauli, Complex> terms;

    private PauliSum(SortedMap<Pauli, Complex> terms) {
        this.terms = Collections.unmodifiableSortedMap(terms);
    }

    /// One string with the coefficient 1.
    public static PauliSum of(Pauli string) {
        return of(Map.of(string, Complex.ONE));
    }

    /// These strings with their coefficients.
    public static PauliSum of(Map<Pauli, Complex> terms) {
        var sum = new Accumulator();
        terms.forEach(sum::add);
        return sum.total();
    }

    /// The operator that `text` spells, such as `0.8*Sm0 + (0.1-0.3j)*X1*Z2`.
    public static PauliSum parse(String text) {
        return Operator.parse(text).constant();
    }

    /// σ⁻ = |0⟩⟨1| = (X + iY)/2.
    public static PauliSum lowering(int site) {
        return of(Map.of(Axis.X.on(site), Complex.of(0.5), Axis.Y.on(site), new Complex(0, 0.5)));
    }

    /// σ⁺ = |1⟩⟨0|.
    public static PauliSum raising(int site) {
        return lowering(site).adjoint();
    }

    /// The sum of all `parts`.
    public static PauliSum sum(List<PauliSum> parts) {
        var sum = new Accumulator();
        parts.forEach(part -> part.terms.forEach(sum::add));
        return sum.total();
    }

    /// Σ part(i) over i = 0 .. `count` − 1.
    public static PauliSum sum(int count, IntFunction<PauliSum> part) {
        return sum(IntStream.range(0, count).mapToObj(part).toList());
    }

    /// The coefficients that are not zero.
    public SortedMap<Pauli, Complex> terms() {
        return terms;
    }

    /// That of `string`, which is 0 if it does not occur.
    public Complex coefficient(Pauli string) {
        return terms.getOrDefault(string, Complex.ZERO);
    }

    /// The sum with `other`.
    public PauliSum plus(PauliSum other) {
        return sum(List.of(this, other));
    }

    /// The difference from `other`.
    public PauliSum minus(PauliSum other) {
        return plus(other.times(-1));
    }

    /// The product with a real number.
    public PauliSum times(double factor) {
        return times(Complex.of(factor));
    }

    /// The product with a complex number.
    public PauliSum times(Complex factor) {
        return map(c -> c.times(factor));
    }

    /// The product with `right`, which acts first.
    public PauliSum times(PauliSum right) {
        long products = (long) terms.size() * right.terms.size();
        Require.between("the number of Pauli products in one multiplication", products, 0, MAX_PRODUCTS);
        var product = new Accumulator();
        terms.forEach((a, left) -> right.terms.forEach((b, c) ->
                product.add(new Pauli(a.code() ^ b.code()), left.times(c).timesI(Pauli.phase(a.code(), b.code())))));
        return product.total();
    }

    PauliSum over(double divisor) {
        return map(c -> new Complex(c.re() / divisor, c.im() / divisor));
    }

    /// The same operator with its site k moved to `sites[k]`.
    @Internal
    public PauliSum on(List<Integer> sites) {
        Map<Pauli, Complex> moved = new HashMap<>();
        terms.forEach((string, c) -> moved.put(
                new Pauli(IntStream.range(0, sites.size())
                        .mapToLong(k -> (string.code() >> (2 * k) & 3) << (2 * sites.get(k)))
                        .sum()),
                c));
        return of(moved);
    }

    /// The sites on which it acts, as a bit set.
    @Internal
    public int support() {
        return terms.keySet().stream().mapToInt(Pauli::support).reduce(0, (a, b) -> a | b);
    }

    /// The sum of the sizes of its coefficients, which bounds its eigenvalues.
    @Internal
    public double size() {
        return terms.values().stream().mapToDouble(Complex::abs).sum();
    }

    /// The Hermitian conjugate.
    public PauliSum adjoint() {
        return map(Complex::conjugate);
    }

    /// Whether it has no term.
    public boolean isZero() {
        return terms.isEmpty();
    }

    /// Whether this is its own adjoint, allowing for the rounding of a matrix computed elsewhere.
    public boolean isHermitian() {
        double allowed = 1e-13 * Math.sqrt(normSquared());
        return terms.values().stream().allMatch(c -> Math.abs(c.im()) <= allowed);
    }

    /// Tr(A†A)/2^N, which is the same for any number of qubits N.
    public double normSquared() {
        return terms.values().stream().mapToDouble(Complex::absSquared).sum();
    }

    /// Tr(A†B)/2^N, for this A and the `other` B.
    public Complex overlap(PauliSum other) {
        return terms.entrySet().stream()
                .map(term -> term.getValue().conjugate().times(other.coefficient(term.getKey())))
                .reduce(Complex.ZERO, Complex::plus);
    }

    /// The fewest qubits that hold this operator.
    public int qubits() {
        return terms.isEmpty() ? 0 : terms.lastKey().qubits();
    }

    private PauliSum map(UnaryOperator<Complex> change) {
        var changed = new Accumulator();
        terms.forEach((string, c) -> changed.add(string, change.apply(c)));
        return changed.total();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PauliSum that && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
        return terms.hashCode();
    }

    /// An expression that [#parse] turns back into exactly this operator.
    @Override
    public String toString() {
        var text = new StringJoiner(" + ").setEmptyValue("0");
        terms.forEach((string, c) -> text.add(string.equals(Pauli.IDENTITY) ? c.toString() : c + "*" + string));
        return text.toString().replace("+ -", "- ");
    }

    private static final class Accumulator {
        /// Per string: the real sum, the imaginary sum, and the sums of their contributions' sizes.
        private final Map<Pauli, double[]> sums = new HashMap<>();

        void add(Pauli string, Complex c) {
            double[] sum = sums.computeIfAbsent(string, _ -> new double[4]);
            sum[0] += c.re();
            sum[1] += c.im();
            sum[2] += Math.abs(c.re());
            sum[3] += Math.abs(c.im());
        }

        PauliSum total() {
            var terms = new TreeMap<Pauli, Complex>();
            sums.forEach((string, sum) -> {
                Require.finite("an operator's coefficient", sum[2] + sum[3]);
                var c = new Complex(clean(sum[0], sum[2]), clean(sum[1], sum[3]));
                if (!c.equals(Complex.ZERO)) {
                    terms.put(string, c);
                }
            });
            return new PauliSum(terms);
        }

        private static double clean(double sum, double size) {
            return Math.abs(sum) <= RESIDUE * size ? 0 : sum;
        }
    }
}
