package org.qrc4j.operator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.algebra.Complex;

/// Reads expressions by recursive descent.
///
/// ```text
/// sum     = product { ("+" | "-") product }
/// product = factor { ("*" | "/" | "%") factor }
/// factor  = { "+" | "-" } atom [ "^" factor ]
/// atom    = number [ "j" ] | name | ("X" | "Y" | "Z" | "Sm" | "Sp" | "n" | "s" | "f") (digits | "[" sum "]")
///         | [ function ] "(" sum ")" | ("uniform" | "normal") "(" sum "," sum ")" | "sum" loop
/// loop    = "(" index { "<" index } [ "<" sum ] "," sum ")"
/// ```
final class ExpressionParser {
    private static final Pattern NUMBER = Pattern.compile("((?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)([jJ])?");
    private static final Pattern NUMBERED = Pattern.compile("([xyzsfn]|s[mp])(?:_?(\\d{1,9}))?");
    private static final String EXPECTED =
            "expected a number (0.5, 0.3j, pi), a bracket, a function, an input (s0), a previous feature (f0), or one of X, Y, Z, Sm, Sp, n with its site (X0)";
    private static final int MAX_DEPTH = 100;
    private static final int MAX_POWER = 1000;

    /// Far above any model, and it stops (X0+Y0)*(X1+Y1)*… from running for hours.
    private static final long MAX_WORK = 2_000_000;

    private final Cursor text;
    private final Scope scope;

    /// Those of the sums around the cursor, the outermost first.
    private final SequencedMap<String, Integer> indices = new LinkedHashMap<>();

    /// The number of each written draw, by its position.
    private final Map<Integer, Integer> draws = new HashMap<>();

    /// Whether the term so far has a site past either end.
    private boolean pastTheEnd;

    private int indicesRead;
    private int depth;
    private long work;

    ExpressionParser(String text, Scope scope) {
        this.text = new Cursor(text);
        this.scope = scope;
    }

    Operator parse() {
        Operator result = sum();
        text.requireEnd();
        return result;
    }

    SequencedMap<String, Operator> parseList() {
        SequencedMap<String, Operator> entries = new LinkedHashMap<>();
        if (!text.take(Scope.IDENTIFIER).map(MatchResult::group).orElse("").equalsIgnoreCase("each")) {
            text.position = 0;
            entries.put(text.toString().strip(), parse());
            return entries;
        }
        loop((body, entry) -> entries.put(
                Scope.IDENTIFIER
                        .matcher(body.strip())
                        .replaceAll(name -> Objects.toString(indices.get(name.group()), name.group())),
                entry));
        if (text.next() != 0) {
            throw text.mistake("each(...) gives a list, so nothing may follow it; move the rest inside");
        }
        return entries;
    }

    /// What is left of a bracket such as (1 - Z[i+1]) is no term of its own, so the product around it goes too.
    private Operator sum() {
        boolean outer = pastTheEnd;
        boolean shortened = false;
        List<Operator> parts = new ArrayList<>();
        do {
            pastTheEnd = false;
            Operator term = product();
            spend(size(term));
            shortened |= pastTheEnd;
            parts.add(pastTheEnd ? Operator.ZERO : term);
        } while (text.next() == '+' || text.next() == '-');
        Operator total = Operator.sum(parts);
        pastTheEnd = outer || (shortened && total.qubits() == 0);
        return total;
    }

    private Operator product() {
        Operator product = factor();
        while ("*/%".indexOf(text.next()) >= 0) {
            char sign = text.take();
            int start = text.position;
            Operator factor = factor();
            product = switch (sign) {
                case '*' -> times(product, factor);
                case '/' -> quotient(product, factor, start);
                default -> remainder(whole(product, start), whole(factor, start), start);
            };
        }
        return product;
    }

    private Operator remainder(int dividend, int divisor, int start) {
        if (divisor <= 0) {
            throw text.mistake(start, "% needs a whole number above 0 on its right");
        }
        return number(Math.floorMod(dividend, divisor));
    }

    private static Operator number(double value) {
        return Operator.of(Formula.of(value));
    }

    private int whole(Operator value, int start) {
        if (value.isRealNumber() && value.formula() instanceof Formula.Literal(double x) && x == (int) x) {
            return (int) x;
        }
        throw text.mistake(start, "this must be a constant, whole number");
    }

    private Operator times(Operator left, Operator right) {
        spend(left.isRealNumber() && right.isRealNumber() ? size(left) + size(right) : size(left) * size(right));
        return left.times(right);
    }

    private Operator quotient(Operator dividend, Operator divisor, int start) {
        if (divisor.qubits() > 0 || divisor.equals(Operator.ZERO)) {
            throw text.mistake(start, "only a number other than 0 can divide");
        }
        if (divisor.isRealNumber()) {
            return divisor.formula() instanceof Formula.Literal(double value)
                    ? dividend.map(a -> a.over(value))
                    : times(dividend, Operator.of(divisor.formula().pow(Formula.of(-1))));
        }
        Formula re = divisor.part(Complex::re);
        Formula im = divisor.part(Complex::im);
        return quotient(
                times(dividend, divisor.map(PauliSum::adjoint)),
                Operator.of(re.times(re).plus(im.times(im))),
                start);
    }

    private Operator factor() {
        boolean negative = false;
        while (text.next() == '+' || text.next() == '-') {
            negative ^= text.take() == '-';
        }
        int start = text.position;
        Operator value = atom();
        if (text.take('^')) {
            value = power(value, nested(this::factor), start);
        }
        return negative ? value.map(a -> a.times(-1)) : value;
    }

    private Operator power(Operator base, Operator exponent, int start) {
        if (base.isRealNumber() && exponent.isRealNumber()) {
            return finite(start, () -> Operator.of(base.formula().pow(exponent.formula())));
        }
        if (!(exponent.isRealNumber()
                && exponent.formula() instanceof Formula.Literal(double n)
                && n == Math.rint(n)
                && n >= 0
                && n <= MAX_POWER)) {
            throw text.mistake(
                    start,
                    "the power of an operator or of a complex number must be a whole number from 0 to " + MAX_POWER
                            + "; for a phase, write exp(1j*x)");
        }
        Operator power = Operator.of(Formula.Literal.ONE);
        for (int k = 0; k < n; k++) {
            power = times(power, base);
        }
        return power;
    }

    private Operator atom() {
        if (text.next() == '(') {
            return bracket();
        }
        int start = text.position;
        return text.take(NUMBER)
                .map(number -> Operator.of(PauliSum.of(Map.of(
                        Pauli.IDENTITY,
                        Complex.of(Double.parseDouble(number.group(1))).timesI(number.group(2) == null ? 0 : 1)))))
                .or(() -> text.take(Scope.IDENTIFIER).map(name -> named(name.group(), start)))
                .orElseThrow(() -> text.mistake(start, EXPECTED));
    }

    private Operator named(String name, int start) {
        String word = name.toLowerCase(Locale.ROOT);
        Matcher numbered = NUMBERED.matcher(word);
        if (numbered.matches() && numbered.group(2) != null) {
            return numbered(numbered.group(1), Integer.parseInt(numbered.group(2)), start);
        }
        if (numbered.matches() && text.take('[')) {
            return indexed(word, start);
        }
        if (indices.containsKey(name)) {
            indicesRead++;
            return number(indices.get(name));
        }
        if (scope.parameters().containsKey(name)) {
            return scope.parameters().get(name);
        }
        if (name.equals("N")) {
            return number(qubits(start));
        }
        return switch (word) {
            case "pi" -> number(Math.PI);
            case "s" -> Operator.of(Formula.input(0));
            case "sum" -> {
                List<Operator> terms = new ArrayList<>();
                loop((_, term) -> terms.add(term));
                yield Operator.sum(terms);
            }
            case "each" ->
                throw text.mistake(
                        start,
                        "each(...) gives a list, so it stands alone among jumps, drives or observables; to add terms up, write sum(...)");
            case "uniform", "normal" -> draw(word.equals("normal"), start);
            default -> {
                if (text.next() != '(' || !MathFunction.names().contains(word)) {
                    throw unknown(name, start);
                }
                yield call(MathFunction.valueOf(word.toUpperCase(Locale.ROOT)), bracket(), start);
            }
        };
    }

    private InputException unknown(String name, int start) {
        if (text.next() == '(') {
            return text.mistake(
                    start,
                    Names.unknown(
                                    "function",
                                    name,
                                    Stream.concat(MathFunction.names().stream(), Stream.of("sum", "uniform", "normal"))
                                            .toList())
                            .getMessage());
        }
        List<String> known = Stream.concat(
                        indices.keySet().stream(),
                        scope.parameters().keySet().stream().sorted())
                .toList();
        return text.mistake(
                start,
                "unknown name \"" + name + "\"; "
                        + known.stream()
                                .filter(name::equalsIgnoreCase)
                                .findFirst()
                                .map(other -> "did you mean \"" + other + "\"? The letter case matters")
                                .orElse((known.isEmpty() ? "" : "the names here are " + String.join(", ", known) + "; ")
                                        + "define it under [parameters], or else " + EXPECTED));
    }

    private int qubits(int start) {
        if (scope.qubits() == 0) {
            throw text.mistake(start, "the number of qubits is not known here");
        }
        return scope.qubits();
    }

    private Operator indexed(String word, int start) {
        int before = indicesRead;
        int number = whole(nested(this::sum), start);
        text.require(']');
        boolean isSite = !word.equals("s") && !word.equals("f");
        if (isSite && indicesRead > before && (number < 0 || number >= qubits(start))) {
            pastTheEnd = true;
            return numbered(word, 0, start);
        }
        if (number < 0) {
            throw text.mistake(start, "this counts from 0, but is " + number);
        }
        return numbered(word, number, start);
    }

    private Operator numbered(String word, int number, int start) {
        if (!word.equals("s") && !word.equals("f") && number >= Pauli.MAX_SITES) {
            throw text.mistake(start, "sites count from 0 and end before " + Pauli.MAX_SITES);
        }
        if (word.equals("s") && number >= Formula.MAX_CHANNELS) {
            throw text.mistake(start, "inputs count from 0 and end before " + Formula.MAX_CHANNELS);
        }
        return switch (word) {
            case "s" -> Operator.of(Formula.input(number));
            case "f" -> Operator.of(new Formula.PreviousFeature(number));
            case "sm" -> Operator.of(PauliSum.lowering(number));
            case "sp" -> Operator.of(PauliSum.raising(number));
            case "n" -> Operator.of(PauliSum.raising(number).times(PauliSum.lowering(number)));
            default ->
                Operator.of(
                        PauliSum.of(Axis.valueOf(word.toUpperCase(Locale.ROOT)).on(number)));
        };
    }

    /// The standard draw does not depend on the arguments, so a sweep over them stays paired.
    private Operator draw(boolean normal, int start) {
        draws.putIfAbsent(start, draws.size());
        var standard = new Formula.Draw(normal, scope.drawKey(text.toString(), draws.get(start), indices.values()));
        text.require('(');
        Operator first = nested(this::sum);
        text.require(',');
        Operator second = nested(this::sum);
        text.require(')');
        if (!first.isRealNumber() || !second.isRealNumber()) {
            throw text.mistake(start, "a draw takes two real numbers");
        }
        Formula width = normal
                ? second.formula()
                : second.formula().plus(first.formula().times(-1));
        if (width instanceof Formula.Literal(double value) && value < 0) {
            throw text.mistake(
                    start, normal ? "the standard deviation must be at least 0" : "the lower end must come first");
        }
        return Operator.of(first.formula().plus(width.times(standard)));
    }

    /// Reads the body once for each value of the indices, and hands its text and value to `action` unless it is past
    /// the end.
    private void loop(BiConsumer<String, Operator> action) {
        int start = text.position;
        text.require('(');
        List<String> names = new ArrayList<>();
        Integer bound = null;
        do {
            int before = text.position;
            String name = text.take(Scope.IDENTIFIER).map(MatchResult::group).orElse("");
            boolean taken = name.isEmpty()
                    || name.equals("N")
                    || Scope.isReserved(name)
                    || indices.containsKey(name)
                    || names.contains(name)
                    || scope.parameters().containsKey(name);
            if (!taken) {
                names.add(name);
            } else if (names.isEmpty() || (name.matches("[ijkl]") && !indices.containsKey(name))) {
                throw text.mistake(
                        before, "an index needs a name that nothing else has here, as in sum(i<j, X[i]*X[j])");
            } else {
                text.position = before;
                bound = whole(nested(this::sum), before);
            }
        } while (bound == null && text.take('<'));
        text.require(',');
        int body = text.position;
        boolean outer = pastTheEnd;
        int end = bound == null ? qubits(start) : bound;
        // A sum with no term is read once too, to find its end.
        each(names, 0, Math.max(end, names.size()), () -> {
            text.position = body;
            pastTheEnd = false;
            Operator value = nested(this::sum);
            spend(text.position - body);
            if (!pastTheEnd && end >= names.size()) {
                action.accept(text.toString().substring(body, text.position), value);
            }
        });
        pastTheEnd = outer;
        text.require(')');
    }

    private void each(List<String> names, int from, int end, Runnable body) {
        if (names.isEmpty()) {
            body.run();
            return;
        }
        if (indices.size() >= MAX_DEPTH) {
            throw text.mistake("sums have more than " + MAX_DEPTH + " indices");
        }
        for (int value = from; value <= end - names.size(); value++) {
            indices.put(names.getFirst(), value);
            each(names.subList(1, names.size()), value + 1, end, body);
        }
        indices.remove(names.getFirst());
    }

    private Operator call(MathFunction function, Operator argument, int start) {
        if (argument.isRealNumber()) {
            return finite(start, () -> Operator.of(function.of(argument.formula())));
        }
        if (function != MathFunction.EXP || argument.qubits() > 0) {
            throw text.mistake(
                    start,
                    Names.of(function) + " takes a " + (function == MathFunction.EXP ? "" : "real ")
                            + "number, and no operator");
        }
        return times(
                call(function, Operator.of(argument.part(Complex::re)), start),
                Operator.phase(argument.part(Complex::im)));
    }

    /// Constants are worked out here, so that one such as sqrt(-1) is refused at its place.
    private Operator finite(int start, Supplier<Operator> value) {
        try {
            return value.get();
        } catch (InputException _) {
            throw text.mistake(start, "this has no finite, real value");
        }
    }

    private Operator bracket() {
        text.take();
        Operator inner = nested(this::sum);
        if (!text.take(')')) {
            throw text.mistake("expected +, -, *, /, ^ or a closing bracket");
        }
        return inner;
    }

    private Operator nested(Supplier<Operator> inner) {
        if (++depth > MAX_DEPTH) {
            throw text.mistake("brackets are nested more than " + MAX_DEPTH + " deep");
        }
        Operator result = inner.get();
        depth--;
        return result;
    }

    /// Its Pauli strings, and the parts of its formulas.
    private static long size(Operator operator) {
        return operator.terms().entrySet().stream()
                .mapToLong(term -> term.getValue().terms().size() + size(term.getKey()) - 1)
                .sum();
    }

    private static long size(Formula formula) {
        return 1 + formula.parts().stream().mapToLong(ExpressionParser::size).sum();
    }

    private void spend(long terms) {
        work += terms;
        if (work > MAX_WORK) {
            throw text.mistake("the expression expands to more than " + MAX_WORK + " terms");
        }
    }
}
