package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Require;

/// A pair of coupled sites, with i < j.
public record Bond(int i, int j) implements Serializable {
    public Bond {
        Require.that(i >= 0 && i < j, "a bond", "two different sites, counted from 0", "[" + i + ", " + j + "]");
    }

    public static Bond of(int a, int b) {
        return new Bond(Math.min(a, b), Math.max(a, b));
    }

    /// All pairs, in coupling order: (0,1), (0,2), …, (1,2), …
    public static List<Bond> complete(int qubits) {
        return IntStream.range(0, qubits)
                .boxed()
                .flatMap(i -> IntStream.range(i + 1, qubits).mapToObj(j -> new Bond(i, j)))
                .toList();
    }
}
