package org.qrc4j.io.series;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.forecast.Series;
import org.qrc4j.io.disk.Numbers;

/// Reads one column's cells as numbers. The whole column decides what a comma means, and which numbers are gap codes.
final class NumberColumn {
    /// Digits in groups of three, with spaces or apostrophes between.
    private static final Pattern SPACED =
            Pattern.compile("[+\u2212-]?\\d{1,3}([ '\u2019\u202f\u2009]\\d{3})+([.,]\\d+)?");

    /// Digits in groups of three, with the mark of group 1 between.
    private static final Pattern GROUPED =
            Pattern.compile("[+\u2212-]?[1-9]\\d{0,2}([.,])\\d{3}(?:\\1\\d{3})*(?:(?!\\1)[.,]\\d+)?");

    /// Such as −999.99 or 9999.
    private static final Pattern NINES = Pattern.compile("-9{2,}(\\.9+|\\.0)|9{3,}(\\.9+|\\.0)");

    /// With NaN for a gap.
    final double[] values;
    /// How often each code of a gap occurs.
    final Map<String, Integer> gaps = new TreeMap<>();

    final boolean decimalComma;

    NumberColumn(Body body, int column, String name, Hints hints) {
        List<String> cells = body.column(column);
        char decimal = Objects.requireNonNullElseGet(hints.decimal(), () -> decimalMark(body, cells));
        decimalComma = decimal == ',';
        Set<Double> codes = hints.gaps().stream()
                .flatMap(code -> Numbers.parse(code).stream().boxed())
                .collect(Collectors.toCollection(HashSet::new));
        values = new double[cells.size()];
        for (int row = 0; row < values.length; row++) {
            String cell = cells.get(row);
            OptionalDouble number = parse(cell, decimal);
            if (number.isEmpty() && !Cell.isGap(cell) && !hints.gaps().contains(cell)) {
                throw body.mistake(
                        row,
                        Cell.quoted(cell) + " in column " + Cell.quoted(name) + " is not a number"
                                + (isNumber(cell) ? " with the decimal mark \"" + decimal + "\" of the other rows" : "")
                                + "; correct it, or if it means a missing value, name it in --gaps");
            }
            values[row] = number.orElse(Double.NaN);
            if (Math.abs(values[row]) > Series.LARGEST) {
                throw body.mistake(row, Cell.quoted(cell) + " is too large; values may be at most 1e100 in size");
            }
        }
        codes.addAll(sentinels(values));
        // An array in single precision has the code rounded.
        List.copyOf(codes).forEach(code -> codes.add((double) code.floatValue()));
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row]) || codes.contains(values[row])) {
                values[row] = Double.NaN;
                gaps.merge(cells.get(row), 1, Integer::sum);
            }
        }
        if (hints.gaps().isEmpty()) {
            requireNoOtherCode(body, cells);
        }
    }

    /// A whole number that recurs far from all other values, or as the only negative one, may stand for a missing
    /// value.
    private void requireNoOtherCode(Body body, List<String> cells) {
        var all = Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        for (double code : new double[] {all.getMin(), all.getMax()}) {
            double[] rest = Arrays.stream(values)
                    .filter(x -> Double.isFinite(x) && x != code)
                    .toArray();
            if (code == 0
                    || code != Math.rint(code)
                    || all.getCount() - rest.length < 2
                    || Arrays.stream(rest).limit(Source.SAMPLE).distinct().count() < 10) {
                continue;
            }
            var range = Arrays.stream(rest).summaryStatistics();
            boolean far =
                    Math.max(range.getMin() - code, code - range.getMax()) > 3 * (range.getMax() - range.getMin());
            boolean onlyNegative = code < 0
                    && range.getMin() >= 0
                    && (code <= -9 || Arrays.stream(rest).anyMatch(x -> x != Math.rint(x)));
            if (far || onlyNegative) {
                int row = IntStream.range(0, values.length)
                        .filter(k -> values[k] == code)
                        .findFirst()
                        .orElseThrow();
                throw body.mistake(
                        row,
                        Cell.quoted(cells.get(row)) + " stands in " + (all.getCount() - rest.length)
                                + " rows, apart from all other values, and could mean a missing one; say --gaps="
                                + exact(code) + " if it does, and else --gaps none");
            }
        }
    }

    /// A text for `value` in which no mark could be one of thousands.
    static String exact(double value) {
        if (value == Math.rint(value) && Math.abs(value) < 1e15) {
            return Long.toString((long) value);
        }
        String text = Double.toString(value);
        return GROUPED.matcher(text).matches() ? text + "0" : text;
    }

    static boolean isNumber(String cell) {
        return parse(cell, '.').isPresent() || parse(cell, ',').isPresent();
    }

    private static OptionalDouble parse(String cell, char decimal) {
        char other = decimal == '.' ? ',' : '.';
        String plain = cell;
        if (cell.indexOf(other) >= 0) {
            Matcher grouped = GROUPED.matcher(cell);
            if (!grouped.matches() || grouped.group(1).charAt(0) != other) {
                return OptionalDouble.empty();
            }
            plain = cell.replace(Character.toString(other), "");
        }
        OptionalDouble number = Numbers.parse(plain.replace(',', '.'));
        return number.isEmpty() && SPACED.matcher(cell).matches()
                ? Numbers.parse(cell.replaceAll("[^\\d.,\u2212-]", "").replace(',', '.'))
                : number;
    }

    /// The mark under which more cells are numbers. If as many are, every mark has three digits after it.
    private static char decimalMark(Body body, List<String> cells) {
        int balance = 0;
        int either = -1;
        boolean unmarked = false;
        for (int row = 0; row < cells.size(); row++) {
            OptionalDouble point = parse(cells.get(row), '.');
            OptionalDouble comma = parse(cells.get(row), ',');
            balance += Boolean.compare(point.isPresent(), comma.isPresent());
            if (point.isPresent() && comma.isPresent()) {
                either = either < 0 && !point.equals(comma) ? row : either;
                unmarked |= point.equals(comma) && point.getAsDouble() >= 100;
            }
        }
        if (balance != 0 || either < 0) {
            return balance < 0 ? ',' : '.';
        }
        if (cells.get(either).contains(".") && !unmarked) {
            return '.';
        }
        throw body.mistake(
                either,
                Cell.quoted(cells.get(either)) + " could hold a decimal mark or one of thousands; say"
                        + " which mark is the decimal one, with --decimal . or --decimal ,");
    }

    /// −999.99 and its like always mean a gap. Whole ones, such as −999, do if they lie well outside the other values.
    private static List<Double> sentinels(double[] values) {
        DoublePredicate isNines = x -> Math.abs(x) >= 99
                && NINES.matcher(((float) x == x ? new BigDecimal(Float.toString((float) x)) : BigDecimal.valueOf(x))
                                .toPlainString())
                        .matches();
        Set<Double> suspects = Arrays.stream(values)
                .filter(x -> Math.abs(x) >= 99 && Math.floor(Math.abs(x)) % 100 == 99 && isNines.test(x))
                .boxed()
                .collect(Collectors.toSet());
        var rest = Arrays.stream(values)
                .filter(x -> !Double.isNaN(x) && !suspects.contains(x))
                .summaryStatistics();
        double range = rest.getCount() == 0 ? 0 : rest.getMax() - rest.getMin();
        return suspects.stream()
                .filter(x ->
                        (x < -999 && x != Math.rint(x)) || x < rest.getMin() - range / 10 || x > rest.getMax() + range)
                .toList();
    }
}
