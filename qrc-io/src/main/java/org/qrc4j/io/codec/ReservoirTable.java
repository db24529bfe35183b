package org.qrc4j.io.codec;

import java.util.List;
import java.util.Map;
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
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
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
            "copies");

    private static final List<String> PRESETS = List.of("xx", "zz", "xy", "ring");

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
        return table.apply(
                reservoir, "observables", (r, v) -> r.withObservables(v.list(item -> observable(item, r.qubits()))));
    }

    /// The reservoir that has only this model, apart from its jumps.
    static Map<String, Object> write(Model model) {
        return Operation.table(
                "qubits",
                model.qubits(),
                "hamiltonian",
                model.hamiltonian().toString(),
                "step",
                StepTable.write(model.step()),
                "observables",
                model.observables().stream().map(Pauli::toString).toList());
    }

    private static Hamiltonian hamiltonian(Section table, Value value, Reservoir reservoir, MatrixFiles inputs) {
        if (value.text().matches("[a-zA-Z _-]+")) {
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
                (h, v) -> new Hamiltonian.Expression(
                        h.fixed(),
                        v.list(drive -> inputs.hermitian(drive, qubits).constant())));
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

    private static Pauli observable(Value value, int qubits) {
        Pauli string = Observables.parse(value.text());
        Model.requireSites("an observable", string.qubits(), qubits);
        value.resolve(string.toString());
        return string;
    }
}
