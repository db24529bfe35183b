package org.qrc4j.diagnostics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.State;
import org.qrc4j.random.Rng;

/// Whether, and after how many inputs, features stop depending on the initial state.
///
/// The chosen start runs beside the mixed state and a Haar state. The excited state would not do: it can
/// meet the ground state long before the slow modes have died.
///
/// @param inputs how many it took to agree, or to give up
/// @param distances the largest difference of a feature between the runs, after each input
public record Forgetting(boolean forgets, int inputs, List<Double> distances) {
    public static final double AGREEMENT = 1e-8;
    public static final int MOST_INPUTS = 50_000;

    /// A distance that shrinks by less than 10% over this many inputs has stopped converging.
    private static final int PATIENCE = 2000;
    /// Distances wander with the inputs, so progress is judged on means over this many.
    private static final int WINDOW = 200;
    /// One feature can agree for a moment by crossing another, but not this many times running.
    private static final int STREAK = 5;

    private static final long PROBE_STREAM = 0x70726f6265L;

    /// Runs the three states of one simulator side by side.
    public static final class Probe {
        private final State start;
        private final long seed;
        private final Trajectory run;
        private final Trajectory mixed;
        private final Trajectory haar;

        public Probe(Simulator simulator, State start, long seed) {
            this.start = start;
            this.seed = seed;
            run = simulator.start(start);
            mixed = simulator.start(start);
            haar = simulator.start(start);
        }

        /// The run from the chosen start, where the last [#follow] left it.
        public Trajectory trajectory() {
            return run;
        }

        /// Starts afresh, and feeds `inputs` until the runs agree, stop converging or reach `limit`.
        public Forgetting follow(IntFunction<double[]> inputs, int limit) {
            run.restart(start);
            mixed.restart(State.mixed(start.qubits()));
            haar.restart(State.haar(start.qubits(), Rng.of(PROBE_STREAM, seed)));
            List<Double> distances = new ArrayList<>();
            int streak = 0;
            while (streak < STREAK && distances.size() < limit && !stalled(distances)) {
                double[] input = inputs.apply(distances.size());
                double[] features = run.step(input);
                double distance = Math.max(
                        Vectors.distance(features, mixed.step(input)), Vectors.distance(features, haar.step(input)));
                distances.add(distance);
                streak = distance <= AGREEMENT ? streak + 1 : 0;
            }
            return new Forgetting(streak == STREAK, distances.size(), distances);
        }

        private static boolean stalled(List<Double> distances) {
            int n = distances.size();
            return n > PATIENCE
                    && n % PATIENCE == WINDOW
                    && window(distances, n) > 0.9 * window(distances, n - PATIENCE);
        }

        private static double window(List<Double> distances, int end) {
            return distances.subList(end - WINDOW, end).stream()
                    .mapToDouble(Double::doubleValue)
                    .sum();
        }
    }

    public Forgetting {
        distances = List.copyOf(distances);
    }
}
