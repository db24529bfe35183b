package org.qrc4j.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The words and symbols that figures use in place of a file's keys.
final class Labels {
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("dt", "Time per input Δt"),
            Map.entry("h", "Field h"),
            Map.entry("g", "Measurement strength g"),
            Map.entry("qubits", "Qubits N"),
            Map.entry("shots", "Shots per setting"),
            Map.entry("strength", "Loss, in common budgets"),
            Map.entry("multiplier", "Factor on the rates"),
            Map.entry("virtual_nodes", "Virtual nodes V"),
            Map.entry("ridge", "Ridge λ"),
            Map.entry("mixture", "Collective share α"),
            Map.entry("scale", "Scale"),
            Map.entry("kind", "Measurement"),
            Map.entry("train", "Training rows"),
            Map.entry("validation", "Validation rows"),
            Map.entry("test", "Test rows"),
            Map.entry("snr", "Signal-to-noise ratio (dB)"),
            Map.entry("by", "Matched by"),
            Map.entry("radius", "Spectral radius"));

    private static final Map<String, String> DESIGNS = Map.ofEntries(
            Map.entry("local", "Local"),
            Map.entry("unequal", "Unequal"),
            Map.entry("collective", "Collective"),
            Map.entry("pair-loss", "Pair loss"),
            Map.entry("exchange", "Exchange"),
            Map.entry("gain-loss", "Gain–loss"),
            Map.entry("dephasing", "Dephasing"),
            Map.entry("none", "No jumps"),
            Map.entry("fn", "Reset, no jumps"),
            Map.entry("esn", "Echo state"),
            Map.entry("linear", "Linear"),
            Map.entry("designed", "Designed"),
            Map.entry("persistence", "Persistence"),
            Map.entry("seasonal-naive", "Seasonal naive"),
            Map.entry("sarima", "SARIMA"),
            Map.entry("quadratic", "Quadratic"),
            Map.entry("reservoir", "Reservoir"),
            Map.entry("observed", "Observed"),
            Map.entry("forecast", "Forecast"));

    private static final List<String> GREEK = List.of(
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho - sigma tau upsilon phi chi psi omega"
                    .split(" ", -1));

    private static final Pattern FACTOR = Pattern.compile("([XYZ]|S[mp])(\\d+)");

    private Labels() {}

    /// The name of a preset in words, a product of operators in symbols, and any other name as it is.
    static String series(String name) {
        if (name.matches(FACTOR + "(\\*" + FACTOR + ")*")) {
            return FACTOR.matcher(name)
                    .replaceAll(factor -> {
                        String site = factor.group(2)
                                .chars()
                                .mapToObj(digit -> Character.toString('₀' + digit - '0'))
                                .collect(Collectors.joining());
                        return switch (factor.group(1)) {
                            case "Sm" -> "σ" + site + "⁻";
                            case "Sp" -> "σ" + site + "⁺";
                            default -> factor.group(1) + site;
                        };
                    })
                    .replace("*", "");
        }
        return DESIGNS.getOrDefault(name, name);
    }

    /// For the key of a setting, or its whole path. A parameter keeps its name, with Greek letters for theirs.
    static String setting(String name, boolean isParameter) {
        if (isParameter) {
            return Stream.of(name.split("_", -1)).map(Labels::greek).collect(Collectors.joining(" "));
        }
        List<String> path = List.of(name.split("\\.", -1));
        String key = path.getLast();
        return SETTINGS.getOrDefault(
                        key,
                        key.isEmpty()
                                ? ""
                                : key.substring(0, 1).toUpperCase(Locale.ROOT)
                                        + key.substring(1).replace('_', ' '))
                + (path.size() == 3 ? " (" + series(path.get(1)) + ")" : "");
    }

    private static String greek(String word) {
        int letter = GREEK.indexOf(word.toLowerCase(Locale.ROOT));
        return letter < 0 ? word : Character.toString((Character.isUpperCase(word.charAt(0)) ? 'Α' : 'α') + letter);
    }

    /// A value of a setting, with numbers to three digits if they have many.
    static String value(Object value) {
        String text = String.valueOf(value);
        if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            return text;
        }
        BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
        BigDecimal shown = exact.precision() > 4 && value instanceof Double
                ? exact.round(new MathContext(3)).stripTrailingZeros()
                : exact;
        return Math.abs(shown.scale()) <= 4
                ? shown.toPlainString()
                : shown.toString().replace("E+", "e").replace('E', 'e');
    }
}
