package org.qrc4j.io.codec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.machine.BaselineKind;
import org.qrc4j.machine.Baselines;
import org.qrc4j.model.Bond;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Family;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Kossakowski;
import org.qrc4j.model.OperatorBasis;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Register;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Ladder;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.step.Operation;

/// Reads and writes one `[designs.NAME]`.
final class DesignTable {
    private static final List<String> TUNABLE = Baselines.ALL.stream()
            .flatMap(kind -> kind.settings().stream())
            .map(BaselineKind.Tunable::name)
            .distinct()
            .toList();

    static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "family",
                            "jumps",
                            "kossakowski",
                            "basis",
                            "strength",
                            "multiplier",
                            "rates",
                            "profile",
                            "coefficients",
                            "mixture",
                            "h",
                            "dt",
                            "encoding",
                            "seed"),
                    TUNABLE.stream())
            .toList();

    static final List<String> OWN_TABLES = List.of(ParameterTable.NAME, "reservoir");

    /// The designs that a name alone gives.
    static final List<String> PRESETS = Stream.concat(
                    Design.presets().stream().map(Design::name), Baselines.names().stream())
            .toList();

    private final Section table;
    private final int qubits;
    private final MatrixFiles inputs;

    private DesignTable(Section table, int qubits, MatrixFiles inputs) {
        this.table = table;
        this.qubits = qubits;
        this.inputs = inputs;
    }

    /// With its own `reservoir` or `parameters`, whose keys are laid over the file's.
    static Design read(Value entry, Section root, int qubits, MatrixFiles inputs) {
        Section table = entry.use(_ -> entry.table()
                .allow(Stream.concat(KEYS.stream(), OWN_TABLES.stream()).toList()));
        if (OWN_TABLES.stream().noneMatch(table::has)) {
            return read(entry, qubits, inputs);
        }
        var own = new Section("", entry.name());
        for (String name : OWN_TABLES) {
            root.find(name).ifPresent(shared -> own.put(name, shared));
            table.find(name)
                    .ifPresent(changes -> changes.table()
                            .entries()
                            .forEach(
                                    name.equals(ParameterTable.NAME)
                                            ? own.section(name)::putExactly
                                            : own.section(name)::put));
        }
        own.section("reservoir").allow(ReservoirTable.KEYS);
        Set<String> changed = table.find("reservoir")
                .map(v -> v.table().allow(ReservoirTable.KEYS).entries().keySet())
                .orElse(Set.of());
        if (changed.contains("hamiltonian")) {
            // What belonged to the other Hamiltonian goes with it.
            Stream.of("h", "couplings", "scale", "graph", "drives")
                    .filter(key -> !changed.contains(key))
                    .forEach(own.section("reservoir")::remove);
        }
        own.section("designs").put(entry.name(), entry);
        root.find("search").ifPresent(search -> own.put("search", search));
        ParameterTable.bind(own);
        Value bound = own.section("designs").needed(entry.name());
        OWN_TABLES.forEach(bound.table()::remove);
        Reservoir reservoir = ReservoirTable.read(own.section("reservoir"), inputs);
        return read(bound, reservoir.qubits(), inputs).withReservoir(reservoir);
    }

    static Design read(Value entry, int qubits, MatrixFiles inputs) {
        return entry.use(_ -> new DesignTable(entry.table().allow(KEYS), qubits, inputs).read(entry.name()));
    }

    private Design read(String name) {
        List<String> kinds =
                Stream.of("family", "jumps", "kossakowski").filter(table::has).toList();
        if (kinds.size() > 1) {
            table.forbid(
                    "cannot go with " + kinds.getFirst() + "; a design has one of family, jumps and kossakowski",
                    kinds.get(1));
        }
        if (!table.has("kossakowski")) {
            table.forbid("belongs to a kossakowski matrix, and this design has none", "basis");
        }
        Design design = table.has("jumps") || table.has("kossakowski") ? written(name) : family(name);
        if (design.baseline() == null) {
            table.forbid(
                    "belongs to a classical baseline; in a sweep, name it by its path, as in designs.esn.radius",
                    TUNABLE.toArray(String[]::new));
        } else {
            table.forbid("has no effect on a classical baseline", "h", "dt", "encoding");
        }
        design = table.apply(design, "multiplier", (d, v) -> d.times(Require.nonNegative("multiplier", v.number())));
        design = table.apply(design, "h", (d, v) -> d.withField(Require.finite("h", v.number())));
        design = table.apply(design, "dt", (d, v) -> d.withDt(v.number()));
        design = table.apply(design, "encoding", (d, v) -> d.withEncoding(v.choice(Encoding.class)));
        return table.apply(design, "seed", (d, v) -> d.tiedTo(v.whole()));
    }

    /// A table named after a preset needs no `family`.
    private Design family(String name) {
        Design preset = table.get("family", name).use(v -> preset(v.word()));
        if (preset.environment() != Family.COLLECTIVE) {
            table.forbid("belongs to the collective family", "coefficients", "mixture");
        }
        if (!(preset.environment() instanceof Family)) {
            table.forbid("has no effect on a design without jumps", "rates", "profile");
            return preset.withName(name);
        }
        table.forbid(
                "cannot go with a family, which is scaled to the budget; give measured rates with jumps = [\"Sm0\", ...], or relative weights per qubit as profile",
                "rates");
        Environment shape = preset.environment();
        shape = table.apply(shape, "coefficients", (_, v) -> checked(Environment.collective(v.list(Value::complex))));
        shape = table.apply(shape, "mixture", (e, v) -> Family.LOCAL.mixedWith(e, v.number()));
        shape = table.apply(
                shape, "profile", (e, v) -> checked(e.weighted(profile(v)).atStrength(1)));
        return Design.of(name, table.apply(shape, "strength", 1.0, (e, v) -> e.times(v.number())));
    }

    private Design preset(String name) {
        if (!PRESETS.contains(name)) {
            throw Names.unknown("design", name, PRESETS);
        }
        return Baselines.names().contains(name)
                ? Baselines.design(
                        name,
                        TUNABLE.stream()
                                .filter(table::has)
                                .collect(Collectors.toMap(
                                        key -> key, key -> table.get(key, 0).number())))
                : Design.named(name);
    }

    private List<Rate> profile(Value value) {
        List<Rate> weights = value.list(DesignTable::rate);
        if (weights.size() == 1 && qubits > 1 && weights.getFirst() instanceof Rate.Constant) {
            throw new InputException(
                    "profile is scaled to the budget, so one number has no effect; give one per qubit, or set strength");
        }
        return weights;
    }

    /// Tries the environment out, so that a mistake in it is reported at its key.
    private Environment checked(Environment environment) {
        environment.jumps(new Register(qubits, Bond.complete(qubits), 0));
        return environment;
    }

    private Design written(String name) {
        table.forbid("belongs to a family; with jumps, give rates", "profile");
        table.forbid("belongs to the collective family", "coefficients", "mixture");
        Environment environment = Environment.of(table.has("jumps") ? jumps() : kossakowski());
        return Design.of(name, table.apply(environment, "strength", (e, v) -> checked(e.atStrength(v.number()))));
    }

    private List<Jump> jumps() {
        List<Operator> operators = inputs.operators(table.get("jumps", List.of()), qubits, inputs::operator);
        return table.get("rates", 1.0).use(v -> {
            List<Rate> rates = v.list(DesignTable::rate);
            Require.that(
                    rates.size() == 1 || rates.size() == operators.size(),
                    "the number of rates",
                    "1 or that of the jumps",
                    rates.size());
            return IntStream.range(0, operators.size())
                    .mapToObj(k -> new Jump(operators.get(k), rates.get(k % rates.size())))
                    .toList();
        });
    }

    /// At the rate 1.
    static List<Jump> jumps(Value list, int qubits, MatrixFiles inputs) {
        return inputs.operators(list, qubits, inputs::operator).stream()
                .map(operator -> new Jump(operator, Rate.of(1)))
                .toList();
    }

    private List<Jump> kossakowski() {
        table.forbid("cannot go with a kossakowski matrix, which holds the rates itself", "rates");
        List<PauliSum> basis = table.get("basis", "lowering")
                .use(v -> v.isList()
                        ? inputs.operators(v, qubits, inputs::operator).stream()
                                .map(Operator::constant)
                                .toList()
                        : v.choice(OperatorBasis.class).on(qubits));
        return table.get("kossakowski", List.of())
                .use(v -> Kossakowski.jumps(
                        basis,
                        v.isList() || !NpyReader.isNamed(v.text()) ? inputs.matrix(v) : inputs.positive(v.text())));
    }

    /// A design whose jumps do not depend on the reservoir, with their operators as physicists read them.
    static Map<String, Object> write(Design design, int qubits) {
        Map<String, Object> entries = new LinkedHashMap<>();
        Optional.ofNullable(design.seed()).ifPresent(seed -> entries.put("seed", seed));
        Optional.ofNullable(design.h()).ifPresent(h -> entries.put("h", h));
        Optional.ofNullable(design.dt()).ifPresent(dt -> entries.put("dt", dt));
        entries.putAll(write(
                design.environment().jumps(new Register(qubits, List.of(), 0)),
                operator -> Ladder.expression(operator.constant())));
        if (!design.parameters().isEmpty()) {
            entries.put(ParameterTable.NAME, design.parameters());
        }
        Reservoir own = design.reservoir();
        if (own != null && own.hamiltonian() instanceof Hamiltonian.Expression h) {
            entries.put(
                    "reservoir",
                    h.drives().isEmpty()
                            ? Operation.table("hamiltonian", h.fixed().toString())
                            : Operation.table(
                                    "hamiltonian",
                                    h.fixed().toString(),
                                    "drives",
                                    h.drives().stream().map(Operator::toString).toList()));
        }
        return entries;
    }

    static Map<String, Object> write(List<Jump> jumps, Function<Operator, String> spelling) {
        Map<String, Object> entries = new LinkedHashMap<>();
        entries.put("jumps", jumps.stream().map(Jump::operator).map(spelling).toList());
        if (jumps.stream().anyMatch(jump -> !jump.rate().equals(Rate.of(1)))) {
            entries.put("rates", jumps.stream().map(jump -> write(jump.rate())).toList());
        }
        return entries;
    }

    private static Object write(Rate rate) {
        return switch (rate) {
            case Rate.Constant _, Rate.Varying _ -> StepTable.plain(rate.formula());
            case Rate.Softplus(double scale, double slope, double offset, int channel) ->
                new TreeMap<>(Map.of("scale", scale, "slope", slope, "offset", offset, "channel", channel));
        };
    }

    private static Rate rate(Value value) {
        if (!value.isTable()) {
            return Rate.of(value.formula());
        }
        Section rate = value.table().allow(List.of("slope", "offset", "scale", "channel"));
        return new Rate.Softplus(
                rate.get("scale", 1.0).number(),
                rate.get("slope", 0.0).number(),
                rate.get("offset", 0.0).number(),
                rate.get("channel", 0).integer());
    }
}
