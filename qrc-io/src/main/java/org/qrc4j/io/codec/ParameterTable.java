package org.qrc4j.io.codec;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.qrc4j.io.disk.Numbers;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Scope;

/// Reads `[parameters]`, and hands them to the expressions of the other tables.
final class ParameterTable {
    static final String NAME = "parameters";

    private ParameterTable() {}

    /// Each parameter may use those above it.
    static void bind(Section root) {
        int qubits = root.section("reservoir")
                .get("qubits", Reservoir.STANDARD.qubits())
                .use(v -> Reservoir.STANDARD.withQubits(v.integer()).qubits());
        Scope scope = Scope.of(qubits);
        Set<String> designed = SearchTable.names(root);
        for (var entry : entries(root).entrySet()) {
            Scope own = scope.at(NAME + "." + entry.getKey());
            scope = entry.getValue()
                    .use(v -> designed.contains(entry.getKey())
                            ? own.withParameter(entry.getKey(), own.formula(v.text()))
                            : own.with(entry.getKey(), operator(v, own)));
        }
        Scope all = scope.at("");
        // Places leave out the table and the design, so that designs share their draws.
        root.entries()
                .forEach((key, table) -> (key.equals("designs")
                                ? table.table().entries().values()
                                : List.of(table))
                        .forEach(value -> value.bind(all)));
    }

    private static Operator operator(Value value, Scope scope) {
        String text = value.text();
        OptionalDouble number = Numbers.parse(text);
        if (number.isEmpty()) {
            return scope.operator(text);
        }
        return Operator.of(Formula.of(value.resolve(number.getAsDouble())), PauliSum.IDENTITY);
    }

    static Map<String, Value> entries(Section root) {
        return root.find(NAME).map(table -> table.table().entries()).orElse(Map.of());
    }

    /// The parameters that the `texts` name, themselves or through other parameters.
    static Set<String> usedBy(Stream<String> texts, Map<String, Value> parameters) {
        Set<String> names = texts.flatMap(Scope::names).collect(Collectors.toCollection(HashSet::new));
        for (var entry : List.copyOf(parameters.entrySet()).reversed()) {
            if (names.contains(entry.getKey())) {
                entry.getValue().texts().flatMap(Scope::names).forEach(names::add);
            }
        }
        return names;
    }

    /// Refuses a parameter that no expression of the file names.
    static void requireUsed(Section root) {
        Set<String> used = usedBy(
                root.entries().entrySet().stream()
                        .filter(table -> !table.getKey().equals(NAME))
                        .flatMap(table -> table.getValue().texts()),
                entries(root));
        entries(root).forEach((name, value) -> {
            if (!used.contains(name)) {
                throw value.mistake(
                        "nothing uses the parameter \"" + name + "\"; write it into an expression, or remove it");
            }
        });
    }
}
