package org.qrc4j.io.codec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.operator.Formula;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Gate;
import org.qrc4j.step.Kraus;
import org.qrc4j.step.Measure;
import org.qrc4j.step.Noise;
import org.qrc4j.step.Operation;
import org.qrc4j.step.RandomUnitary;
import org.qrc4j.step.Read;
import org.qrc4j.step.Reset;
import org.qrc4j.step.StandardGate;

/// Reads and writes `step`, a list with a table for each operation.
final class StepTable {
    /// How a file spells one kind of operation.
    ///
    /// @param keys those that may stand beside the one that names it
    private record Spelling(String name, List<String> keys, Function<StepTable, Operation> read) {}

    private static final List<Spelling> SPELLINGS = List.of(
            new Spelling(
                    "evolve",
                    List.of("readings"),
                    t -> new Evolve(
                            t.needed("evolve").formula(),
                            t.table.get("readings", 0).integer())),
            new Spelling("read", List.of(), StepTable::reading),
            new Spelling(
                    "reset",
                    List.of("population"),
                    t -> new Reset(
                            t.sites("reset"), t.table.get("population", 0.0).formula())),
            new Spelling("measure", List.of(), t -> new Measure(t.sites("measure"))),
            new Spelling(
                    "gate",
                    List.of("on", "angle"),
                    t -> new Gate(StandardGate.named(t.needed("gate").word()), t.sites("on"), t.angles())),
            new Spelling("unitary", List.of("on"), StepTable::unitary),
            new Spelling(
                    "kraus",
                    List.of("on"),
                    t -> new Kraus(t.sites("on"), t.needed("kraus").list(t.files::matrix))),
            new Spelling(
                    "channel",
                    List.of("on", "p"),
                    t -> new Noise(
                            Noise.NoiseKind.named(t.needed("channel").word()),
                            t.sites("on"),
                            t.needed("p").formula())));

    private final Section table;
    private final int qubits;
    private final MatrixFiles files;

    private StepTable(Section table, int qubits, MatrixFiles files) {
        this.table = table;
        this.qubits = qubits;
        this.files = files;
    }

    static List<Operation> read(Value step, int qubits, MatrixFiles files) {
        List<Value> items = step.list();
        if (items.isEmpty() || !items.stream().allMatch(Value::isTable)) {
            throw step.mistake(
                    "step must be a list of operations, such as [{gate = \"rx\", on = [0], angle = \"pi*s\"}, {evolve = 0.5}]");
        }
        return IntStream.range(0, items.size())
                .mapToObj(k -> new StepTable(items.get(k).table(), qubits, files).operation(k + 1))
                .toList();
    }

    private Operation operation(int number) {
        table.allow(SPELLINGS.stream()
                .flatMap(s -> Stream.concat(Stream.of(s.name), s.keys.stream()))
                .distinct()
                .toList());
        List<Spelling> named = SPELLINGS.stream().filter(s -> table.has(s.name)).toList();
        if (named.size() != 1) {
            String cause = "operation " + number + " of the step must have exactly one of the keys "
                    + SPELLINGS.stream().map(Spelling::name).collect(Collectors.joining(", "));
            throw table.entries().values().stream()
                    .findFirst()
                    .map(value -> value.mistake(cause))
                    .orElseGet(() -> table.mistake(cause));
        }
        Spelling spelling = named.getFirst();
        table.forbid(
                "has no effect on " + spelling.name + "; remove it",
                table.entries().keySet().stream()
                        .filter(key -> !key.equals(spelling.name) && !spelling.keys.contains(key))
                        .toArray(String[]::new));
        try {
            return spelling.read.apply(this);
        } catch (InputException e) {
            throw e.isPlaced()
                    ? e
                    : needed(spelling.name)
                            .mistake("operation " + number + " (" + spelling.name + ") of the step: " + e.getMessage());
        }
    }

    private Value needed(String key) {
        return table.find(key).orElseThrow(() -> new InputException("it also needs the key " + key));
    }

    private List<Integer> sites(String key) {
        return sites(needed(key), qubits);
    }

    /// A list of sites, or `all`.
    static List<Integer> sites(Value value, int qubits) {
        if (value.is("all")) {
            return IntStream.range(0, qubits).boxed().toList();
        }
        List<Integer> sites = value.list(Value::integer);
        sites.forEach(site -> Require.between("with qubits = " + qubits + ", a site", site, 0, qubits - 1L));
        return sites;
    }

    private List<Formula> angles() {
        return table.find("angle").map(angles -> angles.list(Value::formula)).orElse(List.of());
    }

    private Operation unitary() {
        Value matrix = needed("unitary");
        return matrix.is("haar")
                ? new RandomUnitary(sites("on"), matrix.scope().drawKey("haar", 0, List.of()))
                : new Kraus(sites("on"), List.of(files.matrix(matrix)));
    }

    private Operation reading() {
        Require.that(needed("read").isTrue(), "read", "true", "not");
        return new Read();
    }

    static List<Object> write(List<Operation> step) {
        return step.stream().map(operation -> plain(operation.settings())).toList();
    }

    /// As numbers, text, lists and maps.
    static Object plain(Object value) {
        return switch (value) {
            case Formula.Literal(double number) -> number;
            case Formula formula -> formula.toString();
            case ComplexMatrix matrix ->
                IntStream.range(0, matrix.rows())
                        .mapToObj(i -> IntStream.range(0, matrix.columns())
                                .mapToObj(j -> matrix.get(i, j).toString())
                                .toList())
                        .toList();
            case List<?> items -> items.stream().map(StepTable::plain).toList();
            case Map<?, ?> entries ->
                entries.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, entry -> plain(entry.getValue()), (a, _) -> a, LinkedHashMap::new));
            default -> value;
        };
    }
}
