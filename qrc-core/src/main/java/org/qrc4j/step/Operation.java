package org.qrc4j.step;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.qrc4j.Internal;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;

/// One thing that happens to the state. A step is a list of these, which runs in order once per input.
///
/// ```java
/// List<Operation> step = List.of(
///         Operation.reset(Formula.parse("s"), 0),
///         Operation.gate("cx", List.of(), 0, 1),
///         Operation.evolve(Formula.of(0.5), 5));
/// ```
public sealed interface Operation extends Serializable permits Evolve, Read, Channel {
    /// Evolves for `time`, with ħ = 1, under the model's Hamiltonian and jumps. The observables are read at `readings`
    /// even times, the last at its end, or never if that is 0.
    static Operation evolve(Formula time, int readings) {
        return new Evolve(time, readings);
    }

    /// Reads the observables, which leaves the state as it is.
    static Operation read() {
        return new Read();
    }

    /// Replaces each of the `sites` by √(1−p)|0⟩ + √p|1⟩, where p is the `population`.
    static Operation reset(Formula population, Integer... sites) {
        return new Reset(List.of(sites), population);
    }

    /// One of OpenQASM's standard gates, or `rxx`, `ryy` or `rzz`, with its `angles` in radians. Controls come first.
    static Operation gate(String name, List<Formula> angles, Integer... sites) {
        return new Gate(StandardGate.named(name), List.of(sites), angles);
    }

    /// ρ → UρU†, for a 2^k × 2^k matrix on k `sites`, of which the first is the leftmost factor.
    static Operation unitary(ComplexMatrix matrix, Integer... sites) {
        return new Kraus(List.of(sites), List.of(matrix));
    }

    /// ρ → Σ KρK†, for 2^k × 2^k matrices on k `sites`, with Σ K†K = 1.
    static Operation kraus(List<ComplexMatrix> operators, Integer... sites) {
        return new Kraus(List.of(sites), operators);
    }

    /// `amplitude-damping`, `dephasing` or `depolarising`, with the probability `p` on each of the `sites`.
    static Operation channel(String name, Formula p, Integer... sites) {
        return new Noise(Noise.NoiseKind.named(name), List.of(sites), p);
    }

    /// Measures the `sites` in Z, averaged over the outcomes.
    static Operation measure(Integer... sites) {
        return new Measure(List.of(sites));
    }

    /// As an experiment file has it. The first key names the operation.
    @Internal
    SequencedMap<String, Object> settings();

    /// The numbers in it that may follow the inputs.
    default List<Parameter> parameters() {
        return List.of();
    }

    /// With the draws and the inputs of one reservoir.
    default Operation bound(Binding binding) {
        return this;
    }

    /// How many times it reads the observables.
    @Internal
    default int readings() {
        return 0;
    }

    /// Keys and values in turn, for [#settings].
    @Internal
    static SequencedMap<String, Object> table(Object... entries) {
        SequencedMap<String, Object> table = new LinkedHashMap<>();
        for (int i = 0; i < entries.length; i += 2) {
            table.put((String) entries[i], entries[i + 1]);
        }
        return table;
    }
}
