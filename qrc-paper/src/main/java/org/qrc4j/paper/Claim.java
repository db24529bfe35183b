package org.qrc4j.paper;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A published statement beside our own result.
public record Claim(String statement, String published, String ours, boolean holds) {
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
            // The two programs' scores differ by up to 1e-5, which can tip a rounding.
            double allowed = printed.ulp().doubleValue() / 2 + (scientific ? 0 : 1e-5) + slack;
            holds &= Math.abs(value - printed.doubleValue()) <= allowed;
            String format = scientific ? "%." + (printed.precision() - 1) + "e" : "%." + printed.scale() + "f";
            number.appendReplacement(
                    text, String.format(Locale.ROOT, format, value).replace("e-0", "e-"));
        }
        if (number.find()) {
            throw new IllegalArgumentException("fewer values than numbers in " + published);
        }
        return new Claim(statement, published, number.appendTail(text).toString(), holds);
    }
}
