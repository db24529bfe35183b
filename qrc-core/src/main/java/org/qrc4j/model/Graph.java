package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.Require;

/// Which pairs of qubits are coupled.
@FunctionalInterface
public interface Graph extends Serializable {
    /// The bonds, in the order in which they take their couplings.
    List<Bond> bonds(int qubits);

    static Graph of(List<Bond> bonds) {
        List<Bond> copy = List.copyOf(bonds);
        Require.that(Set.copyOf(copy).size() == copy.size(), "graph", "free of repeated bonds", "not");
        return qubits -> {
            copy.forEach(bond -> Model.requireSites("a bond", bond.j() + 1, qubits));
            return copy;
        };
    }

    /// The graphs that have a name.
    enum Shape implements Graph {
        COMPLETE,
        RING,
        CHAIN,
        /// Every qubit coupled to qubit 0.
        STAR;

        @Override
        public List<Bond> bonds(int qubits) {
            var chain = IntStream.range(1, qubits).mapToObj(j -> new Bond(j - 1, j));
            return switch (this) {
                case COMPLETE -> Bond.complete(qubits);
                case CHAIN -> chain.toList();
                case RING ->
                    Stream.concat(chain, qubits > 2 ? Stream.of(new Bond(0, qubits - 1)) : Stream.empty())
                            .toList();
                case STAR -> Bond.complete(qubits).subList(0, qubits - 1);
            };
        }
    }
}
