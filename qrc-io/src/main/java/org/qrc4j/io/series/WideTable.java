package org.qrc4j.io.series;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A table with a row per year and a column per month or quarter, which is read as one series.
final class WideTable {
    private static final Pattern YEAR = Pattern.compile("[12]\\d{3}");

    private WideTable() {}

    /// The same values, each in a row of its own beside its date.
    ///
    /// @param column if this names one of the table's columns, that alone is wanted
    static Optional<Source> joined(Path file, Source source, Outline outline, @Nullable String column) {
        List<Integer> all = IntStream.range(0, outline.kinds.size()).boxed().toList();
        Map<Integer, String> parts = new LinkedHashMap<>();
        for (int c : all) {
            String name = outline.name(c).replaceFirst("\\.$", "");
            if (Dates.month(name) > 0 || name.matches("(?i)Q[1-4]")) {
                parts.put(c, name);
            }
        }
        boolean whole = parts.size() == 12
                || (parts.size() == 4 && parts.values().stream().allMatch(name -> name.length() == 2));
        if (!whole
                || !outline.rows.stream()
                        .allMatch(line -> YEAR.matcher(line.cell(0)).matches())
                || (column != null
                        && (column.strip().matches("\\d+")
                                || all.stream().anyMatch(c -> Outline.same(outline.name(c), column))))) {
            return Optional.empty();
        }
        var years = new Rows(file, source, outline, List.copyOf(parts.keySet()), 0);
        return Optional.of(new Source(source.format() + ", with a row per year", (_, action) -> {
            action.accept(new Line(
                    List.of("date", Objects.requireNonNullElse(column, "value")),
                    Objects.requireNonNull(outline.header).number(),
                    false));
            List<Line> lines = new ArrayList<>();
            years.forEach(null, lines::add);
            lines.sort(Comparator.comparing(line -> line.cell(0)));
            for (int k = 0; k < lines.size(); k++) {
                Line line = lines.get(k);
                // Lines must rise, which those of a table that has the newest year first no longer do.
                long number =
                        Math.max(outline.first + k, lines.getFirst().number() == outline.first ? line.number() : 0);
                parts.forEach((c, name) ->
                        action.accept(Line.of(List.of(line.cell(0) + "-" + name, line.cell(c)), number, false)));
            }
        }));
    }
}
