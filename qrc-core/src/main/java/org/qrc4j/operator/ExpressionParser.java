package org.qrc4j.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Complex;

/// Reads operator expressions by recursive descent.
///
/// ```text
/// sum     = product { ("+" | "-") product }
/// product = factor { "*" factor }
/// factor  = { "+" | "-" } ( number [ "j" ] | ("X" | "Y" | "Z" | "Sm" | "Sp") site | "(" sum ")" )
/// ```
final class ExpressionParser {
    private static final Pattern NUMBER = Pattern.compile("((?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)([jJ])?");
    private static final Pattern OPERATOR = Pattern.compile("(X|Y|Z|Sm|Sp)_?(\\d{1,9})", Pattern.CASE_INSENSITIVE);
    private static final int MAX_DEPTH = 100;
    /// Far above any model, and it stops (X0+Y0)*(X1+Y1)*… from running for hours.
    private static final long MAX_WORK = 2_000_000;

    private final String text;
    private int position;
    private int depth;
    private long work;

    ExpressionParser(String text) {
        // The minus signs of text copied from a paper.
        this.text = text.replace('−', '-').replace('–', '-');
    }

    PauliSum parse() {
        PauliSum result = sum();
        if (next() != 0 || position < text.length()) {
            throw mistake(next() == ')' ? "this bracket was never opened" : "expected +, - or *");
        }
        return result;
    }

    private PauliSum sum() {
        List<PauliSum> parts = new ArrayList<>();
        do {
            parts.add(product());
            spend(parts.getLast().terms().size());
        } while (next() == '+' || next() == '-');
        return PauliSum.sum(parts);
    }

    private PauliSum product() {
        PauliSum product = factor();
        while (next() == '*') {
            position++;
            PauliSum factor = factor();
            spend((long) product.terms().size() * factor.terms().size());
            product = product.times(factor);
        }
        return product;
    }

    private PauliSum factor() {
        boolean negative = false;
        while (next() == '+' || next() == '-') {
            negative ^= text.charAt(position++) == '-';
        }
        PauliSum value = next() == '(' ? bracket() : atom();
        return negative ? value.times(-1) : value;
    }

    private PauliSum bracket() {
        if (++depth > MAX_DEPTH) {
            throw mistake("brackets are nested more than " + MAX_DEPTH + " deep");
        }
        position++;
        PauliSum inner = sum();
        if (next() != ')') {
            throw mistake("expected +, -, * or a closing bracket");
        }
        position++;
        depth--;
        return inner;
    }

    private PauliSum atom() {
        Matcher number = NUMBER.matcher(text).region(position, text.length());
        if (number.lookingAt()) {
            var value = Complex.of(Double.parseDouble(number.group(1))).timesI(number.group(2) == null ? 0 : 1);
            position = number.end();
            return PauliSum.of(Map.of(Pauli.IDENTITY, value));
        }
        Matcher operator = OPERATOR.matcher(text).region(position, text.length());
        if (!operator.lookingAt()) {
            throw mistake("expected a number (0.5, 0.3j), a bracket, or one of X, Y, Z, Sm, Sp with its site (X0)");
        }
        int site = Integer.parseInt(operator.group(2));
        if (site >= Pauli.MAX_SITES) {
            throw mistake("sites count from 0 and end before " + Pauli.MAX_SITES);
        }
        position = operator.end();
        return switch (operator.group(1).toUpperCase(Locale.ROOT)) {
            case "SM" -> PauliSum.lowering(site);
            case "SP" -> PauliSum.raising(site);
            case String axis -> PauliSum.of(Axis.valueOf(axis).on(site));
        };
    }

    /// The next character that is not a space, or 0 at the end.
    private char next() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || Character.isSpaceChar(text.charAt(position)))) {
            position++;
        }
        return position < text.length() ? text.charAt(position) : 0;
    }

    private void spend(long terms) {
        work += terms;
        if (work > MAX_WORK) {
            throw mistake("the expression expands to more than " + MAX_WORK + " terms");
        }
    }

    private InputException mistake(String cause) {
        String rest =
                text.substring(position, Math.min(text.length(), position + 20)).strip();
        String place = rest.isEmpty() ? "the end" : "character " + (position + 1) + " (\"" + rest + "\")";
        return new InputException("at " + place + " of the expression: " + cause);
    }
}
