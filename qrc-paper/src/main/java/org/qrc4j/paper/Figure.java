package org.qrc4j.paper;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/// What a figure shows, apart from how it is drawn.
///
/// @param axis the title of the values' axis
/// @param across for lines, the title of the other axis
public record Figure(Kind kind, String caption, String axis, String across, List<FigureData> series) {
    /// How the values of a series are shown.
    public enum Kind {
        /// Each as a dot, with their mean.
        DOTS,
        /// As a mean with its interval, against 0.
        FOREST,
        /// As means with a band, at each position.
        LINES,
        /// The same on a logarithmic axis, with no band.
        LOG_LINES
    }

    /// Per-seed values, by position along the other axis. Dots and forests have one position.
    public record FigureData(String name, SortedMap<Double, List<Double>> values) {
        public static FigureData of(String name, double[] values) {
            return of(name, List.of(0), _ -> values);
        }

        public static <T extends Number> FigureData of(String name, List<T> positions, Function<T, double[]> valuesAt) {
            SortedMap<Double, List<Double>> values = new TreeMap<>();
            positions.forEach(position -> values.put(
                    position.doubleValue(),
                    Arrays.stream(valuesAt.apply(position)).boxed().toList()));
            return new FigureData(name, values);
        }
    }

    public static Figure dots(String caption, String axis, List<String> names, Function<String, double[]> values) {
        return new Figure(
                Kind.DOTS,
                caption,
                axis,
                "",
                names.stream()
                        .map(name -> FigureData.of(name, values.apply(name)))
                        .toList());
    }

    public static Figure forest(String caption, String axis, List<String> names, Function<String, double[]> values) {
        return new Figure(Kind.FOREST, caption, axis, "", dots(caption, axis, names, values).series);
    }

    public static <T extends Number> Figure lines(
            String caption,
            String axis,
            String across,
            List<String> names,
            List<T> positions,
            BiFunction<String, T, double[]> values) {
        return new Figure(
                Kind.LINES,
                caption,
                axis,
                across,
                names.stream()
                        .map(name -> FigureData.of(name, positions, position -> values.apply(name, position)))
                        .toList());
    }

    public Figure logarithmic() {
        return new Figure(Kind.LOG_LINES, caption, axis, across, series);
    }
}
