package org.qrc4j.report;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.io.disk.Numbers;
import org.qrc4j.task.Task;

/// An axis of a chart.
///
/// @param categories the names at positions 0, 1, …; empty for an axis of numbers
/// @param low the least value there can be, at which bands end
/// @param high the greatest
record Scale(String title, boolean logarithmic, List<String> categories, double low, double high) {
    Scale(String title, boolean logarithmic, List<String> categories) {
        this(title, logarithmic, categories, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /// For values from 0 to `highest`.
    Scale upTo(double highest) {
        return new Scale(title, logarithmic, categories, 0, highest);
    }

    static Scale score(Task task) {
        return linear(task.title()).upTo(task.highest());
    }

    double clamp(double value) {
        return Math.clamp(value, low, high);
    }

    /// What a position stands for.
    Object value(double position) {
        return categories.isEmpty() ? (Object) position : categories.get((int) position);
    }

    static Scale linear(String title) {
        return new Scale(title, false, List.of());
    }

    static Scale log(String title) {
        return new Scale(title, true, List.of());
    }

    /// For 0 or 1 to `count`; a few are all marked, so that no mark falls between two.
    static Scale whole(String title, int count) {
        return count > 10
                ? linear(title)
                : named(title, IntStream.rangeClosed(0, count).boxed().toList());
    }

    static Scale named(String title, List<?> categories) {
        return new Scale(title, false, categories.stream().map(String::valueOf).toList());
    }

    /// For the values of a setting. Numbers are put on the axis, linear or logarithmic, that spreads them more evenly.
    /// If that would be logarithmic but for a 0, they stand side by side.
    static Scale of(String title, List<?> values) {
        if (!values.stream()
                .allMatch(value -> value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            return named(title, values);
        }
        double[] sorted = values.stream()
                .mapToDouble(value -> ((Number) value).doubleValue())
                .sorted()
                .toArray();
        double[] positive = Arrays.stream(sorted).filter(value -> value > 0).toArray();
        boolean logarithmic = sorted[0] >= 0
                && positive.length > 1
                && (positive.length == 2
                        ? positive[1] >= 16 * positive[0]
                        : positive[positive.length - 1] >= 8 * positive[0]
                                && widestGap(Arrays.stream(positive)
                                                .map(Math::log)
                                                .toArray())
                                        < widestGap(positive));
        return logarithmic && sorted[0] == 0 ? cells(title, values) : new Scale(title, logarithmic, List.of());
    }

    /// As a share of the whole span.
    private static double widestGap(double[] sorted) {
        return IntStream.range(1, sorted.length)
                        .mapToDouble(k -> sorted[k] - sorted[k - 1])
                        .max()
                        .orElseThrow()
                / (sorted[sorted.length - 1] - sorted[0]);
    }

    /// A place for each value, with numbers in their order.
    static Scale cells(String title, List<?> values) {
        return named(
                title,
                values.stream().allMatch(Number.class::isInstance)
                        ? values.stream()
                                .sorted(Comparator.comparingDouble(value -> ((Number) value).doubleValue()))
                                .toList()
                        : values);
    }

    double position(Object value) {
        return categories.isEmpty() ? ((Number) value).doubleValue() : categories.indexOf(String.valueOf(value));
    }

    void addTo(Plot plot, String aesthetic, Object... more) {
        Map<String, Object> scale = Plot.map(more);
        scale.put("name", title);

        if (!categories.isEmpty()) {
            List<String> labels = categories.stream()
                    .map(name -> brief(Numbers.parse(name).stream()
                            .mapToObj(number -> Labels.value(number))
                            .findFirst()
                            .orElse(Labels.series(name))))
                    .toList();
            boolean numbers =
                    categories.stream().allMatch(name -> Numbers.parse(name).isPresent());
            int letters = String.join("  ", labels).length();
            if (numbers || letters <= 36) {
                keepLevel(plot, aesthetic);
            }
            // Long names would leave the data no room, and many would overlap.
            int step = aesthetic.equals("y")
                    ? Math.ceilDiv(labels.size(), numbers ? 14 : 60)
                    : numbers ? Math.ceilDiv(letters, 44) : Math.ceilDiv(labels.size(), 24);
            List<Integer> shown = IntStream.iterate(0, k -> k < labels.size(), k -> k + step)
                    .boxed()
                    .toList();
            scale.put("breaks", shown.stream().map(Integer::doubleValue).toList());
            scale.put("labels", shown.stream().map(labels::get).toList());
        }
        plot.scale(aesthetic, scale);
    }

    /// The same, with round marks across `values` if this is logarithmic.
    void addTo(Plot plot, String aesthetic, DoubleStream values) {
        var range = values.map(Math::log10).filter(Double::isFinite).summaryStatistics();
        if (!logarithmic || range.getCount() == 0) {
            addTo(plot, aesthetic);
            return;
        }
        double decades = range.getMax() - range.getMin();
        int step = (int) Math.max(1, Math.ceil(decades / 7));
        List<BigDecimal> marks = IntStream.rangeClosed(
                        (int) Math.floor(range.getMin()), (int) Math.ceil(range.getMax()))
                .filter(power -> power % step == 0)
                .boxed()
                .flatMap(power -> (decades < 2.5 ? Stream.of(1, 2, 5) : Stream.of(1))
                        .map(digit -> BigDecimal.valueOf(digit, -power)))
                .toList();
        List<String> labels = marks.stream()
                .map(mark ->
                        Math.abs(mark.scale()) <= 3 ? mark.toPlainString() : mark.unscaledValue() + "e" + -mark.scale())
                .toList();
        keepLevel(plot, aesthetic);
        double margin = Math.max(0.02, decades / 25);
        addTo(
                plot,
                aesthetic,
                "trans",
                "log10",
                // Lets-Plot leaves no margin on such an axis.
                "limits",
                List.of(Math.pow(10, range.getMin() - margin), Math.pow(10, range.getMax() + margin)),
                "breaks",
                marks.stream().map(BigDecimal::doubleValue).toList(),
                "labels",
                labels);
    }

    /// Lets-Plot turns labels that it is given on their side, even where they fit.
    private static void keepLevel(Plot plot, String aesthetic) {
        plot.theme("axis_text_" + aesthetic, Plot.map("angle", 0));
    }

    static String brief(String name) {
        return name.length() <= 28 ? name : name.substring(0, 27) + "…";
    }
}
