package org.qrc4j.io.results;

import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Resources;
import org.qrc4j.design.CouplingSpace;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.codec.Codec;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.task.Task;

/// Writes `design.toml`: an experiment file that has the designs, and the settings under which they were tested.
public final class DesignFile {
    private static final List<String> KEPT_TABLES = List.of("reservoir", "protocol", "tasks", "measurement", "designs");

    private final ResultFolder folder;
    private final ExperimentFile source;
    private final StringBuilder text = new StringBuilder(
            "# Written by qrc design " + Resources.version() + ". To test it again: qrc compare design.toml\n");

    private DesignFile(ResultFolder folder, ExperimentFile source) {
        this.folder = folder;
        this.source = source;
    }

    public static void write(ResultFolder folder, ExperimentFile source, List<Design> designs, int qubits) {
        var file = new DesignFile(folder, source);
        Map<String, Object> settings = source.settings();
        boolean keepsJumps = source.search().space().equals(CouplingSpace.NONE);
        // A task that an option left out would make the file's table for it a mistake.
        if (settings.get("tasks") instanceof Map<?, ?> tasks) {
            tasks.keySet()
                    .retainAll(source.single("design").tasks().stream()
                            .map(Task::name)
                            .toList());
        }
        if (settings.get("parameters") instanceof Map<?, ?> parameters) {
            parameters
                    .keySet()
                    .retainAll(source.parametersOf(
                            KEPT_TABLES.stream().map(settings::get).flatMap(DesignFile::texts)));
            file.table("parameters", parameters);
        }
        KEPT_TABLES.forEach(name -> file.table(name, (Map<?, ?>) settings.getOrDefault(name, Map.of())));
        for (Design design : designs) {
            file.table(
                    "designs." + design.name(),
                    keepsJumps ? withReference(settings, source, design, qubits) : Codec.write(design, qubits));
        }
        folder.write("design.toml", file.text.toString());
    }

    /// The table of the first design on this one's reservoir, with what was designed laid over it.
    private static Map<String, Object> withReference(
            Map<String, Object> settings, ExperimentFile source, Design design, int qubits) {
        Setup setup = source.single("design");
        long seed = Objects.requireNonNullElse(
                design.seed(), source.experiment().seeds().getFirst());
        Design reference = setup.requireDesign(setup.labels().getFirst(), seed);
        Design changes =
                Objects.equals(design.reservoir(), reference.reservoir()) ? design.withReservoir(null) : design;
        Map<String, Object> table = Codec.write(changes.withEnvironment(Environment.NONE), qubits);
        table.remove("jumps");
        if (settings.get("designs") instanceof Map<?, ?> tables
                && tables.get(reference.name()) instanceof Map<?, ?> given) {
            given.forEach((key, value) -> table.merge(key.toString(), value, DesignFile::merged));
        }
        return table;
    }

    /// What was designed wins, key by key.
    private static Object merged(Object designed, Object given) {
        if (designed instanceof Map<?, ?> own && given instanceof Map<?, ?> other) {
            Map<Object, Object> both = new LinkedHashMap<>(other);
            both.putAll(own);
            return both;
        }
        return designed;
    }

    private static String key(Object name) {
        return name.toString().matches("[\\w-]+") ? name.toString() : Codec.JSON.writeValueAsString(name);
    }

    private static Stream<String> texts(@Nullable Object value) {
        return switch (value) {
            case String text -> Stream.of(text);
            case List<?> items -> items.stream().flatMap(DesignFile::texts);
            case Map<?, ?> table -> table.values().stream().flatMap(DesignFile::texts);
            case null, default -> Stream.empty();
        };
    }

    private void table(String title, Map<?, ?> entries) {
        if (entries.values().stream().anyMatch(value -> !(value instanceof Map))) {
            text.append("\n[").append(title).append("]\n");
        }
        entries.forEach((key, value) -> {
            if (!(value instanceof Map)) {
                text.append(key(key)).append(" = ").append(value(value)).append('\n');
            }
        });
        entries.forEach((key, value) -> {
            if (value instanceof Map<?, ?> inner) {
                table(title + "." + key(key), inner);
            }
        });
    }

    private String value(Object value) {
        return switch (value) {
            case List<?> items -> {
                List<String> written = items.stream().map(this::value).toList();
                String line = "[" + String.join(", ", written) + "]";
                yield line.length() <= 110 ? line : "[\n  " + String.join(",\n  ", written) + ",\n]";
            }
            case Map<?, ?> table ->
                table.entrySet().stream()
                        .map(entry -> entry.getKey() + " = " + value(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case Double number when number.isInfinite() -> "inf";
            case String name when !source.digest(name).isEmpty() -> Codec.JSON.writeValueAsString(copy(name));
            // TOML spells numbers and text as JSON does.
            default -> Codec.JSON.writeValueAsString(value);
        };
    }

    /// A file goes along, so that the folder can be moved.
    private String copy(String name) {
        String copy = (NpyReader.isNamed(name) ? "matrix-" : "data-")
                + source.digest(name).substring(0, 8)
                + name.replaceFirst("(?s)^.*?(\\.\\w+)?$", "$1");
        folder.write(copy, out -> Files.copy(source.path(name), out));
        return copy;
    }
}
