package org.qrc4j.diagnostics;

import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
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
        try (var simulator = new Simulator(model, Accuracy.ROUNDING, 1)) {
            List<Trajectory> runs = starts.stream().map(simulator::start).toList();
            for (int k = 0; k < steps.length; k++) {
                Matrix next = model.onChannels(inputs.rows(k == 0 ? 0 : steps[k - 1], steps[k]));
                List<State> states =
                        runs.stream().map(run -> run.skip(next).state()).toList();
                distances[k] = Bond.complete(states.size()).stream()
                        .mapToDouble(pair -> states.get(pair.i()).traceDistance(states.get(pair.j())))
                        .max()
                        .orElse(0);
            }
        }
        return distances;
    }
}
