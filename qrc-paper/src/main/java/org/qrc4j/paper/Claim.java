package org.qrc4j.paper;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A statement beside our result.
///
/// @param expected what our result is held to
/// @param published whether that comes from the authors, or else is a check of our own
public record Claim(String statement, String expected, boolean published, String ours, boolean holds) {
    /// With more slack than this share of a published number, a claim could hardly fail.
    private static final double WIDEST = 0.1;

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(e-?\\d+)?");

    /// Holds if each of `ours` rounds to the matching number in `published`, give or take `slack`. Ours are
    /// written into the same text, to the same digits.
    static Claim of(String statement, String published, double slack, double... ours) {
        Matcher number = NUMBER.matcher(published);
        var text = new StringBuilder();
        boolean holds = true;
        for (double value : ours) {
            if (!number.find()) {
                throw new IllegalArgumentException("more values than numbers in " + published);
            }
            var printed = new BigDecimal(number.group());
            boolean scientific = number.group(2) != null;
            double size = Math.abs(printed.doubleValue());
            if (slack > WIDEST * size) {
                throw new IllegalArgumentException("a slack of " + slack + " is too wide for " + published);
            }
            // The two programs' scores differ by up to 1e-5, which can tip a rounding.
            double allowed = printed.ulp().doubleValue() / 2
                    + (scientific ? 0 : Math.min(1e-5, printed.ulp().doubleValue() / 2))
                    + slack;
            holds &= Math.abs(value - printed.doubleValue()) <= allowed;
            String format = scientific ? "%." + (printed.precision() - 1) + "e" : "%." + printed.scale() + "f";
            number.appendReplacement(
                    text, String.format(Locale.ROOT, format, value).replace("e-0", "e-"));
        }
        if (number.find()) {
            throw new IllegalArgumentException("fewer values than numbers in " + published);
        }
        return new Claim(statement, published, true, number.appendTail(text).toString(), holds);
    }

    /// The same, as a check of our own.
    Claim unpublished() {
        return new Claim(statement, expected, false, ours, holds);
    }
}
