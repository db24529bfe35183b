package org.qrc4j.io.codec;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.qrc4j.Names;

/// Settings that a program gives in place of a file, or lays over one. Values are numbers, text, lists and maps.
///
/// @param settings each a whole table of an experiment file, or a key by its own name, as in a sweep
/// @param files where the files lie that the settings name
/// @param names how the program calls a key, where it differs
/// @param axes further settings to sweep, which only the program understands
/// @param cases for each combination of those, with the last varying fastest, the settings to lay over the others
public record Arguments(
        Map<String, ?> settings,
        Map<String, Path> files,
        Map<String, String> names,
        Map<String, List<?>> axes,
        List<Map<String, ?>> cases) {
    public static final Arguments NONE = new Arguments(Map.of(), Map.of(), Map.of(), Map.of(), List.of());

    /// Lays its settings, or those of a case, over `root`.
    void layOver(Map<String, ?> some, Section root, List<String> tables) {
        some.forEach((key, raw) -> {
            Value value = value(key, raw);
            if (tables.contains(key) && value.isTable()) {
                value.table().entries().forEach(root.section(key)::putExactly);
            } else {
                root.section(value.use(_ -> home(key))).put(key, value);
            }
        });
    }

    private String home(String key) {
        Map<String, String> homes = new TreeMap<>();
        Map.of(
                        "reservoir",
                        ReservoirTable.KEYS,
                        "protocol",
                        ExperimentFile.PROTOCOL_KEYS,
                        "measurement",
                        MeasurementTable.KEYS,
                        "search",
                        SearchTable.KEYS)
                .forEach((table, keys) -> keys.forEach(each -> homes.put(each, table)));
        return Optional.ofNullable(homes.get(key))
                .orElseThrow(() -> Names.unknown("setting", key, List.copyOf(homes.keySet())));
    }

    /// A mistake in it is reported under the program's name for its key.
    Value value(String key, Object raw) {
        String place = names.getOrDefault(key, key);
        return new Value(
                key,
                place,
                switch (raw) {
                    case Map<?, ?> entries -> {
                        var table = new Section(key, place);
                        entries.forEach(
                                (inner, entry) -> table.putExactly(inner.toString(), value(inner.toString(), entry)));
                        yield table;
                    }
                    case List<?> items ->
                        items.stream().map(item -> value(key, item)).toList();
                    default -> raw;
                });
    }
}
