package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Operation;

/// The way back through the channels of a step. Where their angles or probabilities are differentiated by, it takes
/// the maps one by one.
final class ChannelSweep {
    /// One map, with its transpose and its derivatives.
    private record Link(KrausMap forward, KrausMap backward, List<Formula> unknowns) {}

    private final VectorMemory space;
    private final Sensitivity sensitivity;
    private final Instants fused;
    /// By the last operation of a run of channels, if that has any unknown.
    private final Map<Integer, List<Link>> runs = new HashMap<>();
    /// The state before each map of a run.
    private final List<Long> states = new ArrayList<>();
    private final long spare;

    ChannelSweep(CompiledStep step, Sensitivity sensitivity) {
        space = step.space;
        this.sensitivity = sensitivity;
        fused = new Instants(step.model.step(), space, true);
        spare = space.newVector();
        List<Operation> operations = sensitivity.model.step();
        List<List<Operator>> run = new ArrayList<>();
        for (int k = 0; k < operations.size(); k++) {
            if (operations.get(k) instanceof Channel channel) {
                run.addAll(channel.kraus());
            }
            if (Fusion.endsRun(operations, k)) {
                if (run.stream().anyMatch(map -> !unknowns(map).isEmpty())) {
                    runs.put(
                            k,
                            run.stream()
                                    .map(map -> new Link(
                                            new KrausMap(map, space, part -> part),
                                            new KrausMap(map, space, Superoperator::transposed),
                                            unknowns(map)))
                                    .toList());
                }
                run.clear();
            }
        }
    }

    private List<Formula> unknowns(List<Operator> map) {
        return map.stream()
                .flatMap(k -> k.terms().keySet().stream())
                .flatMap(sensitivity::unknowns)
                .distinct()
                .toList();
    }

    /// Takes `lambda` back through the run that ends with this operation, and returns the vector that now holds it.
    ///
    /// @param before the state that the run began with
    long apply(int operation, long lambda, long before, Variables variables, double[] outputs) {
        List<Link> run = runs.get(operation);
        if (run == null) {
            return fused.apply(operation, lambda, variables);
        }
        while (states.size() < run.size()) {
            states.add(space.newVector());
        }
        space.copy(states.getFirst(), before);
        for (int m = 1; m < run.size(); m++) {
            run.get(m - 1).forward.apply(states.get(m - 1), states.get(m), variables);
        }
        for (int m = run.size() - 1; m >= 0; m--) {
            Link link = run.get(m);
            for (Formula unknown : link.unknowns) {
                link.forward.applySlope(states.get(m), spare, unknown, variables);
                outputs[sensitivity.output(unknown)] += space.dot(lambda, spare);
            }
            space.copy(lambda, link.backward.apply(lambda, spare, variables));
        }
        return lambda;
    }
}
