package org.qrc4j.engine.ket;

import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.Backends;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// Runs a model with no jumps, whose channels are all unitary, on 2^N amplitudes in place of 4^N components.
public final class KetBackend implements Backend {
    /// Per amplitude and mask in one product, and per amplitude of a reading or a gate.
    private static final double SECONDS_PER_PRODUCT = 1e-10;

    private static final double SECONDS_PER_PASS = 1.5e-9;

    /// What a product takes however small the ket is.
    private static final double SECONDS_PER_CALL = 4e-8;

    private static double masks(Stream<PauliSum> operators) {
        return operators
                .flatMap(operator -> operator.terms().keySet().stream())
                .mapToInt(Pauli::flipped)
                .distinct()
                .count();
    }

    @Override
    public double seconds(Model model) {
        if (!model.isUnitary()) {
            return Double.POSITIVE_INFINITY;
        }
        double products = model.phase() + 12.0 * model.times().size() * Math.max(1, model.readings());
        double passes = model.step().size()
                + model.readings() * masks(model.observables().stream().map(Observable::operator));
        return SECONDS_PER_CALL * (products + passes)
                + Math.scalb(
                        SECONDS_PER_PRODUCT * products * (3 + masks(model.hamiltonian().terms().values().stream()))
                                + SECONDS_PER_PASS * passes,
                        model.qubits());
    }

    /// A mixed state would go to another back end, so that one's memory counts too.
    @Override
    public double bytes(Model model) {
        Model.requirePhase(model.phase());
        double tables = Stream.concat(
                        Stream.of(model.hamiltonian()),
                        model.instants().stream()
                                .flatMap(gate -> gate.kraus().stream())
                                .map(List::getFirst)
                                .distinct())
                .mapToDouble(operator -> KetOperator.bytes(operator, model.qubits()))
                .sum();
        return Math.scalb(24.0 * Double.BYTES, model.qubits())
                + tables
                + (model.qubits() > Model.MAX_QUBITS
                        ? 0
                        : Backends.beside(this, model).bytes(model));
    }

    @Override
    public Compiled compile(Model model, Accuracy accuracy, int threads) {
        Model.requirePhase(model.phase());
        return new KetStep(
                model, accuracy, threads, () -> Backends.beside(this, model).compile(model, accuracy, threads));
    }
}
