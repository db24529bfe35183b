package org.qrc4j.diagnostics;

import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backends;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;

/// How often a reservoir jumps.
public final class Activity {
    public static final int WASHOUT = 100;
    public static final int INPUTS = 250;
    private static final long STREAM = 0x6a756d7073L;

    private Activity() {}

    /// Under the seed's own calibration inputs, which no task uses.
    public static double of(QuantumMachine machine, long seed) {
        return of(machine, Matrix.ofColumn(Rng.of(STREAM, seed).uniforms(INPUTS)), WASHOUT);
    }

    /// The time average of Σ r_k ⟨L_k†L_k⟩ over the inputs after the washout, integrated exactly and averaged over the
    /// copies. The measurement has no part in it.
    public static double of(QuantumMachine machine, Matrix inputs, int washout) {
        Matrix fed = machine.onChannels(inputs);
        Matrix previous = previous(machine.withMeasurement(Measurement.EXACT), fed);
        return machine.copies().stream()
                .mapToDouble(copy -> of(copy, fed, previous, washout))
                .average()
                .orElseThrow();
    }

    /// What each step has fed back.
    private static Matrix previous(Machine machine, Matrix inputs) {
        int width = machine.fedBack();
        if (width == 0) {
            return Matrix.zero(inputs.rows(), 0);
        }
        try (var run = new Run(machine, Accuracy.STANDARD, 1)) {
            return Matrix.ofRows(
                    inputs.rows(),
                    width,
                    k -> k == 0 ? new double[width] : Trajectory.forFeedback(run.step(inputs.row(k - 1)), width));
        }
    }

    private static double of(QuantumMachine.Copy copy, Matrix inputs, Matrix previous, int washout) {
        Model model = copy.model();
        if (model.jumps().isEmpty()) {
            return 0;
        }
        Operator counter = Operator.sum(model.jumps().stream()
                .map(jump -> Operator.of(jump.rate().formula(), PauliSum.IDENTITY)
                        .times(jump.operator().map(PauliSum::adjoint).times(jump.operator())))
                .toList());
        List<Pauli> strings = counter.terms().values().stream()
                .flatMap(q -> q.terms().keySet().stream())
                .distinct()
                .toList();
        List<Formula> formulas = List.copyOf(counter.terms().keySet());
        List<PauliSum> parts = List.copyOf(counter.terms().values());
        Matrix weights = Matrix.of(
                parts.size(),
                strings.size(),
                (k, j) -> parts.get(k).coefficient(strings.get(j)).re());
        try (var simulator =
                new Simulator(model.withObservables(strings), Accuracy.STANDARD, 1, Backends.analytic(model))) {
            Trajectory run = simulator.start(copy.start());
            double jumps = 0;
            double time = 0;
            for (int step = 0; step < inputs.rows(); step++) {
                double[] integrals = run.integrate(inputs.row(step), previous.row(step));
                if (step >= washout) {
                    Variables variables = Variables.of(inputs.row(step), previous.row(step));
                    time += model.duration(variables);
                    for (int k = 0; k < formulas.size(); k++) {
                        jumps += formulas.get(k).at(variables) * Vectors.dot(weights.row(k), integrals);
                    }
                }
            }
            return jumps / time;
        }
    }
}
