package org.qrc4j.io.codec;

import java.util.List;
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
import org.qrc4j.operator.Operator;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Split;
import org.qrc4j.task.DataTask;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.Task;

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
        // Reading fills in defaults, which a design with a reservoir of its own is not to inherit.
        var shared = new Section("", "the options");
        Stream.concat(DesignTable.OWN_TABLES.stream(), Stream.of("search"))
                .forEach(name -> root.find(name).ifPresent(table -> shared.put(name, table)));
        ParameterTable.bind(root);
        Reservoir reservoir = ReservoirTable.read(root.section("reservoir"), inputs);
        List<Design> designs = root.section("designs").entries().values().stream()
                .map(entry -> DesignTable.read(entry, shared, reservoir.qubits(), inputs))
                .toList();
        for (Value design : root.section("designs").entries().values()) {
            String[] hidden = Stream.of("h", "dt", "encoding")
                    .filter(key -> point.values().containsKey(key)
                            && !ParameterTable.entries(root).containsKey(key))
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

        Section table = root.section("protocol");
        boolean auto = table.get("washout", "auto").is("auto");
        List<Task> tasks = TaskTables.read(table, root.section("tasks"), reservoir.inputRange(), inputs);
        if (tasks.stream().map(Task::episode).noneMatch(episode -> episode != null && episode.stateQubits() > 0)) {
            requireInput(root.section("reservoir"), reservoir, designs);
        }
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
                        root.section("measurement"),
                        point.values().containsKey("kind"),
                        ReservoirTable.hasProbabilities(root.section("reservoir"))),
                matching,
                root.section("measurement")
                        .find("noise_seed")
                        .map(v -> v.use(
                                _ -> Setup.STANDARD.withNoiseSeed(v.whole()).noiseSeed()))
                        .orElse(0L));
    }

    /// Without a step, an operator for the Hamiltonian is easily taken to bring a drive of its own, as a preset does.
    private static void requireInput(Section table, Reservoir reservoir, List<Design> designs) {
        if (reservoir.step().isEmpty()
                && reservoir.hamiltonian() instanceof Hamiltonian.Expression h
                && !hasInput(h.driven())
                && reservoir.background().stream().noneMatch(jump -> hasInput(jump.operator()))
                && reservoir.encoding() == Encoding.DRIVE
                && designs.stream()
                        .noneMatch(design -> design.reservoir() != null || takesInput(design, reservoir.qubits()))) {
            throw table.needed("hamiltonian")
                    .mistake(
                            "this expression has no input; add drives = [\"X0\", ...], a term such as s*X0, or encoding = \"reset\"");
        }
    }

    private static boolean hasInput(Operator operator) {
        return operator.terms().keySet().stream().anyMatch(weight -> weight.channels() + weight.fedBack() > 0);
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
        if (tasks.stream().allMatch(task -> task.episode() != null) && !auto) {
            table.forbid("has no effect on independent samples, which each start from the initial state", "washout");
        }
        if (!auto) {
            protocol = table.apply(protocol, "washout", (p, v) -> {
                Require.that(
                        Numbers.parse(v.text()).isPresent(),
                        "washout",
                        "\"auto\" or a number of inputs",
                        "\"" + v.text() + "\"");
                return p.withWashout(v.integer());
            });
        }
        if (ROW_KEYS.stream().anyMatch(table::has) && tasks.stream().noneMatch(Task::isDrawn)) {
            takeTheRest(
                    table,
                    tasks.stream()
                                    .mapToInt(task ->
                                            ((DataTask) task).data().inputs().rows())
                                    .min()
                                    .orElseThrow()
                            - (auto ? 0 : protocol.washout()));
        }
        if (ROW_KEYS.stream().anyMatch(table::has)
                || tasks.stream().allMatch(task -> task.rowFactor() == 1 && task.isDrawn())) {
            protocol = rows(table, protocol);
        }
        return table.apply(
                protocol,
                "targets",
                "cut",
                (p, v) -> v.choice(TargetRows.class) == TargetRows.FULL ? p.withFullTargets() : p);
    }

    /// Of the user's own rows, those that no key has claimed are for training, or else for the test.
    private static void takeTheRest(Section table, int rows) {
        long left = (long) rows - table.get("validation", 0).integer();
        if (!table.has("train")) {
            table.get("train", Math.max(1, left - table.get("test", rows / 5).integer()));
        }
        table.get("test", Math.max(3, left - table.needed("train").integer()));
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
