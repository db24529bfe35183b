package org.qrc4j.model;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.random.Rng;

/// The strengths J_ij of a preset Hamiltonian.
@FunctionalInterface
public interface Couplings extends Serializable {
    /// The paper's: uniform on (−1, 1) for every pair.
    Couplings STANDARD = random(Graph.Shape.COMPLETE, 1);

    Map<Bond, Double> draw(int qubits, Rng g);

    /// Uniform on (−scale, scale). One value is drawn per pair of qubits even where the graph has
    /// fewer bonds, so that the inputs drawn next are the same on every graph.
    static Couplings random(Graph graph, double scale) {

        return (qubits, g) -> {
            List<Double> values =
                    Bond.complete(qubits).stream().map(_ -> g.uniform(-1, 1)).toList();
            List<Bond> bonds = graph.bonds(qubits);
            return given(graph, values.subList(0, bonds.size())).times(scale).draw(qubits, g);
        };
    }

    /// One value per bond of the graph; nothing is drawn.
    static Couplings given(Graph graph, List<Double> values) {
        List<Double> copy = List.copyOf(values);
        copy.forEach(value -> Require.finite("a coupling", value));
        return (qubits, _) -> {
            List<Bond> bonds = graph.bonds(qubits);
            Require.that(
                    copy.size() == bonds.size(),
                    "the number of couplings",
                    bonds.size() + ", one per bond",
                    copy.size());
            Map<Bond, Double> couplings = new LinkedHashMap<>();
            IntStream.range(0, bonds.size()).forEach(k -> couplings.put(bonds.get(k), copy.get(k)));
            return couplings;
        };
    }

    /// Drawn now, for `size` qubits. A smaller reservoir takes the couplings among its own qubits.
    static Couplings drawn(Rng g, int size) {
        Map<Bond, Double> all = STANDARD.draw(size, g);
        return (qubits, later) -> {
            Require.between("qubits", qubits, 1, size);
            return given(
                            Graph.Shape.COMPLETE,
                            Bond.complete(qubits).stream().map(all::get).toList())
                    .draw(qubits, later);
        };
    }

    default Couplings times(double factor) {
        Require.finite("scale", factor);
        return (qubits, g) -> {
            Map<Bond, Double> scaled = new LinkedHashMap<>(draw(qubits, g));
            scaled.replaceAll((_, value) -> factor * value);
            return scaled;
        };
    }

    /// Times √(4/(N−1)), which keeps the interaction per qubit at its five-qubit size.
    default Couplings normalised() {
        return (qubits, g) -> times(Math.sqrt(4.0 / Math.max(1, qubits - 1))).draw(qubits, g);
    }
}
