package org.qrc4j.diagnostics;

import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// How often a reservoir jumps.
public final class Activity {
    public static final int WASHOUT = 100;
    public static final int INPUTS = 250;

    private static final long STREAM = 0x6a756d7073L;

    private Activity() {}

    /// Under the seed's own calibration inputs, which no task uses.
    public static double of(Model model, State start, long seed) {
        return of(model, start, Matrix.ofColumn(Rng.of(STREAM, seed).uniforms(INPUTS)), WASHOUT);
    }

    /// The time average of Σ r_k ⟨L_k†L_k⟩ over the inputs after the washout, integrated exactly.
    public static double of(Model model, State start, Matrix inputs, int washout) {
        List<PauliSum> counters = model.jumps().stream()
                .map(jump -> jump.operator().adjoint().times(jump.operator()))
                .toList();
        List<Pauli> strings = counters.stream()
                .flatMap(q -> q.terms().keySet().stream())
                .distinct()
                .toList();
        Matrix weights = Matrix.of(
                counters.size(),
                strings.size(),
                (k, j) -> counters.get(k).coefficient(strings.get(j)).re());
        Matrix fed = model.onChannels(inputs);
        try (var simulator = new Simulator(model.withObservables(strings).withVirtualNodes(1), Accuracy.STANDARD, 1)) {
            Trajectory run = simulator.start(start).skip(fed.rows(0, washout));
            double total = 0;
            for (int step = washout; step < fed.rows(); step++) {
                double[] input = fed.row(step);
                double[] averages = run.stepAveraged(input);
                for (int k = 0; k < counters.size(); k++) {
                    total += model.jumps().get(k).rate().at(input) * Vectors.dot(weights.row(k), averages);
                }
            }
            return total / (fed.rows() - washout);
        }
    }
}
