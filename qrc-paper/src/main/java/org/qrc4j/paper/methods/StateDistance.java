package org.qrc4j.paper.methods;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Bond;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;

/// How far apart several initial states still are after the same inputs.
public final class StateDistance {
    private StateDistance() {}

    /// The ground, excited and mixed states, and the given Haar state.
    public static List<State> fourStates(State haar) {
        int qubits = haar.qubits();
        return List.of(State.ground(qubits), State.excited(qubits), State.mixed(qubits), haar);
    }

    /// The largest trace distance between any two of the runs, after each of the rising numbers of inputs in `steps`.
    public static double[] after(Model model, List<State> starts, Matrix inputs, int... steps) {
        double[] distances = new double[steps.length];
        List<List<State>> states = starts.stream()
                .map(start -> states(model, start, inputs, steps))
                .toList();
        Arrays.setAll(
                distances,
                k -> Bond.complete(starts.size()).stream()
                        .mapToDouble(pair -> states.get(pair.i())
                                .get(k)
                                .traceDistance(states.get(pair.j()).get(k)))
                        .max()
                        .orElse(0));
        return distances;
    }

    /// The state after each of the rising numbers of inputs in `steps`.
    public static List<State> states(Model model, State start, Matrix inputs, int... steps) {
        try (var run = new Run(Machine.of(model, start, Measurement.EXACT), Accuracy.ROUNDING, 1)) {
            List<State> states = new ArrayList<>();
            for (int k = 0; k < steps.length; k++) {
                double[] saved = run.skip(inputs.rows(k == 0 ? 0 : steps[k - 1], steps[k]))
                        .save();
                states.add(State.of(model.qubits(), i -> saved[i]));
            }
            return states;
        }
    }
}
