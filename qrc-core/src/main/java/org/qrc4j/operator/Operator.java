package org.qrc4j.operator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.algebra.Complex;

/// An operator whose coefficients may follow the inputs and the previous features: Σ_k w_k A_k, with a real [Formula]
/// w_k and a constant [PauliSum] A_k. Its `toString` is text that [#parse] reads.
public final class Operator implements Serializable {
    /// The operator 0.
    public static final Operator ZERO = new Operator(new LinkedHashMap<>());

    private final Map<Formula, PauliSum> terms;

    private Operator(Map<Formula, PauliSum> terms) {
        this.terms = Collections.unmodifiableMap(terms);
    }

    /// The operator that `text` spells, such as `X0*X1 + cos(pi*s)*Z2`.
    public static Operator parse(String text) {
        return Scope.NONE.operator(text);
    }

    /// An operator that nothing changes.
    public static Operator of(PauliSum constant) {
        return of(Formula.Literal.ONE, constant);
    }

    /// The product `weight` · `operator`.
    public static Operator of(Formula weight, PauliSum operator) {
        if (weight instanceof Formula.Literal(double value)) {
            return operator.isZero() || value == 0
                    ? ZERO
                    : new Operator(Map.of(Formula.Literal.ONE, value == 1 ? operator : operator.times(value)));
        }
        if (weight instanceof Formula.Product(List<Formula> factors)
                && factors.getFirst() instanceof Formula.Literal(double value)) {
            return of(factors.stream().skip(1).reduce(Formula.Literal.ONE, Formula::times), operator.times(value));
        }
        // A drive of 0 still has its channel.
        return new Operator(Map.of(weight, operator));
    }

    /// A multiple of the identity.
    static Operator of(Formula number) {
        return of(number, PauliSum.IDENTITY);
    }

    /// e^(i·angle), as a multiple of the identity.
    @Internal
    public static Operator phase(Formula angle) {
        return of(MathFunction.COS.of(angle)).plus(of(MathFunction.SIN.of(angle), PauliSum.IDENTITY.times(Complex.I)));
    }

    @Internal
    public static Operator sum(List<Operator> parts) {
        Map<Formula, List<PauliSum>> collected = new LinkedHashMap<>();
        parts.forEach(part -> part.terms.forEach((weight, operator) ->
                collected.computeIfAbsent(weight, _ -> new ArrayList<>()).add(operator)));
        Map<Formula, PauliSum> terms = new LinkedHashMap<>();
        collected.forEach((weight, operators) ->
                terms.put(weight, operators.size() == 1 ? operators.getFirst() : PauliSum.sum(operators)));
        terms.remove(Formula.Literal.ONE, PauliSum.ZERO);
        return new Operator(terms);
    }

    /// Each A_k by its weight. The constant part has the weight 1.
    @Internal
    public Map<Formula, PauliSum> terms() {
        return terms;
    }

    /// The terms that no input or feature changes.
    @Internal
    public PauliSum constantPart() {
        return terms.getOrDefault(Formula.Literal.ONE, PauliSum.ZERO);
    }

    /// Whether no input or feature changes it.
    public boolean isConstant() {
        return terms.keySet().stream().allMatch(Formula.Literal.ONE::equals);
    }

    /// Its value, which is refused unless it [is constant][#isConstant].
    public PauliSum constant() {
        if (!isConstant()) {
            throw new InputException(
                    "this expression must be constant, but has an input, a feature or a draw; remove that");
        }
        return constantPart();
    }

    /// Its value with the input `s` on every channel, and all previous features 0.
    public PauliSum at(double s) {
        return at(Variables.all(s));
    }

    public PauliSum at(Variables variables) {
        return isConstant()
                ? constantPart()
                : PauliSum.sum(terms.entrySet().stream()
                        .map(term -> term.getValue().times(term.getKey().at(variables)))
                        .toList());
    }

    @Internal
    public boolean isFiniteAt(Variables variables) {
        return terms.keySet().stream().allMatch(weight -> Double.isFinite(weight.at(variables)));
    }

    /// Terms such as e^(is) σ⁺ and e^(−is) σ⁻ are Hermitian only together, which shows in their values.
    @Internal
    public boolean isHermitian() {
        return terms.values().stream().allMatch(PauliSum::isHermitian)
                || Variables.SAMPLES.stream()
                        .filter(this::isFiniteAt)
                        .map(this::at)
                        .allMatch(PauliSum::isHermitian);
    }

    /// The fewest qubits that hold it.
    @Internal
    public int qubits() {
        return terms.values().stream().mapToInt(PauliSum::qubits).max().orElse(0);
    }

    /// The sum with `other`.
    public Operator plus(Operator other) {
        return sum(List.of(this, other));
    }

    /// The product with `right`, which acts first.
    public Operator times(Operator right) {
        List<Operator> products = new ArrayList<>();
        Map<Formula, PauliSum> second = right.asFactor();
        asFactor().forEach((v, a) -> second.forEach((w, b) -> products.add(of(v.times(w), a.times(b)))));
        return sum(products);
    }

    /// A sum of real numbers becomes one weight, since multiplied out it would cost more terms and could cancel badly.
    /// A factor 0 leaves the other's weights, and with them its channels.
    private Map<Formula, PauliSum> asFactor() {
        return terms.isEmpty()
                ? Map.of(Formula.Literal.ONE, PauliSum.ZERO)
                : terms.size() > 1 && isRealNumber() ? of(formula()).terms : terms;
    }

    /// With a linear `change` applied to each A_k.
    @Internal
    public Operator map(UnaryOperator<PauliSum> change) {
        return sum(terms.entrySet().stream()
                .map(term -> of(term.getKey(), change.apply(term.getValue())))
                .toList());
    }

    boolean isRealNumber() {
        return qubits() == 0
                && terms.values().stream()
                        .allMatch(a -> a.coefficient(Pauli.IDENTITY).im() == 0);
    }

    /// The real number that this is a multiple of the identity by.
    Formula formula() {
        if (!isRealNumber()) {
            throw new InputException("this expression must be a real number, but has "
                    + (qubits() > 0 ? "an operator" : "an imaginary part"));
        }
        return part(Complex::re);
    }

    /// The real or the imaginary part of the identity's coefficient.
    Formula part(ToDoubleFunction<Complex> part) {
        List<Formula> sum = new ArrayList<>();
        terms.forEach((weight, a) -> {
            double factor = part.applyAsDouble(a.coefficient(Pauli.IDENTITY));
            if (factor != 0 || a.isZero()) {
                sum.add(weight.times(factor));
            }
        });
        return Formula.sum(sum);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Operator that && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
        return terms.hashCode();
    }

    @Override
    public String toString() {
        var text = new StringJoiner(" + ").setEmptyValue("0");
        terms.forEach((weight, a) ->
                text.add(weight.equals(Formula.Literal.ONE) ? a.toString() : weight.bracketed() + "*(" + a + ")"));
        return text.toString();
    }
}
