package org.qrc4j.engine.pauli;

import java.util.Set;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.model.Model;
import org.qrc4j.step.Evolve;

/// Runs a small model with a [DenseEvolution], which pays where an `evolve` is long.
public final class DenseMapBackend implements Backend {
    /// A larger map takes longer to fetch than most series take to sum.
    private static final int MOST_QUBITS = 5;
    /// Per entry of a map that is applied, per multiply-add and per entry in a product of maps, and per call.
    private static final double SECONDS_PER_FETCH = 1.2e-10;
    private static final double SECONDS_PER_PRODUCT = 3e-11;
    private static final double SECONDS_PER_ENTRY = 1.5e-9;
    private static final double SECONDS_PER_CALL = 5e-7;
    private static final double MOST_BYTES = 5e8;

    @Override
    public double seconds(Model model) {
        if (model.qubits() > MOST_QUBITS || model.times().isEmpty() || mapBytes(model) > MOST_BYTES) {
            return Double.POSITIVE_INFINITY;
        }
        double n = Math.pow(4, model.qubits());
        double evolves = model.times().size();
        double products = 8 + Math.log1p(2 * model.phase() / evolves) / Math.log(2) + model.features() / n / evolves;
        double exponential = products * (SECONDS_PER_CALL + n * n * (SECONDS_PER_ENTRY + n * SECONDS_PER_PRODUCT))
                + model.readings() / evolves * SECONDS_PER_CALL;
        double built = model.evolvesAlike() ? Set.copyOf(model.times()).size() / USUAL_INPUTS : evolves;
        return PauliBackend.instantSeconds(model)
                + evolves * (SECONDS_PER_CALL + SECONDS_PER_FETCH * n * n)
                + SECONDS_PER_FETCH * n * model.features()
                + built * exponential;
    }

    @Override
    public double bytes(Model model) {
        return mapBytes(model) + Footprint.channels(model);
    }

    private static double mapBytes(Model model) {
        double n = Math.pow(4, model.qubits());
        double maps = model.evolvesAlike()
                ? Set.copyOf(model.step()).stream()
                        .filter(Evolve.class::isInstance)
                        .count()
                : model.step().size() + 1;
        return Double.BYTES
                * n
                * ((n + model.features()) * maps
                        + n
                                * (10
                                        + model.hamiltonian().terms().size()
                                        + (model.evolvesAlike()
                                                ? 0
                                                : model.parameters().size())));
    }

    @Override
    public Compiled compile(Model model, Accuracy accuracy, int threads) {
        return new CompiledStep(model, accuracy, threads, DenseEvolution::new);
    }
}
