package org.qrc4j.engine.unitary;

import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.model.Model;

/// Runs a [ClosedStep] by dense products, at a cost that depends on neither the times nor the energies.
public final class UnitaryBackend implements Backend {
    /// Per multiply-add in a product of matrices, per number that a reading fetches, and per step.
    private static final double SECONDS_PER_PRODUCT = 4e-11;

    private static final double SECONDS_PER_FETCH = 1.5e-10;
    private static final double SECONDS_PER_STEP = 3e-6;

    /// 1 GB.
    private static final double MOST_ENTRIES = 1.25e8;

    private static double entries(ClosedStep step) {
        return (double) step.model().features() * step.forms() * Math.pow(step.keptDimension(), 2);
    }

    @Override
    public double seconds(Model model) {
        return ClosedStep.of(model)
                .filter(step -> entries(step) <= MOST_ENTRIES && step.dimension() <= 2048 && model.features() > 0)
                .map(step -> {
                    double d = step.dimension();
                    double shared = (60 + 4.0 * model.readings() + 2.0 * model.features()) * d * d * d;
                    return SECONDS_PER_STEP
                            + SECONDS_PER_FETCH * (entries(step) + 4 * d * d)
                            + SECONDS_PER_PRODUCT * (6 * d * Math.pow(step.keptDimension(), 2) + shared / USUAL_INPUTS);
                })
                .orElse(Double.POSITIVE_INFINITY);
    }

    /// Beside the observables, some thirty real matrices while it compiles, and the states of a batch.
    @Override
    public double bytes(Model model) {
        return Double.BYTES * (entries(ClosedStep.of(model).orElseThrow()) + 40 * Math.pow(4, model.qubits()));
    }

    @Override
    public Compiled compile(Model model, Accuracy accuracy, int threads) {
        Model.requirePhase(model.phase());
        return new CachedPropagator(ClosedStep.of(model).orElseThrow());
    }
}
