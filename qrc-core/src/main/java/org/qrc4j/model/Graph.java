package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// Which pairs of qubits are coupled.
public sealed interface Graph extends Serializable {
    /// The bonds, in the order in which they take their couplings.
    List<Bond> bonds(int qubits);

    static Graph of(List<Bond> bonds) {
        List<Bond> copy = List.copyOf(bonds);
        Require.that(Set.copyOf(copy).size() == copy.size(), "graph", "free of repeated bonds", "not");
        return new ListedBonds(copy);
    }

    @Internal
    record ListedBonds(List<Bond> bonds) implements Graph {
        @Override
        public List<Bond> bonds(int qubits) {
            bonds.forEach(bond -> Model.requireSites("a bond", bond.j() + 1, qubits));
            return bonds;
        }
    }

    /// The graphs that have a name.
    enum Shape implements Graph {
        /// Every pair.
        COMPLETE,
        /// A chain whose ends are joined.
        RING,
        /// Each qubit with the next.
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
