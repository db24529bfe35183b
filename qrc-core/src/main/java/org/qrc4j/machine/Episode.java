package org.qrc4j.machine;

import java.io.Serializable;
import java.util.function.IntToDoubleFunction;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;

/// The shape of independent samples, each of which is run from the initial state. A sample is one row: its inputs step
/// by step, and then the Pauli expectation values of its quantum state, if it has one.
///
/// @param steps the inputs of one sample
/// @param channels the numbers of one input; 0 if there is only a state, and every input is the lowest
/// @param stateQubits the first so many sites start in the sample's state; 0 if there is none
/// @param lastOnly whether a sample's features are those of its last step, and not those of all steps joined
public record Episode(int steps, int channels, int stateQubits, boolean lastOnly) implements Serializable {
    public Episode {
        Require.between("the steps of a sample", steps, 1, 1_000_000);
    }

    /// The length of a sample's row.
    public int width() {
        return steps * channels + (stateQubits == 0 ? 0 : 1 << (2 * stateQubits));
    }

    /// How many feature rows make one sample's.
    public int joined() {
        return lastOnly ? 1 : steps;
    }

    /// The inputs of one sample, a row per step.
    public Matrix inputs(double[] sample) {
        return channels == 0 ? Matrix.zero(steps, 1) : Matrix.of(steps, channels, (k, c) -> sample[k * channels + c]);
    }

    /// The Pauli components of the sample's state, beside what the other sites have in `initial`.
    public IntToDoubleFunction start(double[] sample, IntToDoubleFunction initial) {
        int own = (1 << (2 * stateQubits)) - 1;
        return own == 0
                ? initial
                : index -> sample[steps * channels + (index & own)] * initial.applyAsDouble(index & ~own);
    }

    /// The machine that takes a whole sample as one input.
    public Machine of(Machine machine) {
        if (stateQubits > 0) {
            if (!(machine instanceof QuantumMachine quantum)) {
                throw new InputException("a classical baseline cannot take a quantum state; leave it out");
            }
            Model.requireMixed(quantum.model().qubits(), "a state for each sample");
            Require.between(
                    "the qubits of a sample's state",
                    stateQubits,
                    1,
                    quantum.model().qubits());
        }
        return new EpisodicMachine(machine, this);
    }
}
