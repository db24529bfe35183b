package org.qrc4j.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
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
/// product = factor { ("*" | "/") factor }
/// factor  = { "+" | "-" } atom [ "^" factor ]
/// atom    = number [ "j" ] | "pi" | ("X" | "Y" | "Z" | "Sm" | "Sp") site | "s" [ channel ] | "f" column
///         | [ function ] "(" sum ")"
/// ```
final class ExpressionParser {
    private static final Pattern NUMBER = Pattern.compile("((?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)([jJ])?");
    private static final Pattern NAME = Pattern.compile("([a-zA-Z]++)(?:_?(\\d{1,9}))?");
    private static final int MAX_DEPTH = 100;
    private static final int MAX_POWER = 1000;

    /// Far above any model, and it stops (X0+Y0)*(X1+Y1)*… from running for hours.
    private static final long MAX_WORK = 2_000_000;

    private final String text;
    private int position;
    private int depth;
    private long work;

    ExpressionParser(String text) {
        // The signs of text copied from a paper or from Python, each of the same length.
        this.text = text.replace('−', '-').replace('–', '-').replace("**", "^ ");
    }

    Operator parse() {
        Operator result = sum();
        if (next() != 0 || position < text.length()) {
            throw mistake(next() == ')' ? "this bracket was never opened" : "expected +, -, *, / or ^");
        }
        return result;
    }

    private Operator sum() {
        List<Operator> parts = new ArrayList<>();
        do {
            parts.add(product());
            spend(size(parts.getLast()));
        } while (next() == '+' || next() == '-');
        return Operator.sum(parts);
    }

    private Operator product() {
        Operator product = factor();
        while (next() == '*' || next() == '/') {
            boolean divides = text.charAt(position++) == '/';
            int start = position;
            Operator factor = factor();
            product = divides ? quotient(product, factor, start) : times(product, factor);
        }
        return product;
    }

    private Operator times(Operator left, Operator right) {
        spend(left.isRealNumber() && right.isRealNumber() ? size(left) + size(right) : size(left) * size(right));
        return left.times(right);
    }

    private Operator quotient(Operator dividend, Operator divisor, int start) {
        if (divisor.qubits() > 0 || divisor.equals(Operator.ZERO)) {
            throw mistake(start, "only a number other than 0 can divide");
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
        while (next() == '+' || next() == '-') {
            negative ^= text.charAt(position++) == '-';
        }
        int start = position;
        Operator value = atom();
        if (next() == '^') {
            position++;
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
            throw mistake(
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
        if (next() == '(') {
            return bracket();
        }
        Matcher number = NUMBER.matcher(text).region(position, text.length());
        if (number.lookingAt()) {
            position = number.end();
            return Operator.of(PauliSum.of(Map.of(
                    Pauli.IDENTITY,
                    Complex.of(Double.parseDouble(number.group(1))).timesI(number.group(2) == null ? 0 : 1))));
        }
        Matcher name = NAME.matcher(text).region(position, text.length());
        if (!name.lookingAt()) {
            throw unexpected(position);
        }
        position = name.end();
        String word = name.group(1).toLowerCase(Locale.ROOT);
        return name.group(2) == null
                ? named(word, name.start())
                : numbered(word, Integer.parseInt(name.group(2)), name.start());
    }

    private Operator named(String word, int start) {
        return switch (word) {
            case "pi" -> Operator.of(Formula.of(Math.PI));
            case "s" -> Operator.of(Formula.input(0));
            default -> {
                if (next() != '(') {
                    throw unexpected(start);
                }
                List<String> known =
                        Stream.of(MathFunction.values()).map(Names::of).toList();
                if (!known.contains(word)) {
                    throw mistake(start, Names.unknown("function", word, known).getMessage());
                }
                yield call(MathFunction.valueOf(word.toUpperCase(Locale.ROOT)), bracket(), start);
            }
        };
    }

    private Operator numbered(String word, int number, int start) {
        if (word.matches("[xyz]|s[mp]") && number >= Pauli.MAX_SITES) {
            throw mistake(start, "sites count from 0 and end before " + Pauli.MAX_SITES);
        }
        if (word.equals("s") && number >= Formula.MAX_CHANNELS) {
            throw mistake(start, "inputs count from 0 and end before " + Formula.MAX_CHANNELS);
        }
        return switch (word) {
            case "s" -> Operator.of(Formula.input(number));
            case "f" -> Operator.of(new Formula.PreviousFeature(number));
            case "sm" -> Operator.of(PauliSum.lowering(number));
            case "sp" -> Operator.of(PauliSum.raising(number));
            case "x", "y", "z" ->
                Operator.of(
                        PauliSum.of(Axis.valueOf(word.toUpperCase(Locale.ROOT)).on(number)));
            default -> throw unexpected(start);
        };
    }

    private Operator call(MathFunction function, Operator argument, int start) {
        if (argument.isRealNumber()) {
            return finite(start, () -> Operator.of(function.of(argument.formula())));
        }
        if (function != MathFunction.EXP || argument.qubits() > 0) {
            throw mistake(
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
            throw mistake(start, "this has no finite, real value");
        }
    }

    private Operator bracket() {
        position++;
        Operator inner = nested(this::sum);
        if (next() != ')') {
            throw mistake("expected +, -, *, /, ^ or a closing bracket");
        }
        position++;
        return inner;
    }

    private Operator nested(Supplier<Operator> inner) {
        if (++depth > MAX_DEPTH) {
            throw mistake("brackets are nested more than " + MAX_DEPTH + " deep");
        }
        Operator result = inner.get();
        depth--;
        return result;
    }

    /// The next character that is not a space, or 0 at the end.
    private char next() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || Character.isSpaceChar(text.charAt(position)))) {
            position++;
        }
        return position < text.length() ? text.charAt(position) : 0;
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
            throw mistake("the expression expands to more than " + MAX_WORK + " terms");
        }
    }

    private InputException unexpected(int start) {
        return mistake(
                start,
                "expected a number (0.5, 0.3j, pi), a bracket, a function, an input (s0), a previous feature (f0), or one of X, Y, Z, Sm, Sp with its site (X0)");
    }

    private InputException mistake(String cause) {
        return mistake(position, cause);
    }

    private InputException mistake(int at, String cause) {
        String rest = text.substring(at, Math.min(text.length(), at + 20)).strip();
        String place = rest.isEmpty() ? "the end" : "character " + (at + 1) + " (\"" + rest + "\")";
        return new InputException("at " + place + " of the expression: " + cause);
    }
}
