package org.qrc4j.report;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// An axis of a chart.
///
/// @param categories the names at positions 0, 1, …; empty for an axis of numbers
record Scale(String title, boolean logarithmic, List<String> categories) {
    static Scale linear(String title) {
        return new Scale(title, false, List.of());
    }

    static Scale log(String title) {
        return new Scale(title, true, List.of());
    }

    /// For 1 to `count`; a few are all marked, so that no mark falls between two.
    static Scale whole(String title, int count) {
        return count > 10
                ? linear(title)
                : named(title, IntStream.rangeClosed(0, count).boxed().toList());
    }

    static Scale named(String title, List<?> categories) {
        return new Scale(title, false, categories.stream().map(String::valueOf).toList());
    }

    /// For the values of a setting: by name unless all are numbers, and logarithmic if they span a factor of 16.
    static Scale of(String title, List<?> values) {
        if (!values.stream()
                .allMatch(value -> value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            return named(title, values);
        }
        var range = values.stream()
                .mapToDouble(value -> ((Number) value).doubleValue())
                .summaryStatistics();
        return new Scale(title, range.getMin() > 0 && range.getMax() >= 16 * range.getMin(), List.of());
    }

    double position(Object value) {
        return categories.isEmpty() ? ((Number) value).doubleValue() : categories.indexOf(String.valueOf(value));
    }

    void addTo(Plot plot, String aesthetic, Object... more) {
        Map<String, Object> scale = Plot.map(more);
        scale.put("name", title);

        if (!categories.isEmpty()) {
            if (String.join("  ", categories).length() <= 30) {
                keepLevel(plot, aesthetic);
            }
            // Long names would leave the data no room, and many would overlap.
            int step = Math.ceilDiv(categories.size(), aesthetic.equals("y") ? 60 : 24);
            List<Integer> shown = IntStream.iterate(0, k -> k < categories.size(), k -> k + step)
                    .boxed()
                    .toList();
            scale.put("breaks", shown.stream().map(Integer::doubleValue).toList());
            scale.put(
                    "labels",
                    shown.stream().map(categories::get).map(Scale::brief).toList());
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
