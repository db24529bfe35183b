package org.qrc4j.engine.pauli;

import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Variables;

/// A compiled step at fixed variables, on vectors of the caller's own.
final class FixedMaps implements Backend.LinearMaps {
    private final CompiledStep step;
    private final CompiledStep.PauliState state;
    private final Variables variables;
    private final long target;

    FixedMaps(Model model, Variables variables, int threads) {
        this.variables = variables;
        step = new CompiledStep(model, Accuracy.ROUNDING, threads);
        state = step.newState();
        target = step.space.newVector();
    }

    @Override
    public double[] generator(double[] v) {
        step.space.set(state.vector, i -> v[i]);
        Generator generator = step.propagator().generator();
        generator.set(generator.weights(variables), 1, 0);
        generator.apply(state.vector, target, 0);
        return step.space.toArray(target);
    }

    @Override
    public double[] step(double[] v) {
        step.space.set(state.vector, i -> v[i]);
        state.step(variables);
        return step.space.toArray(state.vector);
    }

    @Override
    public long products() {
        return step.products();
    }

    @Override
    public void close() {
        step.close();
    }
}
