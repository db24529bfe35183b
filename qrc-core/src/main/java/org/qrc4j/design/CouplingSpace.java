package org.qrc4j.design;

import java.io.Serializable;
import java.util.List;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.model.OperatorBasis;
import org.qrc4j.operator.PauliSum;

/// The couplings among which a search may choose. Every point of a space is a valid dissipator.
public sealed interface CouplingSpace extends Serializable {
    /// The first design's own jumps, so that only the search's `bounds` are designed.
    CouplingSpace NONE = new GivenJumps();
    /// One rate of loss per qubit.
    CouplingSpace LOCAL_RATES = new LocalRates();

    /// Per qubit, a rate of loss softplus(slope · s + offset) that follows the input.
    CouplingSpace INPUT_RATES = new InputRates();

    /// Jumps Σ c_i σ⁻_i.
    Mixtures LOWERING = of(OperatorBasis.LOWERING);

    /// Jumps Σ (a_i σ⁻_i + b_i σ⁺_i + d_i Z_i).
    Mixtures ONE_BODY = of(OperatorBasis.ONE_BODY);

    static Mixtures of(OperatorBasis basis) {
        return new Mixtures(new NamedOperators(basis), Mixtures.MAX_OPERATORS);
    }

    /// Jumps that are sums of these operators.
    static Mixtures of(List<PauliSum> operators) {
        return new Mixtures(new ListedOperators(List.copyOf(operators)), Mixtures.MAX_OPERATORS);
    }

    /// See [#NONE].
    @Internal
    record GivenJumps() implements CouplingSpace {}

    /// See [#LOCAL_RATES].
    @Internal
    record LocalRates() implements CouplingSpace {}

    /// See [#INPUT_RATES].
    @Internal
    record InputRates() implements CouplingSpace {}

    /// At most `rank` jumps, each any complex sum of the operators.
    ///
    /// @param operators those that the hardware can couple
    /// @param rank the most jumps
    record Mixtures(Operators operators, int rank) implements CouplingSpace {
        @Internal
        public static final int MAX_OPERATORS = 64;

        public Mixtures {
            Require.between("rank", rank, 1, MAX_OPERATORS);
        }

        /// With at most `value` jumps.
        public Mixtures withRank(int value) {
            return new Mixtures(operators, value);
        }
    }

    /// What the hardware can couple to its environment.
    @Internal
    sealed interface Operators extends Serializable {
        List<PauliSum> on(int qubits);
    }

    @Internal
    record NamedOperators(OperatorBasis basis) implements Operators {
        @Override
        public List<PauliSum> on(int qubits) {
            return basis.on(qubits);
        }
    }

    @Internal
    record ListedOperators(List<PauliSum> operators) implements Operators {
        @Override
        public List<PauliSum> on(int qubits) {
            return operators;
        }
    }
}
