package org.qrc4j.io.codec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.qrc4j.Require;
import org.qrc4j.design.Bounds;
import org.qrc4j.design.CouplingSpace;
import org.qrc4j.design.DeviceLimits;
import org.qrc4j.design.FreeSetting;
import org.qrc4j.design.Search;
import org.qrc4j.model.Reservoir;

/// Reads `[search]`.
final class SearchTable {
    static final List<String> KEYS = List.of(
            "space",
            "operators",
            "rank",
            "strength",
            "free",
            "weights",
            "ensemble",
            "starts",
            "steps",
            "bounds",
            "sites",
            "max_rate",
            "terms",
            "errors");

    private enum SpaceName {
        NONE,
        LOCAL_RATES,
        INPUT_RATES,
        LOWERING,
        ONE_BODY,
        OPERATORS
    }

    private SearchTable() {}

    /// The names in `bounds` and `errors`.
    static Set<String> names(Section root) {
        return root.find("search").stream()
                .flatMap(search -> search.table().entries().values().stream())
                .filter(value -> List.of("bounds", "errors").contains(Section.plain(value.name())) && value.isTable())
                .flatMap(value -> value.table().entries().keySet().stream())
                .collect(Collectors.toSet());
    }

    /// @param measured whether the user has said how features are measured
    static Search read(Section root, Reservoir reservoir, boolean measured, MatrixFiles inputs) {
        Section table = root.section("search");
        if (!reservoir.evolves() && table.has("bounds")) {
            table.get("space", "none");
        }
        Search search = Search.STANDARD
                .withSpace(space(table, reservoir.qubits(), inputs))
                .withShots(measured ? 0 : Search.STANDARD.shots());
        if (search.space().equals(CouplingSpace.NONE)) {
            table.forbid("has no effect in the space none, which keeps the first design's jumps", "strength");
        }
        search = table.apply(search, "strength", (s, v) -> s.withStrength(v.number()));
        search = table.apply(search, "bounds", (s, v) -> s.withBounds(byName(v, SearchTable::bounds)));
        search = table.apply(
                search,
                "errors",
                (s, v) -> s.withErrors(v.isTable() ? byName(v, Value::number) : Map.of("all", v.number())));
        search = table.apply(
                search,
                "sites",
                (s, v) -> s.withLimits(new DeviceLimits(
                        v.list(group -> Set.copyOf(StepTable.sites(group, reservoir.qubits()))), List.of(), 0)));
        search = table.apply(
                search,
                "max_rate",
                (s, v) -> s.withLimits(new DeviceLimits(s.limits().sites(), v.list(Value::number), 0)));
        search = table.apply(search, "terms", (s, v) -> {
            Require.between("terms", v.integer(), 1, 100_000);
            return s.withLimits(new DeviceLimits(s.limits().sites(), s.limits().maxRates(), v.integer()));
        });
        search = table.apply(
                search,
                "free",
                List.of(),
                (s, v) -> s.withFree(
                        v.list(setting -> setting.choice(FreeSetting.class)).toArray(FreeSetting[]::new)));
        search = table.apply(search, "weights", (s, v) -> s.withWeights(weights(v.table(), root.section("tasks"))));
        search = table.apply(search, "ensemble", search.ensemble(), (s, v) -> s.withEnsemble(v.integer()));
        search = table.apply(search, "starts", search.starts(), (s, v) -> s.withStarts(v.integer()));
        return table.apply(search, "steps", search.steps(), (s, v) -> s.withSteps(v.integer()));
    }

    private static <T> Map<String, T> byName(Value table, Function<Value, T> read) {
        return table.table().entries().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().use(read)));
    }

    private static Bounds bounds(Value value) {
        List<Double> ends = value.list(Value::number);
        Require.that(ends.size() == 2, "the bounds of " + value.name(), "two numbers, such as [-2, 2]", ends);
        return new Bounds(ends.getFirst(), ends.getLast());
    }

    private static CouplingSpace space(Section table, int qubits, MatrixFiles inputs) {
        Value name = table.get("space", table.has("operators") ? "operators" : "one-body");
        SpaceName kind = name.choice(SpaceName.class);
        if (kind != SpaceName.OPERATORS) {
            table.forbid("belongs to space = \"operators\"", "operators");
        }
        CouplingSpace space = switch (kind) {
            case NONE -> CouplingSpace.NONE;
            case LOCAL_RATES -> CouplingSpace.LOCAL_RATES;
            case INPUT_RATES -> CouplingSpace.INPUT_RATES;
            case LOWERING -> CouplingSpace.LOWERING;
            case ONE_BODY -> CouplingSpace.ONE_BODY;
            case OPERATORS ->
                table.find("operators")
                        .orElseThrow(
                                () -> name.mistake(
                                        "this space needs a list in the file's [search], such as operators = [\"Sm0\", \"Sm1*Sm2\"]"))
                        .use(v -> CouplingSpace.of(
                                v.list(item -> inputs.operator(item, qubits).constant())));
        };
        if (space instanceof CouplingSpace.Mixtures mixtures) {
            return table.apply(mixtures, "rank", (m, v) -> m.withRank(v.integer()));
        }
        table.forbid("has no effect in a space of rates; choose lowering or one-body", "rank");
        return space;
    }

    private static Map<String, Double> weights(Section table, Section tasks) {
        Map<String, Double> weights = new HashMap<>();
        table.entries()
                .forEach((task, value) -> value.use(v -> {
                    Require.that(
                            weights.put(TaskTables.name(task, tasks), v.number()) == null,
                            task,
                            "weighted once",
                            "weighted twice");
                    return v;
                }));
        return weights;
    }
}
