package org.qrc4j.model;

import java.io.Serializable;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.random.Rng;

/// A recipe for the state before the first input.
@FunctionalInterface
public interface InitialState extends Serializable {
    /// The state of the reservoir of `seed`.
    State state(int qubits, long seed);

    /// The same state for every reservoir.
    static InitialState of(State state) {
        return new GivenState(state);
    }

    @Internal
    record GivenState(State state) implements InitialState {
        @Override
        public State state(int qubits, long seed) {
            Require.that(
                    state.qubits() == qubits,
                    "initial_state",
                    "a state of " + qubits + " qubits",
                    "one of " + state.qubits());
            return state;
        }
    }

    /// `ground`, `excited`, `mixed`, `haar`, or bits such as `101`.
    static InitialState named(String name) {
        return name.matches("[01]+") ? of(State.bits(name)) : Names.parse("initial state", name, Standard.class);
    }

    /// The four states of the paper.
    enum Standard implements InitialState {
        /// |0…0⟩.
        GROUND,
        /// |1…1⟩.
        EXCITED,
        /// The identity over 2^N.
        MIXED,
        /// A random pure state, which follows from the seed.
        HAAR;

        /// The paper's constant, which keeps the Haar state apart from the seed's other draws.
        private static final long HAAR_STREAM = 610839776;

        @Override
        public State state(int qubits, long seed) {
            return switch (this) {
                case GROUND -> State.ground(qubits);
                case EXCITED -> State.excited(qubits);
                case MIXED -> State.mixed(qubits);
                case HAAR -> State.haar(qubits, Rng.of(seed ^ HAAR_STREAM));
            };
        }
    }
}
