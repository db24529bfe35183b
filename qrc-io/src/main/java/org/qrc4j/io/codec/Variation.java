package org.qrc4j.io.codec;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.experiment.Condition;

/// One key of `[sweep]` or `[select]`: a setting, and the values that it takes in turn.
///
/// @param path the tables that lead to the setting, then its key; `*` stands for every design
record Variation(String name, List<String> path, List<Value> values) {
    private static final Map<String, List<String>> HOMES = homes();

    private static Map<String, List<String>> homes() {
        Map<String, List<String>> homes = new LinkedHashMap<>();
        homes.put("reservoir", ReservoirTable.KEYS);
        homes.put("protocol", SetupTables.PROTOCOL_KEYS);
        homes.put("measurement", MeasurementTable.KEYS);
        homes.put("match", SetupTables.MATCH_KEYS);
        homes.put(
                "designs",
                DesignTable.KEYS.stream().filter(key -> !key.equals("seed")).toList());
        return homes;
    }

    /// A setting is named by its key alone, or by its whole path, as in `designs.mine.strength`.
    /// A parameter's name wins over a setting's.
    static List<Variation> read(Section table, Section root) {
        List<Variation> variations = new ArrayList<>();
        table.entries().forEach((key, value) -> collect(List.of(key.split("\\.", -1)), value, root, variations));
        return variations;
    }

    private static void collect(List<String> written, Value value, Section root, List<Variation> variations) {
        if (value.isTable()) {
            value.table()
                    .entries()
                    .forEach((key, inner) -> collect(
                            Stream.concat(written.stream(), Stream.of(key)).toList(), inner, root, variations));
            return;
        }
        List<String> path = value.use(_ -> path(written, root));
        variations.add(new Variation(
                path.size() == 3 && !path.get(1).equals("*") ? String.join(".", path) : path.getLast(),
                path,
                value.list()));
    }

    private static List<String> path(List<String> written, Section root) {
        Set<String> parameters = ParameterTable.entries(root).keySet();
        if (parameters.contains(written.getLast())
                && (written.size() == 1
                        || (written.size() == 2
                                && Section.plain(written.getFirst()).equals(ParameterTable.NAME)))) {
            return List.of(ParameterTable.NAME, written.getLast());
        }
        String key = Section.plain(written.getLast());
        String first = Section.plain(written.getFirst());
        if (written.size() == 3 && (first.equals("designs") || first.equals("tasks"))) {
            return List.of(
                    first,
                    first.equals("tasks") ? TaskTables.name(written.get(1), root.section("tasks")) : written.get(1),
                    key);
        }
        for (var home : HOMES.entrySet()) {
            if (home.getValue().contains(key)
                    && (written.size() == 1 || (written.size() == 2 && first.equals(home.getKey())))) {
                return home.getKey().equals("designs") ? List.of("designs", "*", key) : List.of(home.getKey(), key);
            }
        }
        throw new InputException("\"" + String.join(".", written)
                + "\" is no setting that can vary, and is not under [parameters]; "
                + Names.advice(
                        written.getLast(),
                        Stream.concat(
                                        parameters.stream(),
                                        HOMES.values().stream().flatMap(List::stream))
                                .distinct()
                                .toList()));
    }

    /// The values as results name them. Whole numbers lose their `.0`, so that both spellings give one name.
    List<Object> labels() {
        return values.stream()
                .map(Value::resolved)
                .map(label -> label instanceof Double number && number == Math.rint(number) && Math.abs(number) < 1e15
                        ? Long.valueOf(number.longValue())
                        : label)
                .toList();
    }

    /// Writes the value that `point` has for this setting into the tables.
    void apply(Section root, Condition point) {
        Value value = values.get(labels().indexOf(point.values().get(name)));
        Section table = root.section(path.getFirst());
        if (path.getFirst().equals(ParameterTable.NAME)) {
            table.putExactly(path.getLast(), value);
        } else if (path.size() == 2) {
            table.put(path.getLast(), value);
        } else if (path.get(1).equals("*")) {
            table.entries().values().forEach(design -> design.table().put(path.getLast(), value));
        } else {
            table.section(path.get(1)).put(path.getLast(), value);
        }
    }
}
