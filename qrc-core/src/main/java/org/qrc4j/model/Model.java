package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// An open system in which nothing is left to chance. Each input s is held for `dt`, with ħ = 1:
///
/// ```text
/// dρ/dt = −i[H(s), ρ] + Σ_k r_k(s) (L_k ρ L_k† − ½{L_k†L_k, ρ}),   H(s) = hamiltonian + Σ_c s_c drives[c]
/// ```
///
/// @param virtualNodes how many times per input, evenly spaced, the observables are read
/// @param backaction what each reading does to the state; null if nothing
/// @param standingDrive the terms of `hamiltonian` that belong to the drive, such as the 1 in a preset's h(1 + s)
public record Model(
        int qubits,
        PauliSum hamiltonian,
        List<PauliSum> drives,
        List<Jump> jumps,
        double dt,
        Encoding encoding,
        int virtualNodes,
        List<Pauli> observables,
        @Nullable Backaction backaction,
        PauliSum standingDrive)
        implements Serializable {
    public static final int MAX_QUBITS = 13;
    public static final int MAX_CHANNELS = 32;
    public static final int MAX_VIRTUAL_NODES = 1000;

    public Model {
        requireQubits(qubits);
        drives = List.copyOf(drives);
        jumps = List.copyOf(jumps);
        observables = List.copyOf(observables);
        requireDt(dt);
        Require.between("virtual_nodes", virtualNodes, 1, MAX_VIRTUAL_NODES);
        Require.between("the number of drives", drives.size(), 0, MAX_CHANNELS);
        requireHamiltonian("hamiltonian", hamiltonian, qubits);
        drives.forEach(drive -> requireHamiltonian("a drive", drive, qubits));
        jumps.forEach(jump -> requireSites("a jump", jump.operator().qubits(), qubits));
        observables.forEach(observable -> requireSites("an observable", observable.qubits(), qubits));
        if (encoding == Encoding.RESET && !drives.isEmpty()) {
            throw new InputException("drives have no effect under the reset encoding; remove one of the two");
        }
    }

    /// A model whose drive vanishes at the input 0.
    public Model(
            int qubits,
            PauliSum hamiltonian,
            List<PauliSum> drives,
            List<Jump> jumps,
            double dt,
            Encoding encoding,
            int virtualNodes,
            List<Pauli> observables,
            @Nullable Backaction backaction) {
        this(qubits, hamiltonian, drives, jumps, dt, encoding, virtualNodes, observables, backaction, PauliSum.ZERO);
    }

    /// A driven model that reads the standard observables once per input.
    public static Model of(int qubits, PauliSum hamiltonian, List<PauliSum> drives, List<Jump> jumps, double dt) {
        return new Model(qubits, hamiltonian, drives, jumps, dt, Encoding.DRIVE, 1, Observables.standard(qubits), null);
    }

    public Model withDrives(List<PauliSum> value) {
        return new Model(
                qubits, hamiltonian, value, jumps, dt, encoding, virtualNodes, observables, backaction, standingDrive);
    }

    public Model withJumps(List<Jump> value) {
        return new Model(
                qubits, hamiltonian, drives, value, dt, encoding, virtualNodes, observables, backaction, standingDrive);
    }

    public Model withDt(double value) {
        return new Model(
                qubits,
                hamiltonian,
                drives,
                jumps,
                value,
                encoding,
                virtualNodes,
                observables,
                backaction,
                standingDrive);
    }

    /// The reset encoding takes the place of the whole drive, which cannot be had back.
    public Model withEncoding(Encoding value) {
        if (value == encoding) {
            return this;
        }
        if (value == Encoding.DRIVE) {
            throw new InputException(
                    "a model under the reset encoding has no drives to go back to; set the encoding on the model or the Reservoir that it came from");
        }
        return new Model(
                qubits,
                hamiltonian.minus(standingDrive),
                List.of(),
                jumps,
                dt,
                value,
                virtualNodes,
                observables,
                backaction);
    }

    public Model withVirtualNodes(int value) {
        return new Model(
                qubits, hamiltonian, drives, jumps, dt, encoding, value, observables, backaction, standingDrive);
    }

    public Model withObservables(List<Pauli> value) {
        return new Model(
                qubits, hamiltonian, drives, jumps, dt, encoding, virtualNodes, value, backaction, standingDrive);
    }

    public Model withBackaction(Backaction value) {
        return new Model(
                qubits, hamiltonian, drives, jumps, dt, encoding, virtualNodes, observables, value, standingDrive);
    }

    /// Every rate multiplied by `factor`.
    public Model withRatesTimes(double factor) {
        return withJumps(jumps.stream().map(jump -> jump.times(factor)).toList());
    }

    /// The numbers in one input.
    public int channels() {
        int modulated =
                jumps.stream().mapToInt(jump -> jump.rate().channels()).max().orElse(0);
        return Math.max(1, Math.max(drives.size(), modulated));
    }

    /// One column per channel, taking the given columns in turn. A single series thus drives every channel.
    public Matrix onChannels(Matrix inputs) {
        return inputs.columns(
                IntStream.range(0, channels()).map(c -> c % inputs.columns()).toArray());
    }

    /// The numbers in one feature row: all observables at the first node, then all at the second, …
    public int features() {
        return virtualNodes * observables.size();
    }

    /// `X0`, …, or with several nodes `X0@1`, …
    public List<String> featureNames() {
        int count = observables.size();
        return IntStream.range(0, features())
                .mapToObj(j -> observables.get(j % count) + (virtualNodes == 1 ? "" : "@" + (j / count + 1)))
                .toList();
    }

    /// Any choice of units fits, with room to square.
    static void requireDt(double dt) {
        Require.that(Require.positive("dt", dt) >= 1e-100 && dt <= 1e100, "dt", "between 1e-100 and 1e100", dt);
    }

    static void requireQubits(int qubits) {
        if (qubits > MAX_QUBITS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "qubits must be at most %d, but is %d: one trajectory would need %.3g GB of memory",
                    MAX_QUBITS,
                    qubits,
                    bytes(qubits) / 1e9));
        }
        Require.between("qubits", qubits, 1, MAX_QUBITS);
    }

    /// About the memory that one trajectory needs: six vectors of 4^N numbers.
    public static double bytes(int qubits) {
        return 6.0 * Double.BYTES * Math.pow(4, qubits);
    }

    static void requireHamiltonian(String field, PauliSum operator, int qubits) {
        requireSites(field, operator.qubits(), qubits);
        if (!operator.isHermitian()) {
            throw new InputException(field + " must be Hermitian, but is not; add the adjoint of each term");
        }
    }

    /// Refuses `field` if it needs more qubits than there are.
    public static void requireSites(String field, int needed, int qubits) {
        if (needed > qubits) {
            throw new InputException(field + " acts on site " + (needed - 1) + ", but with qubits = " + qubits
                    + " the sites are 0 to " + (qubits - 1));
        }
    }
}
