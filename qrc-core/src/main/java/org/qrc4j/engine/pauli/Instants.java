package org.qrc4j.engine.pauli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Operation;

/// The channels of a step, compiled. A pass cannot work in place, so each moves the state to another vector.
final class Instants {
    /// By operation, as [Fusion] places them.
    private final List<List<KrausMap>> maps;

    private long spare;
    private long products;
    private long multiplyAdds;

    /// @param transposed whether to compile the maps on observables, in reverse
    Instants(List<Operation> step, VectorMemory space, boolean transposed) {
        Map<List<Operator>, KrausMap> compiled = new HashMap<>();
        maps = Fusion.of(step, space.layout).stream()
                .map(run -> (transposed ? run.reversed() : run)
                        .stream()
                                .map(operators -> compiled.computeIfAbsent(
                                        operators,
                                        _ -> new KrausMap(
                                                operators, space, map -> transposed ? map.transposed() : map)))
                                .toList())
                .toList();
        spare = compiled.isEmpty() ? 0 : space.newVector();
    }

    /// Applies one operation, and returns the vector that now holds the state. `vector` is given up for it.
    long apply(int operation, long vector, Variables variables) {
        long state = vector;
        for (KrausMap map : maps.get(operation)) {
            long result = spare;
            map.apply(state, result, variables);
            // Rounding is not to move the trace. Going back, that component is of no use.
            Kernel.set(result, Kernel.get(state));
            spare = state;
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
