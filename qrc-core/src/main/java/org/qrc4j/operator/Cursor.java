package org.qrc4j.operator;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.qrc4j.InputException;

/// A place in the text of an expression.
final class Cursor {
    private final String text;
    int position;

    Cursor(String text) {
        // The signs of text copied from a paper or from Python, each of the same length.
        this.text = text.replace('−', '-').replace('–', '-').replace("**", "^ ");
    }

    /// The next character that is not a space, or 0 at the end.
    char next() {
        while (position < text.length()
                && (Character.isWhitespace(text.charAt(position)) || Character.isSpaceChar(text.charAt(position)))) {
            position++;
        }
        return position < text.length() ? text.charAt(position) : 0;
    }

    char take() {
        char taken = next();
        position++;
        return taken;
    }

    /// Moves past `wanted` if it is next.
    boolean take(char wanted) {
        return next() == wanted && take() == wanted;
    }

    Optional<MatchResult> take(Pattern pattern) {
        next();
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher);
    }

    void require(char wanted) {
        if (!take(wanted)) {
            throw mistake("expected \"" + wanted + "\"");
        }
    }

    void requireEnd() {
        if (next() != 0 || position < text.length()) {
            throw mistake(next() == ')' ? "this bracket was never opened" : "expected +, -, *, / or ^");
        }
    }

    InputException mistake(String cause) {
        return mistake(position, cause);
    }

    InputException mistake(int at, String cause) {
        String rest = text.substring(at, Math.min(text.length(), at + 20)).strip();
        String place = rest.isEmpty() ? "the end" : "character " + (at + 1) + " (\"" + rest + "\")";
        return new InputException("at " + place + " of the expression: " + cause);
    }

    @Override
    public String toString() {
        return text;
    }
}
