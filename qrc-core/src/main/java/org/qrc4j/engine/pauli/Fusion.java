package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.operator.Operator;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Operation;

/// Joins the maps of channels that follow each other into few, since each takes a pass over the whole state.
final class Fusion {
    /// A joined map has the products of their Kraus operators, and a part for each pair of an operator's weights.
    private static final int MOST_OPERATORS = 16;

    private static final int MOST_WEIGHTS = 8;

    /// Denser maps would cost more in arithmetic than they save in passes.
    private static final int MOST_STRINGS = 16;

    private Fusion() {}

    /// For each operation, the maps to apply in its place, each as its Kraus operators. Those of a run of channels
    /// stand with its last.
    static List<List<List<Operator>>> of(List<Operation> step, Layout layout) {
        List<List<List<Operator>>> all = new ArrayList<>();
        List<List<Operator>> run = new ArrayList<>();
        for (int k = 0; k < step.size(); k++) {
            if (step.get(k) instanceof Channel channel) {
                channel.kraus().forEach(map -> append(run, map, layout));
            }
            boolean goesOn =
                    k + 1 < step.size() && step.get(k + 1) instanceof Channel && step.get(k) instanceof Channel;
            all.add(goesOn ? List.of() : List.copyOf(run));
            if (!goesOn) {
                run.clear();
            }
        }
        return all;
    }

    private static void append(List<List<Operator>> run, List<Operator> map, Layout layout) {
        List<Operator> earlier = run.isEmpty() ? List.of() : run.getLast();
        List<Operator> both = Stream.concat(earlier.stream(), map.stream()).toList();
        // A pass over a large state waits for memory, which leaves time for a larger table.
        int sites = layout.isLarge() && both.stream().allMatch(Operator::isConstant) ? 4 : 3;
        if (!earlier.isEmpty()
                && Integer.bitCount(KrausMap.support(both)) <= sites
                && earlier.size() * map.size() <= MOST_OPERATORS
                && weights(earlier) * weights(map) <= MOST_WEIGHTS) {
            List<Operator> joined = map.stream()
                    .flatMap(second -> earlier.stream().map(second::times))
                    .toList();
            if (joined.stream()
                    .allMatch(k -> k.terms().values().stream()
                                    .mapToInt(a -> a.terms().size())
                                    .sum()
                            <= (layout.isLarge() ? 4 : 1) * MOST_STRINGS)) {
                run.set(run.size() - 1, joined);
                return;
            }
        }
        run.add(map);
    }

    private static long weights(List<Operator> map) {
        return map.stream().flatMap(k -> k.terms().keySet().stream()).distinct().count();
    }
}
