package org.qrc4j.engine.pauli;

import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Pauli;
import org.qrc4j.step.Evolve;

/// Runs a model without jumps, but with any channels, by [Conjugation].
public final class ConjugationBackend implements Backend {
    private static final int MOST_QUBITS = 11;
    /// Per multiply-add in a product of matrices, per entry that changes its form, and per call.
    private static final double SECONDS_PER_PRODUCT = 3e-11;
    private static final double SECONDS_PER_ENTRY = 3e-9;
    private static final double SECONDS_PER_CALL = 1e-6;
    /// What an eigenbasis costs, in products and in passes over the entries.
    private static final double EIGEN_PRODUCTS = 10;
    private static final double EIGEN_PASSES = 30;

    @Override
    public double seconds(Model model) {
        if (model.qubits() > MOST_QUBITS
                || model.times().isEmpty()
                || !model.allJumps().isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        double d = 1 << model.qubits();
        boolean real = model.hamiltonian().terms().values().stream()
                .flatMap(sum -> sum.terms().keySet().stream())
                .allMatch(string -> Pauli.ys(string.code()) % 2 == 0);
        double nodes = model.step().stream()
                .filter(Evolve.class::isInstance)
                .mapToInt(evolve -> Math.max(1, evolve.readings()))
                .sum();
        double changes = real ? nodes + model.times().size() : 3 * nodes;
        double bases = (real ? 1 : 3) / (model.hamiltonian().isConstant() ? USUAL_INPUTS : 1);
        return PauliBackend.instantSeconds(model)
                + (2 * changes + EIGEN_PRODUCTS * bases) * SECONDS_PER_PRODUCT * d * d * d
                + (changes + EIGEN_PASSES * bases) * (SECONDS_PER_CALL + SECONDS_PER_ENTRY * d * d);
    }

    /// Beside the state, some forty real matrices.
    @Override
    public double bytes(Model model) {
        return Double.BYTES * 40 * Math.pow(4, model.qubits()) + Footprint.channels(model);
    }

    @Override
    public Compiled compile(Model model, Accuracy accuracy, int threads) {
        return new CompiledStep(model, accuracy, threads, Conjugation::new);
    }
}
