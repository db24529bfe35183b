package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;

/// An ensemble of reservoirs, of which a seed picks one. Designs share that draw, so comparisons are paired.
///
/// @param qubits the number of sites of each copy
/// @param hamiltonian the recipe for H(s)
/// @param dt how long each input is held, with ħ = 1, unless there is a `step`
/// @param encoding how an input enters, unless there is a `step`
/// @param initialState the state before the first input
/// @param virtualNodes the readings per input, unless there is a `step`; null leaves the number to the task
/// @param observables what each reading gives; null for every X, Y, Z, XX, YY and ZZ
/// @param step the operations of one input; empty for the step that `encoding`, `dt` and `virtualNodes` stand for
/// @param copies how many reservoirs, each with draws of its own, take the same inputs. Their feature rows are joined
/// @param background jumps that every design has, outside its budget
/// @param inputRange the values that the inputs take in every expression, while the machine is fed 0 to 1
public record Reservoir(
        int qubits,
        Hamiltonian hamiltonian,
        double dt,
        Encoding encoding,
        InitialState initialState,
        @Nullable Integer virtualNodes,
        @Nullable List<Observable> observables,
        List<Operation> step,
        int copies,
        List<Jump> background,
        InputRange inputRange)
        implements Serializable {
    private static final double STANDARD_DT = 0.5;
    private static final int MAX_COPIES = 1000;
    private static final long COPY_STREAM = 0x636f7079L;

    /// The paper's: five qubits, driven for 0.5 per input, from the ground state.
    public static final Reservoir STANDARD = new Reservoir(
            5,
            Hamiltonian.STANDARD,
            STANDARD_DT,
            Encoding.DRIVE,
            InitialState.Standard.GROUND,
            null,
            null,
            List.of(),
            1,
            List.of(),
            InputRange.UNIT);

    /// Refuses values out of range, and shorthands beside a `step`.
    public Reservoir {
        Model.requireQubits(qubits);
        Evolve.requireTime("dt", dt);
        Require.between("copies", copies, 1, MAX_COPIES);
        if (virtualNodes != null) {
            Require.between("virtual_nodes", virtualNodes, 1, Evolve.MAX_READINGS);
        }
        if (observables != null) {
            observables = List.copyOf(observables);
            Require.that(!observables.isEmpty(), "observables", "a list of at least one", "empty");
        }
        background = List.copyOf(background);
        step = step.isEmpty() ? List.of() : Model.requireStep(step, Pauli.MAX_SITES);
        if (!step.isEmpty() && (dt != STANDARD_DT || encoding != Encoding.DRIVE || virtualNodes != null)) {
            throw shorthandBesideStep();
        }
    }

    private static InputException shorthandBesideStep() {
        return new InputException(
                "dt, encoding and virtual_nodes are shorthands for a step, so they cannot go with one; write them into the step");
    }

    /// The same with this many qubits, from 1 to 20.
    public Reservoir withQubits(int value) {
        return new Reservoir(
                value,
                hamiltonian,
                dt,
                encoding,
                initialState,
                virtualNodes,
                observables,
                step,
                copies,
                background,
                inputRange);
    }

    /// The same with another Hamiltonian.
    public Reservoir withHamiltonian(Hamiltonian value) {
        return new Reservoir(
                qubits,
                value,
                dt,
                encoding,
                initialState,
                virtualNodes,
                observables,
                step,
                copies,
                background,
                inputRange);
    }

    /// The same with each input held for this time.
    public Reservoir withDt(double value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                value,
                encoding,
                initialState,
                virtualNodes,
                observables,
                step,
                copies,
                background,
                inputRange);
    }

    /// The same with another encoding.
    public Reservoir withEncoding(Encoding value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                value,
                initialState,
                virtualNodes,
                observables,
                step,
                copies,
                background,
                inputRange);
    }

    /// The same with another state before the first input.
    public Reservoir withInitialState(InitialState value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                encoding,
                value,
                virtualNodes,
                observables,
                step,
                copies,
                background,
                inputRange);
    }

    /// The same with this many evenly spaced readings per input.
    public Reservoir withVirtualNodes(int value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                encoding,
                initialState,
                value,
                observables,
                step,
                copies,
                background,
                inputRange);
    }

    /// The same with these observables at each reading.
    public Reservoir withObservables(List<? extends Observable> value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                encoding,
                initialState,
                virtualNodes,
                List.copyOf(value),
                step,
                copies,
                background,
                inputRange);
    }

    /// The same with these operations for each input.
    public Reservoir withStep(List<Operation> value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                encoding,
                initialState,
                virtualNodes,
                observables,
                value,
                copies,
                background,
                inputRange);
    }

    /// The same with this many copies.
    public Reservoir withCopies(int value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                encoding,
                initialState,
                virtualNodes,
                observables,
                step,
                value,
                background,
                inputRange);
    }

    /// The same with these jumps beside those of every design.
    public Reservoir withBackground(List<Jump> value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                encoding,
                initialState,
                virtualNodes,
                observables,
                step,
                copies,
                value,
                inputRange);
    }

    /// The same with inputs in another range.
    public Reservoir withInputRange(InputRange value) {
        return new Reservoir(
                qubits,
                hamiltonian,
                dt,
                encoding,
                initialState,
                virtualNodes,
                observables,
                step,
                copies,
                background,
                value);
    }

    /// Whether its step has an `evolve`, without which no Hamiltonian or jump acts.
    @Internal
    public boolean evolves() {
        return step.isEmpty() || Model.evolves(step);
    }

    /// This one, or the one that `design` puts in its place.
    @Internal
    public Reservoir under(Design design) {
        Reservoir own = Objects.requireNonNullElse(design.reservoir(), this);
        if (own.qubits != qubits || !own.inputRange.equals(inputRange)) {
            throw new InputException(
                    "designs that are compared must have the same qubits and input_range; sweep those instead");
        }
        return own;
    }

    /// The reservoir of this seed under the given design. With copies, it is the first.
    public Model model(Design design, long seed) {
        return model(design, seed, Binding.withValues(design.parameters()));
    }

    /// The same, with what its named numbers become.
    @Internal
    public Model model(Design design, long seed, UnaryOperator<Formula> unknowns) {
        if (design.reservoir() != null) {
            return under(design).model(design.withReservoir(null), seed, unknowns);
        }
        if (design.baseline() != null) {
            throw new InputException(
                    design.name() + " is a classical baseline, and has no quantum model; choose a design with qubits");
        }
        if (!step.isEmpty() && (design.dt() != null || design.encoding() != null)) {
            throw shorthandBesideStep();
        }
        Double h = design.h();
        if (h != null && !evolves()) {
            throw new InputException("h has no effect, since the step has no evolve; remove it");
        }
        Hamiltonian recipe = h == null ? hamiltonian : hamiltonian.withField(h);
        var operators = recipe.draw(qubits, Rng.of(seed));
        Encoding used = Objects.requireNonNullElse(design.encoding(), encoding);
        Operator energy = used == Encoding.DRIVE ? operators.driven() : recipe.undriven(qubits, Rng.of(seed));
        var binding = new Binding(seed, inputRange, unknowns);
        energy = binding.of(energy);
        if (used == Encoding.RESET && (inputRange.low() < 0 || inputRange.high() > 1)) {
            throw new InputException(
                    "the reset encoding makes the input a population, so input_range must lie within [0, 1]; or write a step, such as {reset = [0], population = \"(1 + s)/2\"}");
        }
        if (used != encoding
                && used == Encoding.RESET
                && energy.terms().keySet().stream().anyMatch(weight -> weight.channels() + weight.fedBack() > 0)) {
            throw new InputException(
                    "a design's reset encoding replaces the drives, but the hamiltonian itself has inputs or feedback; give the inputs as drives");
        }
        List<Operation> operations = step.isEmpty()
                ? used.step(Objects.requireNonNullElse(design.dt(), dt), Objects.requireNonNullElse(virtualNodes, 1))
                : step;
        return new Model(
                qubits,
                evolves() ? energy : Operator.ZERO,
                design.environment()
                        .jumps(new Register(
                                qubits,
                                operators
                                        .bound(new Binding(seed, inputRange, Binding.withValues(design.parameters())))
                                        .bonds(qubits),
                                seed,
                                inputRange,
                                unknowns)),
                operations.stream().map(operation -> operation.bound(binding)).toList(),
                observables == null ? Observables.standard(qubits) : observables,
                background.stream().map(jump -> jump.bound(binding)).toList());
    }

    /// The seed from which each copy draws. The first is `seed` itself, so further copies only add features.
    public List<Long> copySeeds(long seed) {
        return Stream.concat(Stream.of(seed), Rng.of(COPY_STREAM, seed).seeds(copies - 1).stream())
                .toList();
    }

    /// The state of this seed's reservoir before the first input.
    public State start(long seed) {
        return initialState.state(qubits, seed);
    }

    /// The seed's generator just after its couplings, from where a task draws its inputs.
    public Rng stream(long seed) {
        Rng g = Rng.of(seed);
        hamiltonian.draw(qubits, g);
        return g;
    }
}
