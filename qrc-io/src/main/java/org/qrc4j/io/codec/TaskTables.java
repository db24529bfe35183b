package org.qrc4j.io.codec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.experiment.Setup;
import org.qrc4j.operator.InputRange;
import org.qrc4j.task.Equalisation;
import org.qrc4j.task.Lorenz;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Parity;
import org.qrc4j.task.ProcessingCapacity;
import org.qrc4j.task.Task;
import org.qrc4j.task.Tasks;
import org.qrc4j.task.ValidTime;

/// Reads the list of tasks, and each `[tasks.NAME]`.
final class TaskTables {
    private enum RandomInputs {
        UNIFORM,
        BINARY
    }

    private TaskTables() {}

    /// Whether a table describes the user's own data. That of `stm` has `inputs` too.
    private static boolean isOwn(Value entry) {
        Set<String> keys =
                entry.table().entries().keySet().stream().map(Section::plain).collect(Collectors.toSet());
        return keys.contains("targets")
                || keys.contains("states")
                || (keys.contains("inputs") && !Names.plain(entry.name()).equals(Memory.STM.name()));
    }

    private static List<String> ownNames(Section tables) {
        return tables.entries().values().stream()
                .filter(TaskTables::isOwn)
                .map(Value::name)
                .toList();
    }

    /// The tasks of a file that lists none: its own, if it has any.
    static List<String> defaults(Section tables, List<Task> usual) {
        return ownNames(tables).isEmpty() ? usual.stream().map(Task::name).toList() : ownNames(tables);
    }

    /// A task's name as results spell it.
    static String name(String written, Section tables) {
        List<String> own = ownNames(tables);
        return own.stream()
                .filter(name -> Names.plain(name).equals(Names.plain(written)))
                .findFirst()
                .orElseGet(() -> {
                    try {
                        return Tasks.named(written).name();
                    } catch (InputException e) {
                        throw new InputException(e.getMessage()
                                + (own.isEmpty()
                                        ? ". A task of your own needs a table [tasks.NAME] with inputs and targets"
                                        : ". The file's own are " + String.join(", ", own)));
                    }
                });
    }

    static List<Task> read(Section protocol, Section tables, InputRange range, MatrixFiles files) {
        Value names = protocol.get("tasks", defaults(tables, Setup.STANDARD.tasks()));
        Map<String, Value> settings = new LinkedHashMap<>();
        tables.entries().forEach((name, entry) -> settings.put(entry.use(_ -> name(name, tables)), entry));
        tables.replaceAll(settings);
        Function<String, Task> task = name -> tables.get(name, Map.of())
                .use(entry -> isOwn(entry)
                        ? DataTaskTable.read(name, entry.table(), range, files)
                        : configured(Tasks.named(name), entry.table()));
        settings.keySet().forEach(name -> {
            var _ = task.apply(name);
        });
        return names.list(name -> task.apply(name.resolve(name(name.text(), tables))));
    }

    private static Task configured(Task task, Section table) {
        return switch (task) {
            case Memory usual -> {
                Memory memory = table.allow(List.of("delays", "first_delay", "inputs"))
                        .apply(usual, "delays", usual.delays(), (_, v) -> new Memory(v.integer()));
                memory = table.apply(memory, "first_delay", (m, v) -> new Memory(m.delays(), v.integer(), false));
                yield table.apply(
                        memory,
                        "inputs",
                        (m, v) -> new Memory(
                                m.delays(), m.firstDelay(), v.choice(RandomInputs.class) == RandomInputs.BINARY));
            }
            case Parity(int delays) -> only(table, "delays", delays, v -> new Parity(v.integer()));
            case Narma(int order, double scale) -> only(table, "scale", scale, v -> new Narma(order, v.number()));
            case Lorenz(int horizon) -> only(table, "horizon", horizon, v -> new Lorenz(v.integer()));
            case ProcessingCapacity(List<Integer> windows) ->
                only(table, "windows", windows, v -> new ProcessingCapacity(v.list(Value::integer)));
            case Equalisation(double snr, int delay) ->
                new Equalisation(
                        table.allow(List.of("snr", "delay")).get("snr", snr).number(),
                        table.get("delay", delay).integer());
            case ValidTime(double threshold, double interval, int horizon) ->
                new ValidTime(
                        table.allow(List.of("threshold", "interval", "horizon"))
                                .get("threshold", threshold)
                                .number(),
                        table.get("interval", interval).number(),
                        table.get("horizon", horizon).integer());
            default -> {
                table.forbid(
                        "is no setting of " + task.name() + ", which has none",
                        table.entries().keySet().toArray(String[]::new));
                yield task;
            }
        };
    }

    private static Task only(Section table, String key, Object fallback, Function<Value, Task> read) {
        return table.allow(List.of(key)).get(key, fallback).use(read);
    }
}
