package org.qrc4j.report;

import java.util.Locale;
import org.qrc4j.statistics.Interval;

/// Numbers for reading. The CSV files keep every digit.
final class Format {
    private Format() {}

    /// About four significant digits, and never fewer than three decimals below 1,000.
    static String number(double value) {
        double size = Math.abs(value);
        if (Double.isNaN(value)) {
            return "";
        }
        if (value == 0) {
            return "0";
        }
        return String.format(
                Locale.ROOT,
                size < 1e-3 || size >= 1e6 ? "%.2e" : size < 0.99995 ? "%.4f" : size < 1000 ? "%.3f" : "%.0f",
                value);
    }

    static String count(double value) {
        return value < 1e6 ? Long.toString(Math.round(value)) : number(value);
    }

    static String share(double share) {
        return Math.round(100 * share) + "%";
    }

    static String interval(Interval interval) {
        return Double.isNaN(interval.low()) ? "" : "[" + number(interval.low()) + ", " + number(interval.high()) + "]";
    }

    static String p(double p) {
        return String.format(Locale.ROOT, p < 1e-3 ? "%.1e" : "%.3f", p);
    }

    static String plural(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
