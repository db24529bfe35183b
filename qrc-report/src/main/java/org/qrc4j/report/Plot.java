package org.qrc4j.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jetbrains.letsPlot.awt.plot.PlotSvgExport;
import org.qrc4j.io.results.Csv;

/// A Lets-Plot specification in the making, in the house style.
final class Plot {
    /// 86 mm, a journal's column, at 96 pixels to the inch.
    static final double COLUMN = 325;

    /// 178 mm, across two.
    static final double PAGE = 673;

    private static final Pattern RANDOM_ID = Pattern.compile("(?<=id=\"|#)[a-z][A-Za-z0-9]{6}(?=\"|\\)| \\.)");

    private final Map<String, Object> spec;
    private final List<Object> layers = new ArrayList<>();
    private final List<Object> scales = new ArrayList<>();
    private final Map<String, Object> theme = map(
            "name",
            "classic",
            "text",
            map("family", "Helvetica, Arial, sans-serif", "color", "#1a1a1a"),
            "axis_title",
            map("size", 12),
            "axis_text",
            map("size", 11),
            "legend_text",
            map("size", 11),
            "legend_title",
            map("size", 11),
            "strip_text",
            map("size", 12),
            "legend_position",
            "top",
            "strip_background",
            "blank",
            "axis_line",
            map("color", "#1a1a1a", "size", 0.8),
            "axis_ticks",
            map("color", "#1a1a1a", "size", 0.8));

    private String csv = "";
    private String form = "";

    Plot(double width, double height) {
        spec = map(
                "kind",
                "plot",
                "ggsize",
                map("width", width, "height", height),
                "layers",
                layers,
                "scales",
                scales,
                "theme",
                theme);
    }

    /// Keys and values in turn. Lets-Plot edits what it is given, so the map is mutable.
    static Map<String, Object> map(Object... entries) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < entries.length; i += 2) {
            map.put((String) entries[i], entries[i + 1]);
        }
        return map;
    }

    /// One geometry. A list is a column mapped to the aesthetic of its name; anything else is a constant.
    Plot layer(String geom, Object... entries) {
        Map<String, Object> layer = map("geom", geom);
        Map<String, Object> data = map();
        Map<String, Object> mapping = map();
        map(entries).forEach((name, value) -> {
            if (value instanceof List<?> column) {
                data.put(name, new ArrayList<>(column));
                if (!name.equals("panel")) {
                    mapping.put(name, name);
                }
            } else {
                layer.put(name, value);
            }
        });
        if (!data.containsValue(List.of())) {
            layer.putAll(map("data", data, "mapping", mapping, "sampling", "none"));
            layers.add(layer);
        }
        return this;
    }

    Plot scale(String aesthetic, Object... entries) {
        return scale(aesthetic, map(entries));
    }

    Plot scale(String aesthetic, Map<String, Object> scale) {
        scale.put("aesthetic", aesthetic);
        scales.add(scale);
        return this;
    }

    Plot theme(Object... entries) {
        theme.putAll(map(entries));
        return this;
    }

    Plot with(String key, Object value) {
        spec.put(key, value);
        return this;
    }

    /// With the numbers that it shows.
    Plot data(List<String> header, Stream<List<Object>> rows) {
        csv = Csv.text(header, rows);
        return this;
    }

    /// With the words of [Report.Drawing#form], of which empty ones are left out.
    Plot form(String... words) {
        form = Stream.of(words).filter(word -> !word.isEmpty()).collect(Collectors.joining(" "));
        return this;
    }

    String form() {
        return form;
    }

    String csv() {
        return csv;
    }

    boolean isEmpty() {
        return layers.isEmpty();
    }

    /// The same text for the same data: element ids, which Lets-Plot draws at random, are made from `name`.
    String svg(String name) {
        String svg;
        // Lets-Plot does not promise to be thread-safe.
        synchronized (Plot.class) {
            svg = PlotSvgExport.INSTANCE.buildSvgImageFromRawSpecs(spec, null, false);
        }
        Map<String, String> ids = new HashMap<>();
        return RANDOM_ID.matcher(svg).replaceAll(id -> ids.computeIfAbsent(id.group(), _ -> name + "-" + ids.size()));
    }
}
