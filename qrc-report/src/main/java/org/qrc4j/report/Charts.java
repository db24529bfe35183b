package org.qrc4j.report;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.statistics.Estimate;
import org.qrc4j.statistics.Interval;

/// The kinds of chart that reports draw. Series take their colours by position, so a design keeps its
/// colour throughout a report.
final class Charts {
    /// Beyond this many dots in a row, more add only ink.
    static final int MOST_DOTS = 500;

    /// The colour of the data that other series try to match.
    static final int TRUTH = -1;

    /// Okabe and Ito's colours, which the colour-blind can tell apart, and a few more.
    private static final List<String> COLOURS = List.of(
            "#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7", "#56B4E9", "#7F7F7F", "#332288", "#999933",
            "#882255");

    private static final String INK = "#1a1a1a";

    /// One row of a strip chart or a forest plot.
    ///
    /// @param leftOut values that are drawn but do not count
    record Row(String name, int colour, List<Double> values, List<Double> leftOut, double mean, Interval interval) {}

    /// A point of a line, with its band; NaN where there is none.
    record Mark(double x, double y, double low, double high) {
        Mark(double x, double y) {
            this(x, y, Double.NaN, Double.NaN);
        }

        static Mark of(double x, Estimate estimate) {
            Interval interval = estimate.interval();
            return new Mark(x, estimate.mean(), interval.low(), interval.high());
        }
    }

    record Curve(String name, int colour, List<Mark> marks) {}

    /// A cell of a heat map, at positions on named scales.
    record Tile(String panel, double x, double y, double value) {}

    private Charts() {}

    private static String colour(int index) {
        return index == TRUTH ? INK : COLOURS.get(index % COLOURS.size());
    }

    /// Each value as a dot, with the mean and its interval on top.
    static Plot strip(List<Row> rows, Scale axis) {
        Plot plot = rows(rows, axis);
        for (int r = 0; r < rows.size(); r++) {
            Row row = rows.get(r);
            dots(plot, row.values, rows.size() - 1 - r, "color", colour(row.colour), "alpha", 0.55, "shape", 16);
            dots(plot, row.leftOut, rows.size() - 1 - r, "color", "#7F7F7F", "alpha", 0.9, "shape", 4);
        }
        return means(plot, rows, axis, _ -> INK, 2.2).form("strip");
    }

    /// Each mean with its interval, against a line at 0.
    static Plot forest(List<Row> rows, Scale axis) {
        Plot plot = rows(rows, axis)
                .layer("vline", "xintercept", 0.0, "color", "#7F7F7F", "linetype", "dashed", "size", 0.5);
        return means(plot, rows, axis, row -> colour(row.colour), 3).form("forest");
    }

    private static Plot rows(List<Row> rows, Scale axis) {
        var plot = new Plot(Plot.COLUMN, Math.min(1400, 60 + 24 * rows.size()))
                .theme("axis_title_y", "blank", "axis_ticks_y", "blank");
        Scale.named("", rows.stream().map(Row::name).toList().reversed())
                .addTo(plot, "y", "limits", List.of(-0.5, rows.size() - 0.5), "expand", List.of(0, 0));
        return plot.scale("x", "name", axis.title())
                .data(
                        List.of("series", "mark", axis.title(), "low", "high"),
                        rows.stream()
                                .flatMap(row -> Stream.of(
                                                Stream.of(List.<Object>of(
                                                        row.name,
                                                        "mean",
                                                        row.mean,
                                                        axis.clamp(row.interval.low()),
                                                        axis.clamp(row.interval.high()))),
                                                row.values.stream()
                                                        .map(value -> List.<Object>of(row.name, "value", value)),
                                                row.leftOut.stream()
                                                        .map(value -> List.<Object>of(row.name, "left out", value)))
                                        .flatMap(marks -> marks)));
    }

    /// Spread out by the golden ratio, which is even and the same every time.
    private static void dots(Plot plot, List<Double> all, int row, Object... style) {
        List<Double> values = all.subList(0, Math.min(MOST_DOTS, all.size()));
        List<Double> heights = IntStream.range(0, values.size())
                .mapToObj(k -> row + 0.56 * ((0.5 + k * 0.6180339887) % 1 - 0.5))
                .toList();
        plot.layer(
                "point",
                Stream.concat(Stream.of("x", values, "y", heights, "size", 2.0), Stream.of(style))
                        .toArray());
    }

    private static Plot means(Plot plot, List<Row> rows, Scale axis, Function<Row, String> colour, double size) {
        for (int r = 0; r < rows.size(); r++) {
            Row row = rows.get(r);
            double y = rows.size() - 1.0 - r;
            if (!Double.isNaN(row.interval.low())) {
                plot.layer(
                        "path",
                        "x",
                        List.of(axis.clamp(row.interval.low()), axis.clamp(row.interval.high())),
                        "y",
                        List.of(y, y),
                        "color",
                        colour.apply(row),
                        "size",
                        1.0);
            }
            if (!Double.isNaN(row.mean)) {
                plot.layer("point", "x", List.of(row.mean), "y", List.of(y), "color", colour.apply(row), "size", size);
            }
        }
        return plot;
    }

    /// Lines with their bands.
    static Plot lines(List<Curve> lines, Scale x, Scale y) {
        Plot plot = legend(lines, x, y, "lines");
        for (Curve line : lines) {
            List<Mark> banded = line.marks.stream()
                    .filter(mark -> Double.isFinite(mark.low) && (!y.logarithmic() || mark.low > 0))
                    .toList();
            // Lets-Plot's own ribbon would stretch the axis to 0.
            List<Mark> outline = Stream.concat(
                            banded.stream().map(mark -> new Mark(mark.x, y.clamp(mark.low))),
                            banded.reversed().stream().map(mark -> new Mark(mark.x, y.clamp(mark.high))))
                    .toList();
            plot.layer(
                    "polygon",
                    "x",
                    column(outline, Mark::x),
                    "y",
                    column(outline, Mark::y),
                    "fill",
                    colour(line.colour),
                    "alpha",
                    0.2,
                    "size",
                    0.0);
        }
        series(plot, "line", lines, y, 0.7);
        return series(
                plot,
                "point",
                lines.stream().filter(line -> line.marks.size() <= 30).toList(),
                y,
                1.6);
    }

    /// The marks alone, not joined.
    static Plot scatter(List<Curve> lines, Scale x, Scale y) {
        return series(
                legend(lines, x, y, "scatter"),
                "point",
                lines,
                y,
                lines.stream().mapToInt(line -> line.marks.size()).sum() > 200 ? 1.1 : 2.2);
    }

    private static Plot legend(List<Curve> lines, Scale x, Scale y, String form) {
        List<Curve> shown =
                lines.stream().filter(line -> !drawn(line, y).isEmpty()).toList();
        int longest = shown.stream()
                .mapToInt(line -> Labels.series(line.name).length())
                .max()
                .orElse(0);
        int across = Math.clamp(48 / (longest + 5), 1, 4);
        var plot = new Plot(
                        longest > 40 ? Plot.PAGE : Plot.COLUMN,
                        230 + (shown.size() < 2 ? 0 : 10 + 22 * Math.ceilDiv(shown.size(), across)))
                .form(form, x.logarithmic() ? "log-x" : "", y.logarithmic() ? "log-y" : "")
                .theme("legend_title", "blank", "legend_position", shown.size() < 2 ? "none" : "top")
                .data(
                        List.of("series", x.title(), y.title(), "low", "high"),
                        lines.stream()
                                .flatMap(line -> line.marks.stream()
                                        .map(mark -> List.of(
                                                line.name,
                                                x.value(mark.x),
                                                mark.y,
                                                y.clamp(mark.low),
                                                y.clamp(mark.high)))));
        x.addTo(plot, "x", lines.stream().flatMap(line -> line.marks.stream()).mapToDouble(Mark::x));
        y.addTo(
                plot,
                "y",
                lines.stream()
                        .flatMap(line -> line.marks.stream())
                        .flatMapToDouble(mark -> DoubleStream.of(mark.y, mark.low, y.clamp(mark.high))));
        return plot.scale(
                "color",
                "name",
                " ",
                "guide",
                Plot.map("name", "legend", "ncol", across, "byrow", true),
                "values",
                shown.stream().map(line -> colour(line.colour)).toList());
    }

    private static List<Mark> drawn(Curve line, Scale y) {
        return line.marks.stream()
                .filter(mark -> Double.isFinite(mark.y) && (!y.logarithmic() || mark.y > 0))
                .toList();
    }

    private static Plot series(Plot plot, String geom, List<Curve> lines, Scale y, double size) {
        List<Mark> marks =
                lines.stream().flatMap(line -> drawn(line, y).stream()).toList();
        List<String> names = lines.stream()
                .flatMap(line -> drawn(line, y).stream().map(_ -> Labels.series(line.name)))
                .toList();
        return plot.layer(geom, "x", column(marks, Mark::x), "y", column(marks, Mark::y), "color", names, "size", size);
    }

    /// One panel per name, on a common colour scale. A signed one is centred on white.
    static Plot heatMap(List<Tile> all, Scale x, Scale y, String title, boolean signed) {
        List<Tile> cells =
                all.stream().filter(cell -> Double.isFinite(cell.value)).toList();
        long panels = cells.stream().map(Tile::panel).distinct().count();
        int across = Math.clamp(panels, 1, 3);
        // A panel grows until every row has room for its name.
        double side = Math.max(
                across == 2 ? 260 : 200, Math.min(620, 13.0 * y.categories().size()));
        var plot = new Plot(
                        across == 1 && side <= 260 ? Plot.COLUMN : Plot.PAGE,
                        100 + (double) Math.ceilDiv(Math.max(1, panels), across) * (side + 10))
                .data(
                        List.of(
                                "series",
                                x.title().isEmpty() ? "column" : x.title(),
                                y.title().isEmpty() ? "row" : y.title(),
                                title),
                        all.stream().map(cell -> List.of(cell.panel, x.value(cell.x), y.value(cell.y), cell.value)))
                .layer(
                        "tile",
                        "x",
                        column(cells, Tile::x),
                        "y",
                        column(cells, Tile::y),
                        "fill",
                        column(cells, Tile::value),
                        "panel",
                        cells.stream().map(Tile::panel).map(Labels::series).toList(),
                        "width",
                        1.0,
                        "height",
                        1.0)
                .with("facet", Plot.map("name", "wrap", "facets", "panel", "ncol", across, "order", 0))
                .form("heat-map", signed ? "signed" : "")
                .with("coord", Plot.map("name", "cartesian"))
                .theme("axis_line", "blank");
        if (all.stream().map(Tile::panel).distinct().count() == 1) {
            plot.theme("strip_text", "blank");
        }
        x.addTo(
                plot,
                "x",
                "expand",
                List.of(0, 0),
                "limits",
                List.of(-0.5, x.categories().size() - 0.5));
        y.addTo(
                plot,
                "y",
                "expand",
                List.of(0, 0),
                "limits",
                List.of(-0.5, y.categories().size() - 0.5));
        if (!signed) {
            return plot.scale(
                    "fill",
                    "name",
                    title + "\u00a0\u00a0",
                    "guide",
                    colourBar(),
                    "scale_mapper_kind",
                    "color_cmap",
                    "option",
                    "viridis");
        }
        // Two tiles of no size stretch the scale evenly about 0; Lets-Plot's own limits fail on equal values.
        double largest =
                cells.stream().mapToDouble(cell -> Math.abs(cell.value)).max().orElse(1);
        return plot.layer(
                        "tile",
                        "x",
                        0.0,
                        "y",
                        0.0,
                        "fill",
                        List.of(-largest, largest),
                        "width",
                        0.0,
                        "height",
                        0.0,
                        "alpha",
                        0.0)
                .scale(
                        "fill",
                        "name",
                        title + "\u00a0\u00a0",
                        "guide",
                        colourBar(),
                        "scale_mapper_kind",
                        "color_gradient2",
                        "low",
                        "#0072B2",
                        "mid",
                        "#f7f7f7",
                        "high",
                        "#D55E00",
                        "midpoint",
                        0.0);
    }

    private static Map<String, Object> colourBar() {
        return Plot.map("name", "colorbar", "barwidth", 120.0, "barheight", 9.0);
    }

    /// A heat map of counts, each of which is written in its cell if there is room.
    static Plot counts(List<Tile> cells, Scale x, Scale y, String title) {
        Plot plot = heatMap(cells, x, y, title, false);
        double largest = cells.stream().mapToDouble(Tile::value).max().orElse(0);
        for (boolean dark : x.categories().size() > 12 ? List.<Boolean>of() : List.of(true, false)) {
            List<Tile> some = cells.stream()
                    .filter(cell -> (cell.value < 0.6 * largest) == dark)
                    .toList();
            plot.layer(
                    "text",
                    "x",
                    column(some, Tile::x),
                    "y",
                    column(some, Tile::y),
                    "label",
                    some.stream().map(cell -> Format.count(cell.value)).toList(),
                    "panel",
                    some.stream().map(Tile::panel).map(Labels::series).toList(),
                    "color",
                    dark ? "#ffffff" : INK,
                    "size",
                    5.5);
        }
        return plot;
    }

    private static <T> List<Double> column(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().map(value::applyAsDouble).toList();
    }
}
