package org.qrc4j.io.codec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Matching;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.disk.Numbers;
import org.qrc4j.machine.Baselines;
import org.qrc4j.model.Bond;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Register;
import org.qrc4j.model.Reservoir;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;
import org.qrc4j.task.Lorenz;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Narma;
import org.qrc4j.task.Parity;
import org.qrc4j.task.ProcessingCapacity;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Task;
import org.qrc4j.task.Tasks;

/// Reads the tables that make one [Setup].
final class SetupTables {
    static final List<String> PROTOCOL_KEYS = List.of("washout", "train", "validation", "test", "ridge", "targets");
    static final List<String> ROW_KEYS = List.of("train", "validation", "test");

    static final List<String> MATCH_KEYS = List.of("by", "target", "range");

    private enum TargetRows {
        CUT,
        FULL
    }

    private SetupTables() {}

    static Setup read(Section root, Condition point, MatrixFiles inputs) {
        Reservoir reservoir = ReservoirTable.read(root.section("reservoir"), inputs);
        List<Design> designs = root.section("designs").entries().values().stream()
                .map(entry -> DesignTable.read(entry, reservoir.qubits(), inputs))
                .toList();
        for (Value design : root.section("designs").entries().values()) {
            String[] hidden = Stream.of("h", "dt", "encoding")
                    .filter(point.values()::containsKey)
                    .toArray(String[]::new);
            design.table()
                    .forbid(
                            "is also varied for the reservoir, which this value would hide; remove one of the two",
                            hidden);
            if (design.table()
                    .find("family")
                    .filter(family -> Stream.concat(Stream.of("none", "fn"), Baselines.names().stream())
                            .anyMatch(family::is))
                    .isPresent()) {
                design.table()
                        .forbid(
                                "has no effect on a design without jumps",
                                Stream.of("strength", "multiplier")
                                        .filter(key -> !point.values().containsKey(key))
                                        .toArray(String[]::new));
            }
        }
        requireInput(root.section("reservoir"), reservoir, designs);
        Section table = root.section("protocol");
        boolean auto = table.get("washout", "auto").is("auto");
        List<Task> tasks = tasks(
                table.get(
                        "tasks", Setup.STANDARD.tasks().stream().map(Task::name).toList()),
                root.section("tasks"));
        Protocol protocol = protocol(table, auto, tasks);
        for (String varied : point.values().keySet()) {
            if (varied.startsWith("tasks.")
                    && tasks.stream().noneMatch(task -> varied.startsWith("tasks." + task.name() + "."))) {
                throw new InputException(
                        varied + " is varied, but that task is not among the tasks; add it to [protocol]");
            }
        }
        Matching matching = root.has("match")
                ? root.get("match", "")
                        .use(v -> matching(v.table(), point.values().containsKey("by")))
                : null;
        return new Setup(
                reservoir,
                designs,
                tasks,
                protocol,
                auto,
                MeasurementTable.read(
                        root.section("measurement"), point.values().containsKey("kind")),
                matching);
    }

    /// Without a step, an operator for the Hamiltonian is easily taken to bring a drive of its own, as a preset does.
    private static void requireInput(Section table, Reservoir reservoir, List<Design> designs) {
        if (reservoir.step().isEmpty()
                && reservoir.hamiltonian() instanceof Hamiltonian.Expression h
                && h.driven().isConstant()
                && reservoir.encoding() == Encoding.DRIVE
                && designs.stream().noneMatch(design -> takesInput(design, reservoir.qubits()))) {
            throw table.needed("hamiltonian")
                    .mistake(
                            "this expression has no input; add drives = [\"X0\", ...], a term such as s*X0, or encoding = \"reset\"");
        }
    }

    private static boolean takesInput(Design design, int qubits) {
        return design.encoding() == Encoding.RESET
                || design.environment().jumps(new Register(qubits, Bond.complete(qubits), 0)).stream()
                        .anyMatch(jump -> !jump.operator().isConstant()
                                || jump.rate().formula().channels() > 0);
    }

    private static Protocol protocol(Section table, boolean auto, List<Task> tasks) {
        Value ridge = table.get("ridge", "auto");
        Protocol protocol = ridge.use(v -> {
            if (v.is("auto")) {
                return Protocol.AUTO;
            }
            if (v.is("selected")) {
                return Protocol.SELECTED;
            }
            Require.that(
                    v.isList() || Numbers.parse(v.text()).isPresent(),
                    "ridge",
                    "\"auto\", \"selected\", a number or a list of numbers",
                    v.isList() ? "" : "\"" + v.text() + "\"");
            return v.isList()
                    ? Protocol.SELECTED.withReadout(Readout.Selected.of(v.list(Value::number)))
                    : Protocol.STANDARD.withReadout(new Readout.Fixed(v.number()));
        });
        if (ROW_KEYS.stream().anyMatch(table::has) || tasks.stream().allMatch(task -> task.rowFactor() == 1)) {
            protocol = rows(table, protocol);
        }
        protocol = table.apply(
                protocol,
                "targets",
                "cut",
                (p, v) -> v.choice(TargetRows.class) == TargetRows.FULL ? p.withFullTargets() : p);
        return auto
                ? protocol
                : table.apply(protocol, "washout", (p, v) -> {
                    Require.that(
                            Numbers.parse(v.text()).isPresent(),
                            "washout",
                            "\"auto\" or a number of inputs",
                            "\"" + v.text() + "\"");
                    return p.withWashout(v.integer());
                });
    }

    private static Protocol rows(Section table, Protocol usual) {
        Split split = usual.split();
        Protocol protocol = table.apply(usual, "train", split.train(), (p, v) -> p.withSplit(v.integer(), 0, 0));
        protocol = table.apply(
                protocol,
                "validation",
                split.validation(),
                (p, v) -> p.withSplit(p.split().train(), v.integer(), 0));
        return table.apply(
                protocol,
                "test",
                split.test(),
                (p, v) -> p.withSplit(p.split().train(), p.split().validation(), v.integer()));
    }

    private static List<Task> tasks(Value names, Section tables) {
        Map<String, Value> settings = new LinkedHashMap<>();
        tables.entries()
                .forEach((name, entry) ->
                        settings.put(entry.use(_ -> Tasks.named(name).name()), entry));
        tables.replaceAll(settings);
        settings.forEach((name, entry) -> entry.use(_ -> configured(Tasks.named(name), entry.table())));
        return names.list(name -> {
            Task task = Tasks.named(name.text());
            return configured(task, tables.section(name.resolve(task.name())));
        });
    }

    private static Task configured(Task task, Section table) {
        return switch (task) {
            case Memory(int delays) -> only(table, "delays", delays, v -> new Memory(v.integer()));
            case Parity(int delays) -> only(table, "delays", delays, v -> new Parity(v.integer()));
            case Narma(int order, double scale) -> only(table, "scale", scale, v -> new Narma(order, v.number()));
            case Lorenz(int horizon) -> only(table, "horizon", horizon, v -> new Lorenz(v.integer()));
            case ProcessingCapacity(List<Integer> windows) ->
                only(table, "windows", windows, v -> new ProcessingCapacity(v.list(Value::integer)));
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

    private static Matching matching(Section table, boolean varied) {
        if (!varied && table.needed("by").choice(Matching.Quantity.class) == Matching.Quantity.BUDGET) {
            table.forbid("has no effect on a match by budget, which needs no search", "range");
        }
        List<Double> range = table.get("range", List.of(Matching.STANDARD_LOW, Matching.STANDARD_HIGH))
                .list(Value::number);
        Require.that(range.size() == 2, "range", "two multipliers, such as [0.01, 100]", range);
        return new Matching(
                table.needed("by").choice(Matching.Quantity.class),
                table.find("target").map(Value::number).orElse(null),
                range.get(0),
                range.get(1));
    }
}
