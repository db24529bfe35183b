package org.qrc4j.io.codec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.Require;
import org.qrc4j.design.CouplingSpace;
import org.qrc4j.design.FreeSetting;
import org.qrc4j.design.Search;
import org.qrc4j.task.Tasks;

/// Reads `[search]`.
final class SearchTable {
    static final List<String> KEYS =
            List.of("space", "operators", "rank", "strength", "free", "weights", "ensemble", "starts", "steps");

    private enum SpaceName {
        LOCAL_RATES,
        INPUT_RATES,
        LOWERING,
        ONE_BODY,
        OPERATORS
    }

    private SearchTable() {}

    static Search read(Section table, int qubits, MatrixFiles inputs) {
        Search search = Search.STANDARD.withSpace(space(table, qubits, inputs));
        search = table.apply(search, "strength", search.strength(), (s, v) -> s.withStrength(v.number()));
        search = table.apply(
                search,
                "free",
                List.of(),
                (s, v) -> s.withFree(
                        v.list(setting -> setting.choice(FreeSetting.class)).toArray(FreeSetting[]::new)));
        search = table.apply(search, "weights", (s, v) -> s.withWeights(weights(v.table())));
        search = table.apply(search, "ensemble", search.ensemble(), (s, v) -> s.withEnsemble(v.integer()));
        search = table.apply(search, "starts", search.starts(), (s, v) -> s.withStarts(v.integer()));
        return table.apply(search, "steps", search.steps(), (s, v) -> s.withSteps(v.integer()));
    }

    private static CouplingSpace space(Section table, int qubits, MatrixFiles inputs) {
        Value name = table.get("space", table.has("operators") ? "operators" : "one-body");
        SpaceName kind = name.choice(SpaceName.class);
        if (kind != SpaceName.OPERATORS) {
            table.forbid("belongs to space = \"operators\"", "operators");
        }
        CouplingSpace space = switch (kind) {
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

    private static Map<String, Double> weights(Section table) {
        Map<String, Double> weights = new HashMap<>();
        table.entries()
                .forEach((task, value) -> value.use(v -> {
                    Require.that(
                            weights.put(Tasks.named(task).name(), v.number()) == null,
                            task,
                            "weighted once",
                            "weighted twice");
                    return v;
                }));
        return weights;
    }
}
