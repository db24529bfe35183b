package org.qrc4j.model;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.random.Rng;

/// The strengths J_ij of a preset Hamiltonian, in units of 1/time.
public sealed interface Couplings extends Serializable {
    /// The paper's: uniform on (−1, 1) for every pair.
    Couplings STANDARD = random(Graph.Shape.COMPLETE, 1);

    Map<Bond, Double> draw(int qubits, Rng g);

    /// Uniform on (−scale, scale). One value is drawn per pair of qubits even where the graph has fewer bonds, so that
    /// the inputs drawn next are the same on every graph.
    static Couplings random(Graph graph, double scale) {
        return new UniformCouplings(graph).times(scale);
    }

    /// One value per bond of the graph; nothing is drawn.
    static Couplings given(Graph graph, List<Double> values) {
        values.forEach(value -> Require.finite("a coupling", value));
        return new GivenCouplings(graph, List.copyOf(values));
    }

    /// Drawn now, for `size` qubits. A smaller reservoir takes the couplings among its own qubits.
    @Internal
    static Couplings drawn(Rng g, int size) {
        return new NestedCouplings(size, List.copyOf(STANDARD.draw(size, g).values()));
    }

    /// Every coupling multiplied by `factor`.
    default Couplings times(double factor) {
        return new ScaledCouplings(this, Require.finite("scale", factor), false);
    }

    /// Times √(4/(N−1)), which keeps the interaction per qubit at its five-qubit size.
    default Couplings normalised() {
        return new ScaledCouplings(this, 1, true);
    }

    @Internal
    record UniformCouplings(Graph graph) implements Couplings {
        @Override
        public Map<Bond, Double> draw(int qubits, Rng g) {
            List<Double> values =
                    Bond.complete(qubits).stream().map(_ -> g.uniform(-1, 1)).toList();
            return given(graph, values.subList(0, graph.bonds(qubits).size())).draw(qubits, g);
        }
    }

    @Internal
    record GivenCouplings(Graph graph, List<Double> values) implements Couplings {
        @Override
        public Map<Bond, Double> draw(int qubits, Rng g) {
            List<Bond> bonds = graph.bonds(qubits);
            Require.that(
                    values.size() == bonds.size(),
                    "the number of couplings",
                    bonds.size() + ", one per bond",
                    values.size());
            Map<Bond, Double> couplings = new LinkedHashMap<>();
            IntStream.range(0, bonds.size()).forEach(k -> couplings.put(bonds.get(k), values.get(k)));
            return couplings;
        }
    }

    @Internal
    record NestedCouplings(int size, List<Double> values) implements Couplings {
        @Override
        public Map<Bond, Double> draw(int qubits, Rng g) {
            Require.between("qubits", qubits, 1, size);
            Map<Bond, Double> couplings = given(Graph.Shape.COMPLETE, values).draw(size, g);
            couplings.keySet().removeIf(bond -> bond.j() >= qubits);
            return couplings;
        }
    }

    @Internal
    record ScaledCouplings(Couplings unscaled, double factor, boolean bySize) implements Couplings {
        @Override
        public Map<Bond, Double> draw(int qubits, Rng g) {
            double scale = bySize ? factor * Math.sqrt(4.0 / Math.max(1, qubits - 1)) : factor;
            Map<Bond, Double> scaled = new LinkedHashMap<>(unscaled.draw(qubits, g));
            scaled.replaceAll((_, value) -> scale * value);
            return scaled;
        }
    }
}
