package org.qrc4j.io.codec;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.model.Bond;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Graph;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.Scope;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Operation;

/// Reads and writes `[reservoir]`.
final class ReservoirTable {
    static final List<String> KEYS = List.of(
            "qubits",
            "dt",
            "hamiltonian",
            "h",
            "couplings",
            "scale",
            "graph",
            "drives",
            "encoding",
            "initial_state",
            "virtual_nodes",
            "observables",
            "step",
            "copies",
            "background",
            "input_range");

    private static final List<String> PRESETS = List.of("xx", "zz", "xy", "ring");

    private static final Pattern PROBABILITIES = Pattern.compile("(?is)probabilities\\s*(?:\\((.*)\\))?");

    private ReservoirTable() {}

    static Reservoir read(Section table, MatrixFiles inputs) {
        Reservoir reservoir = Reservoir.STANDARD;
        reservoir = table.apply(reservoir, "qubits", reservoir.qubits(), (r, v) -> r.withQubits(v.integer()));
        reservoir = table.apply(reservoir, "copies", (r, v) -> r.withCopies(v.integer()));
        if (table.has("step")) {
            table.forbid(
                    "is a shorthand for a step, so it cannot go with one; write it into the step",
                    "dt",
                    "encoding",
                    "virtual_nodes");
            reservoir = table.apply(reservoir, "step", (r, v) -> r.withStep(StepTable.read(v, r.qubits(), inputs)));
        } else {
            reservoir = table.apply(reservoir, "dt", reservoir.dt(), (r, v) -> r.withDt(v.number()));
            reservoir = table.apply(reservoir, "encoding", "drive", (r, v) -> r.withEncoding(v.choice(Encoding.class)));
        }
        reservoir = table.apply(
                reservoir,
                "hamiltonian",
                reservoir.evolves() ? "xx" : "0",
                (r, v) -> r.withHamiltonian(hamiltonian(table, v, r, inputs)));
        if (!reservoir.evolves()) {
            boolean zero = reservoir.hamiltonian() instanceof Hamiltonian.Expression h
                    && h.fixed().equals(Operator.ZERO);
            table.forbid(
                    "has no effect, since the step has no evolve; add one, such as {evolve = 0.5}",
                    zero ? "drives" : "hamiltonian");
        }
        reservoir = table.apply(
                reservoir, "initial_state", "ground", (r, v) -> r.withInitialState(start(v, r.qubits(), inputs)));
        reservoir = table.apply(reservoir, "virtual_nodes", (r, v) -> r.withVirtualNodes(v.integer()));
        reservoir = table.apply(reservoir, "input_range", (r, v) -> r.withInputRange(range(v)));
        if (!reservoir.evolves()) {
            table.forbid("has no effect, since the step has no evolve; use a channel", "background");
        }
        reservoir = table.apply(
                reservoir, "background", (r, v) -> r.withBackground(DesignTable.jumps(v, r.qubits(), inputs)));
        return table.apply(
                reservoir,
                "observables",
                (r, v) -> r.withObservables(v.list(item -> observables(item, r.qubits(), inputs)).stream()
                        .flatMap(List::stream)
                        .toList()));
    }

    /// The reservoir that has only this model, apart from its jumps.
    static Map<String, Object> write(Model model) {
        Map<String, Object> table = Operation.table(
                "qubits",
                model.qubits(),
                "hamiltonian",
                model.hamiltonian().toString(),
                "step",
                StepTable.write(model.step()),
                "observables",
                model.observables().stream()
                        .map(observable -> observable instanceof Pauli
                                ? observable.toString()
                                : observable.operator().toString())
                        .toList());
        if (!model.background().isEmpty()) {
            table.put(
                    "background",
                    model.background().stream()
                            .map(jump -> jump.rate().equals(Rate.of(1))
                                    ? jump.operator().toString()
                                    : "sqrt(" + jump.rate().formula() + ")*(" + jump.operator() + ")")
                            .toList());
        }
        return table;
    }

    private static InputRange range(Value value) {
        List<Double> ends = value.list(Value::number);
        Require.that(ends.size() == 2, "input_range", "two numbers, such as [-1, 1]", ends);
        return new InputRange(ends.getFirst(), ends.getLast());
    }

    private static Hamiltonian hamiltonian(Section table, Value value, Reservoir reservoir, MatrixFiles inputs) {
        if (value.text().matches("[a-zA-Z _-]+") && !value.scope().isNeededBy(value.text())) {
            if (!PRESETS.contains(value.word())) {
                throw Names.unknown("hamiltonian", value.text(), PRESETS);
            }
            return preset(table, value, reservoir.qubits());
        }
        table.forbid(
                "belongs to a preset Hamiltonian; write it into the expression", "h", "couplings", "scale", "graph");
        int qubits = reservoir.qubits();
        var undriven = new Hamiltonian.Expression(inputs.hermitian(value, qubits), List.of());
        if (reservoir.encoding() == Encoding.RESET) {
            table.forbid("has no effect under the reset encoding; remove one of the two", "drives");
            return undriven;
        }
        return table.apply(
                undriven,
                "drives",
                (h, v) -> new Hamiltonian.Expression(h.fixed(), inputs.operators(v, qubits, inputs::hermitian)));
    }

    private static Hamiltonian preset(Section table, Value name, int qubits) {
        table.forbid(
                "cannot go with a preset Hamiltonian, which brings its own; give the hamiltonian as an expression",
                "drives");
        boolean ring = name.is("ring");
        Graph graph = table.get("graph", ring ? "ring" : "complete").use(v -> graph(v, qubits));
        Couplings couplings = table.get("couplings", "random").use(v -> {
            Couplings unscaled =
                    v.is("random") ? Couplings.random(graph, 1) : Couplings.given(graph, v.list(Value::number));
            unscaled.draw(qubits, Rng.of(0));
            return unscaled;
        });
        couplings = table.apply(
                couplings,
                "scale",
                1.0,
                (c, v) -> v.is("normalised") || v.is("normalized") ? c.normalised() : c.times(v.number()));
        var interaction = ring ? Hamiltonian.Interaction.XX : name.choice(Hamiltonian.Interaction.class);
        double h = Hamiltonian.STANDARD.h();
        return table.apply(
                new Hamiltonian.Preset(interaction, h, couplings), "h", h, (preset, v) -> preset.withField(v.number()));
    }

    private static Graph graph(Value value, int qubits) {
        if (!value.isList()) {
            return value.choice(Graph.Shape.class);
        }
        Graph graph = Graph.of(value.list(item -> {
            List<Integer> sites = item.list(Value::integer);
            Require.that(sites.size() == 2, "a bond", "two sites, such as [0, 1]", sites);
            return Bond.of(sites.get(0), sites.get(1));
        }));
        graph.bonds(qubits);
        return graph;
    }

    private static InitialState start(Value value, int qubits, MatrixFiles inputs) {
        InitialState start = NpyReader.isNamed(value.text())
                ? InitialState.of(inputs.state(value.text()))
                : InitialState.named(value.word());
        if (!(start instanceof InitialState.Standard)) {
            start.state(qubits, 0);
        }
        return start;
    }

    private static List<Observable> observables(Value value, int qubits, MatrixFiles inputs) {
        Matcher outcomes = PROBABILITIES.matcher(value.text());
        if (outcomes.matches()) {
            List<Integer> sites = outcomes.group(1) == null
                    ? IntStream.range(0, qubits).boxed().toList()
                    : StepTable.sites(value.with(outcomes.group(1)), qubits);
            return Observable.probabilities(sites);
        }
        List<Observable> all = inputs.each(value, qubits, inputs::hermitian).entrySet().stream()
                .map(entry -> Observable.of(
                        entry.getKey().replaceAll("\\s+", " "), entry.getValue().constant()))
                .toList();
        return value.resolve(all, all.size() == 1 ? all.getFirst().toString() : value.text());
    }

    /// Whether any observables are the probabilities of outcomes.
    static boolean hasProbabilities(Section table) {
        return table.find("observables").stream()
                .flatMap(Value::texts)
                .flatMap(Scope::names)
                .anyMatch("probabilities"::equalsIgnoreCase);
    }
}
