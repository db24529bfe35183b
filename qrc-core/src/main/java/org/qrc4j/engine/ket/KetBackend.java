package org.qrc4j.engine.ket;

import java.util.stream.Stream;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.Backends;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.step.Gate;

/// Runs a model with no jumps, whose channels are all unitary, on 2^N amplitudes in place of 4^N components.
public final class KetBackend implements Backend {
    /// Per amplitude and mask in one product, and per amplitude of a reading or a gate.
    private static final double SECONDS_PER_PRODUCT = 2.5e-10;

    private static final double SECONDS_PER_PASS = 1.5e-9;

    /// A smaller ket does not fill the kernel's two vectors at every width.
    private static final int FEWEST_QUBITS = 4;

    private static double masks(Stream<PauliSum> operators) {
        return operators
                .flatMap(operator -> operator.terms().keySet().stream())
                .mapToInt(string -> string.index() & Pauli.X_BITS)
                .distinct()
                .count();
    }

    private static double masks(Model model) {
        return masks(model.hamiltonian().terms().values().stream())
                + model.instants().stream()
                        .mapToDouble(gate -> 1 << gate.sites().size())
                        .sum();
    }

    @Override
    public double seconds(Model model) {
        if (model.qubits() < FEWEST_QUBITS
                || !model.allJumps().isEmpty()
                || !model.instants().stream()
                        .allMatch(channel -> channel instanceof Gate
                                || channel.kraus().stream().allMatch(operators -> operators.size() == 1))) {
            return Double.POSITIVE_INFINITY;
        }
        double products = model.phase() + 12.0 * model.times().size() * Math.max(1, model.readings());
        double passes = model.step().size()
                + model.readings() * masks(model.observables().stream().map(Observable::operator));
        return Math.scalb(
                SECONDS_PER_PRODUCT * products * (3 + masks(model.hamiltonian().terms().values().stream()))
                        + SECONDS_PER_PASS * passes,
                model.qubits());
    }

    /// The probe of the washout starts from a mixed state, so the other back end's memory counts too.
    @Override
    public double bytes(Model model) {
        return Math.scalb(
                        Double.BYTES
                                * (12
                                        + 4 * masks(model)
                                        + model.hamiltonian().terms().size()),
                        model.qubits())
                + Backends.beside(this, model).bytes(model);
    }

    @Override
    public Compiled compile(Model model, Accuracy accuracy, int threads) {
        Model.requirePhase(model.phase());
        return new KetStep(model, accuracy, () -> Backends.beside(this, model).compile(model, accuracy, threads));
    }
}
