package org.qrc4j.engine.pauli;

import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backend;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Variables;

/// Runs any model, on its 4^N Pauli components.
public final class PauliBackend implements Backend.Analytic {
    /// Per qubit and component, for one product of the series.
    private static final double SECONDS = 3e-10;

    /// What a product takes however small the state is.
    private static final double SECONDS_PER_CALL = 1.5e-7;
    /// About how many products an evolution takes however short it is.
    private static final double FEWEST_PRODUCTS = 12;

    /// The same per component, for one pass of a channel.
    private static final double SECONDS_PER_PASS = 5e-10;

    /// The width of the vectors that the kernel works on.
    public static int vectorBits() {
        return Kernel.LANES * Double.SIZE;
    }

    @Override
    public double seconds(Model model) {
        if (model.qubits() > Model.MAX_QUBITS) {
            return Double.POSITIVE_INFINITY;
        }
        double jumpTerms = model.allJumps().stream()
                .mapToDouble(jump -> Math.pow(
                        jump.operator().terms().values().stream()
                                .mapToDouble(a -> a.terms().size())
                                .sum(),
                        2))
                .sum();
        double products = FEWEST_PRODUCTS * model.times().size() + model.phase();
        return instantSeconds(model)
                + products
                        * (SECONDS_PER_CALL
                                + SECONDS * Math.pow(4, model.qubits()) * (model.qubits() + jumpTerms / 20));
    }

    /// What the channels of a step take.
    static double instantSeconds(Model model) {
        return SECONDS_PER_PASS
                * Math.pow(4, model.qubits())
                * model.instants().stream()
                        .mapToInt(channel -> channel.sites().size())
                        .sum();
    }

    @Override
    public double bytes(Model model) {
        return Model.bytes(model.qubits()) + Footprint.tables(model);
    }

    @Override
    public Compiled compile(Model model, Accuracy accuracy, int threads) {
        return new CompiledStep(model, accuracy, threads);
    }

    @Override
    public LinearMaps maps(Model model, Variables variables, int threads) {
        return new FixedMaps(model, variables, threads);
    }

    @Override
    public Differentiated differentiate(Model model, List<State> starts, Matrix inputs, Accuracy accuracy) {
        return new CheckpointedRun(
                model, starts, inputs, accuracy, CheckpointedRun.TAPE_BYTES, CheckpointedRun.WORTH_KEEPING);
    }
}
