package org.qrc4j.machine;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.Backends;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;

/// Reservoirs that take the same inputs, as a measurement sees them. Their feature rows are joined in order, and that
/// joined row is what each has fed back.
///
/// @param copies one or more
/// @param measurement how the features of each are estimated
public record QuantumMachine(List<Copy> copies, Measurement measurement) implements Machine {
    /// One reservoir.
    ///
    /// @param model its qubits and step
    /// @param initialState its state before the first input
    /// @param seed picks its start, if that is random
    public record Copy(Model model, InitialState initialState, long seed) implements Serializable {
        /// Its state before the first input.
        public State start() {
            return initialState.state(model.qubits(), seed);
        }

        Copy with(Model other) {
            return new Copy(other, initialState, seed);
        }
    }

    public QuantumMachine {
        copies = List.copyOf(copies);
        Require.that(!copies.isEmpty(), "copies", "at least 1", 0);
        Model first = copies.getFirst().model;
        Require.that(
                copies.stream()
                        .allMatch(copy ->
                                copy.model.qubits() == first.qubits() && copy.model.channels() == first.channels()),
                "all copies",
                "alike in their qubits and inputs",
                "not");
    }

    @Internal
    public static QuantumMachine of(Model model, InitialState start, long seed, Measurement measurement) {
        return new QuantumMachine(List.of(new Copy(model, start, seed)), measurement).requireFedBack();
    }

    @Internal
    public static QuantumMachine of(Reservoir reservoir, Design design, long seed, Measurement measurement) {
        return new QuantumMachine(
                reservoir.under(design).copySeeds(seed).stream()
                        .map(own -> new Copy(
                                reservoir.model(design, own),
                                reservoir.under(design).initialState(),
                                own))
                        .toList(),
                measurement);
    }

    private QuantumMachine requireFedBack() {
        int needed = fedBack();
        if (needed > features()) {
            throw new InputException("f" + (needed - 1) + " is fed back, but the features are f0 to f"
                    + (features() - 1) + "; choose one of those, or add observables");
        }
        return this;
    }

    /// The first copy's.
    public Model model() {
        return copies.getFirst().model;
    }

    /// The model of each copy, in order.
    public List<Model> models() {
        return copies.stream().map(Copy::model).toList();
    }

    /// With each model changed alike.
    public QuantumMachine map(UnaryOperator<Model> change) {
        return new QuantumMachine(
                copies.stream().map(copy -> copy.with(change.apply(copy.model))).toList(), measurement);
    }

    /// With features estimated in this way.
    public QuantumMachine withMeasurement(Measurement value) {
        return new QuantumMachine(copies, value);
    }

    @Override
    public int channels() {
        return model().channels();
    }

    @Override
    public int features() {
        return copies.stream().mapToInt(copy -> copy.model.features()).reduce(0, Math::addExact);
    }

    /// With several copies, `#1`, `#2`, … ends each name.
    @Override
    public List<String> featureNames() {
        return IntStream.range(0, copies.size())
                .boxed()
                .flatMap(k -> copies.get(k).model.featureNames().stream().map(name -> name + suffix(k)))
                .toList();
    }

    /// What tells the names of copy `k` from those of the others.
    @Internal
    public String suffix(int k) {
        return copies.size() == 1 ? "" : "#" + (k + 1);
    }

    @Override
    public int fedBack() {
        return copies.stream().mapToInt(copy -> copy.model.fedBack()).max().orElseThrow();
    }

    /// What is simulated: each ensemble of the measurement, for each copy in turn.
    @Internal
    public List<Copy> ensembles() {
        return copies.stream()
                .flatMap(copy -> measurement.ensembles(copy.model).stream().map(copy::with))
                .toList();
    }

    @Override
    public long stateSize() {
        return (long) ensembles().size() * State.size(model().qubits());
    }

    @Override
    public boolean canForget() {
        return ensembles().stream().noneMatch(ensemble -> ensemble.model.isUnitary());
    }

    @Override
    public double seconds() {
        return overEnsembles(Backend::seconds);
    }

    @Override
    public double bytes() {
        if (model().qubits() > Model.MAX_QUBITS) {
            // This refuses a mixed start.
            var _ = copies.getFirst().start();
        }
        return requireFedBack().overEnsembles(Backend::bytes);
    }

    /// Copies differ only in their draws, so the first stands for all.
    private double overEnsembles(ToDoubleBiFunction<Backend, Model> cost) {
        return copies.size()
                * measurement.ensembles(model()).stream()
                        .mapToDouble(ensemble -> cost.applyAsDouble(Backends.cheapest(ensemble), ensemble))
                        .sum();
    }

    @Override
    public QuantumMachine withoutShots() {
        return withMeasurement(
                measurement instanceof Measurement.Weak weak
                        ? new Measurement.Weak(weak.strength(), List.of())
                        : Measurement.EXACT);
    }

    /// Feedback takes the measurement into the dynamics, so that nothing can be left for later.
    @Override
    public QuantumMachine recorded() {
        return fedBack() > 0 ? this : new QuantumMachine(ensembles(), Measurement.EXACT);
    }

    @Override
    public Matrix estimate(Matrix recorded, Rng noise) {
        if (fedBack() > 0 || measurement instanceof Measurement.Exact) {
            return recorded;
        }
        List<Matrix> exact = new ArrayList<>();
        int first = 0;
        for (Copy ensemble : ensembles()) {
            int width = ensemble.model.features();
            exact.add(
                    width == recorded.columns()
                            ? recorded
                            : recorded.columns(
                                    IntStream.range(first, first + width).toArray()));
            first += width;
        }
        return measured(exact, noise);
    }

    /// From the exact features of each ensemble.
    private Matrix measured(List<Matrix> exact, Rng noise) {
        int each = exact.size() / copies.size();
        return IntStream.range(0, copies.size())
                .mapToObj(
                        k -> measurement.estimate(copies.get(k).model, exact.subList(k * each, (k + 1) * each), noise))
                .reduce(Matrix::beside)
                .orElseThrow();
    }

    /// What a [Run] of this machine has saved, with the Pauli components of each state changed alike.
    double[] changeStates(double[] saved, UnaryOperator<IntToDoubleFunction> change) {
        int size = 1 << (2 * model().qubits());
        double[] changed = saved.clone();
        for (int first = fedBack(); first < saved.length; first += size) {
            int start = first;
            IntToDoubleFunction state = change.apply(index -> saved[start + index]);
            for (int index = 0; index < size; index++) {
                changed[first + index] = state.applyAsDouble(index);
            }
        }
        return changed;
    }

    /// How many inputs a device must prepare, by the way it is run.
    public Map<String, Double> preparations(int washout, int memory, int rows) {
        Map<String, Double> counts = new LinkedHashMap<>(measurement.preparations(model(), washout, memory, rows));
        counts.replaceAll((_, count) -> copies.size() * count);
        return counts;
    }

    @Override
    public Instance start(Accuracy accuracy, int threads) {
        requireFedBack();
        List<Copy> ensembles = ensembles();
        List<Simulator> simulators = new ArrayList<>();
        try {
            ensembles.forEach(ensemble -> simulators.add(new Simulator(ensemble.model, accuracy, threads)));
            return new Ensembles(this, simulators, k -> ensembles.get(k).start());
        } catch (RuntimeException | Error e) {
            simulators.forEach(Simulator::close);
            throw e;
        }
    }

    /// One trajectory per ensemble.
    private static final class Ensembles implements Instance {
        private final QuantumMachine machine;
        private final List<Simulator> simulators;
        private final List<Trajectory> runs;
        private final IntFunction<State> starts;
        private final int qubits;

        Ensembles(QuantumMachine machine, List<Simulator> simulators, IntFunction<State> starts) {
            this.machine = machine;
            this.simulators = simulators;
            this.starts = starts;
            qubits = machine.model().qubits();
            runs = IntStream.range(0, simulators.size())
                    .mapToObj(k -> simulators.get(k).start(starts.apply(k)))
                    .toList();
        }

        @Override
        public double[] step(double[] input, double[] previous, Rng noise) {
            if (runs.size() == 1 && machine.measurement instanceof Measurement.Exact) {
                return runs.getFirst().step(input, previous);
            }
            List<double[]> exact =
                    runs.stream().map(run -> run.step(input, previous)).toList();
            return machine.measurement instanceof Measurement.Exact
                    ? Vectors.joined(exact)
                    : machine.measured(exact.stream().map(Matrix::ofRows).toList(), noise)
                            .row(0);
        }

        @Override
        public void steps(Matrix inputs, Rng noise, @Nullable Consumer<double[]> rows) {
            if (!(machine.measurement instanceof Measurement.Exact)) {
                Instance.super.steps(inputs, noise, rows);
                return;
            }
            List<List<double[]>> each = new ArrayList<>();
            for (Trajectory run : runs) {
                each.add(new ArrayList<>());
                run.steps(inputs, rows == null ? null : each.getLast()::add);
            }
            for (int k = 0; rows != null && k < inputs.rows(); k++) {
                int step = k;
                rows.accept(
                        runs.size() == 1
                                ? each.getFirst().get(k)
                                : Vectors.joined(
                                        each.stream().map(own -> own.get(step)).toList()));
            }
        }

        @Override
        public void restart() {
            IntStream.range(0, runs.size()).forEach(k -> runs.get(k).restart(starts.apply(k)));
        }

        @Override
        public double[] save() {
            return Vectors.joined(
                    runs.stream().map(run -> run.state().numbers()).toList());
        }

        @Override
        public void restore(DoubleBuffer saved) {
            runs.forEach(run -> run.restart(State.restored(qubits, saved)));
        }

        @Override
        public List<State> states() {
            return runs.stream().map(Trajectory::state).toList();
        }

        @Override
        public void resume(List<State> states) {
            IntStream.range(0, runs.size()).forEach(k -> runs.get(k).restart(states.get(k)));
        }

        /// The mixed state and a Haar state. The excited state would not do: it can meet the ground state long before
        /// the slow modes have died.
        @Override
        public Instance distant(int which, Supplier<Rng> stream) {
            State start =
                    which == 0 && qubits <= Model.MAX_QUBITS ? State.mixed(qubits) : State.haar(qubits, stream.get());
            return new Ensembles(machine, simulators, _ -> start);
        }

        @Override
        public void close() {
            simulators.forEach(Simulator::close);
        }
    }
}
