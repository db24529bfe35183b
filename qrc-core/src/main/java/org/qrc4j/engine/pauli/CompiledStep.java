package org.qrc4j.engine.pauli;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;
import org.qrc4j.step.Read;

/// A model's step on the kernel. [BackwardSweep] is its transpose.
final class CompiledStep implements Backend.Compiled {
    /// Few enough that no component falls from negligible to subnormal in between, as a rule.
    private static final int STEPS_PER_CLEANING = 64;

    final Model model;
    final VectorMemory space;
    final Observed observed;
    private final Instants instants;
    private final int features;

    private final Accuracy accuracy;
    /// Null if nothing evolves.
    private final @Nullable Evolution evolution;

    private @Nullable Propagator propagator;
    private @Nullable Tape tape;

    /// One that evolves by the series.
    CompiledStep(Model model, Accuracy accuracy, int threads) {
        this(model, accuracy, threads, CompiledStep::propagator);
    }

    CompiledStep(Model model, Accuracy accuracy, int threads, Function<CompiledStep, Evolution> method) {
        Model.requireMixed(model.qubits(), "this");
        Model.requirePhase(model.phase());
        this.model = model;
        this.accuracy = accuracy;
        features = model.features();
        space = new VectorMemory(model.qubits(), threads);
        try {
            observed = new Observed(model.observables(), space.layout);
            instants = new Instants(model.step(), space, false);
            evolution = model.times().isEmpty() ? null : method.apply(this);
        } catch (RuntimeException | Error e) {
            space.close();
            throw e;
        }
    }

    private Evolution evolution() {
        return Objects.requireNonNull(evolution, "the step has no evolve");
    }

    /// The series, which is compiled when it is first needed.
    Propagator propagator() {
        if (propagator == null) {
            propagator = new Propagator(model, accuracy, observed, space);
        }
        return propagator;
    }

    /// Records all that the way back needs, from now on.
    void recordOn(Tape value) {
        tape = value;
        if (evolution != null) {
            propagator().recordOn(value);
        }
    }

    @Override
    public PauliState newState() {
        return new PauliState();
    }

    /// The products of a matrix with a vector, so far.
    long products() {
        return instants.products() + (propagator == null ? 0 : propagator.products());
    }

    @Override
    public long multiplyAdds() {
        return instants.multiplyAdds()
                + (propagator == null
                        ? 0
                        : propagator.products() * propagator.generator().multiplyAdds());
    }

    @Override
    public void close() {
        space.close();
    }

    /// One state.
    final class PauliState implements Backend.Evolving {
        long vector = space.newVector();
        private long steps;

        @Override
        public void set(State state) {
            space.set(vector, state::expectation);
            steps = 0;
        }

        @Override
        public State state() {
            return State.of(model.qubits(), index -> space.get(vector, index));
        }

        @Override
        public double[] step(Variables variables) {
            Meter.tick();
            if (++steps % STEPS_PER_CLEANING == 0) {
                space.dropNegligible(vector);
            }
            double[] row = new double[features];
            int filled = 0;
            for (int k = 0; k < model.step().size(); k++) {
                Operation operation = model.step().get(k);
                switch (operation) {
                    case Evolve(Formula time, int readings) ->
                        evolution().advance(vector, variables, time.at(variables), readings, row, filled);
                    case Read _ -> observed.read(vector, row, filled);
                    case Channel _ -> {
                        if (tape != null && Fusion.endsRun(model.step(), k)) {
                            tape.recordState(vector);
                        }
                        vector = instants.apply(k, vector, variables);
                    }
                }
                filled += operation.readings() * observed.count();
            }
            return row;
        }

        @Override
        public double[] integrate(Variables variables) {
            Meter.tick();
            double[] integrals = new double[observed.count()];
            for (int k = 0; k < model.step().size(); k++) {
                if (model.step().get(k) instanceof Evolve evolve) {
                    double time = evolve.time().at(variables);
                    propagator()
                            .advance(
                                    vector,
                                    variables,
                                    time,
                                    1,
                                    (plan, _, order) -> Vectors.addTo(
                                            integrals, time, propagator().weigh(plan.series.integrals(), order)),
                                    true);
                } else {
                    vector = instants.apply(k, vector, variables);
                }
            }
            return integrals;
        }
    }
}
