package org.qrc4j.engine.pauli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Operation;

/// The channels of a step, compiled. Some cannot work in place, and move the state to another vector.
final class Instants {
    /// By operation, as [Fusion] places them.
    private final List<List<InstantMap>> maps;

    private long spare;
    private long products;
    private long multiplyAdds;

    /// @param transposed whether to compile the maps on observables, in reverse
    Instants(List<Operation> step, VectorMemory space, boolean transposed) {
        Map<Fused, InstantMap> compiled = new HashMap<>();
        maps = Fusion.of(step, space.layout).stream()
                .map(run -> (transposed ? run.reversed() : run)
                        .stream()
                                .map(fused -> compiled.computeIfAbsent(fused, _ -> fused.compile(space, transposed)))
                                .toList())
                .toList();
        spare = compiled.isEmpty() ? 0 : space.newVector();
    }

    /// Applies one operation, and returns the vector that now holds the state. `vector` is given up for it.
    long apply(int operation, long vector, Variables variables) {
        long state = vector;
        for (InstantMap map : maps.get(operation)) {
            double trace = Kernel.get(state);
            long result = map.apply(state, spare, variables);
            // Rounding is not to move the trace. Going back, that component is of no use.
            Kernel.set(result, trace);
            spare = result == state ? spare : state;
            state = result;
            products++;
            multiplyAdds += map.multiplyAdds();
        }
        return state;
    }

    long products() {
        return products;
    }

    long multiplyAdds() {
        return multiplyAdds;
    }
}
