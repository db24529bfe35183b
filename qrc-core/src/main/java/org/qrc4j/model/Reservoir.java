package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;
import org.qrc4j.operator.Pauli;
import org.qrc4j.random.Rng;

/// An ensemble of reservoirs, of which a seed picks one. Designs share that draw, so comparisons are paired.
///
/// @param virtualNodes null leaves the number to the task
/// @param observables null stands for [Observables#standard]
public record Reservoir(
        int qubits,
        Hamiltonian hamiltonian,
        double dt,
        Encoding encoding,
        InitialState initialState,
        @Nullable Integer virtualNodes,
        @Nullable List<Pauli> observables)
        implements Serializable {
    /// The paper's: five qubits, driven for 0.5 per input, from the ground state.
    public static final Reservoir STANDARD =
            new Reservoir(5, Hamiltonian.STANDARD, 0.5, Encoding.DRIVE, InitialState.Standard.GROUND, null, null);

    public Reservoir {
        Model.requireQubits(qubits);
        Model.requireDt(dt);
        if (virtualNodes != null) {
            Require.between("virtual_nodes", virtualNodes, 1, Model.MAX_VIRTUAL_NODES);
        }
        if (observables != null) {
            observables = List.copyOf(observables);
            Require.that(!observables.isEmpty(), "observables", "a list of at least one", "empty");
        }
    }

    public Reservoir withQubits(int value) {
        return new Reservoir(value, hamiltonian, dt, encoding, initialState, virtualNodes, observables);
    }

    public Reservoir withHamiltonian(Hamiltonian value) {
        return new Reservoir(qubits, value, dt, encoding, initialState, virtualNodes, observables);
    }

    public Reservoir withDt(double value) {
        return new Reservoir(qubits, hamiltonian, value, encoding, initialState, virtualNodes, observables);
    }

    public Reservoir withEncoding(Encoding value) {
        return new Reservoir(qubits, hamiltonian, dt, value, initialState, virtualNodes, observables);
    }

    public Reservoir withInitialState(InitialState value) {
        return new Reservoir(qubits, hamiltonian, dt, encoding, value, virtualNodes, observables);
    }

    public Reservoir withVirtualNodes(int value) {
        return new Reservoir(qubits, hamiltonian, dt, encoding, initialState, value, observables);
    }

    public Reservoir withObservables(List<Pauli> value) {
        return new Reservoir(qubits, hamiltonian, dt, encoding, initialState, virtualNodes, value);
    }

    /// The reservoir of this seed under the given design.
    public Model model(Design design, long seed) {

        Double h = design.h();
        Hamiltonian recipe = h == null ? hamiltonian : hamiltonian.withField(h);
        var operators = recipe.draw(qubits, Rng.of(seed));
        return new Model(
                        qubits,
                        operators.fixed(),
                        operators.drives(),
                        design.environment().jumps(new Register(qubits, operators.bonds(qubits), seed)),
                        Objects.requireNonNullElse(design.dt(), dt),
                        Encoding.DRIVE,
                        Objects.requireNonNullElse(virtualNodes, 1),
                        observables == null ? Observables.standard(qubits) : observables,
                        null,
                        recipe.standingDrive(qubits))
                .withEncoding(Objects.requireNonNullElse(design.encoding(), encoding));
    }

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
