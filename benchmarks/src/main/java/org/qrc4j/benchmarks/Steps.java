package org.qrc4j.benchmarks;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Backends;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.random.Rng;

/// For each experiment file, prints its back end, the seconds per input of a run of 1,200 with its set-up, and the
/// features after the input 0.3. Java has compiled the code by then.
public final class Steps {
    private static final int INPUTS = 1200;
    private static final double SECONDS = 1.5;

    private Steps() {}

    public static void main(String[] files) {
        for (String file : files) {
            Experiment experiment = new ExperimentFile(Path.of(file), Map.of(), Purpose.SIMULATE).experiment();
            Setup setup = experiment.setup(Condition.NONE);
            var machine = (QuantumMachine)
                    setup.machine(setup.designs().getFirst(), experiment.seeds().getFirst());
            double least = Double.POSITIVE_INFINITY;
            for (long start = System.nanoTime(); since(start) < 2 * SECONDS; ) {
                least = Math.min(least, perInput(machine));
            }
            try (var run = new Run(machine)) {
                System.out.println(Backends.cheapest(machine.model()).getClass().getSimpleName() + " " + least + " "
                        + Arrays.stream(run.step(Vectors.filled(machine.channels(), 0.3)))
                                .mapToObj(Double::toString)
                                .collect(Collectors.joining(" ")));
            }
        }
    }

    /// A slow model takes fewer inputs, which stand for the rest.
    private static double perInput(Machine machine) {
        long start = System.nanoTime();
        try (var run = new Run(machine, Accuracy.over(INPUTS), 1)) {
            Rng g = Rng.of(1);
            run.step(g.uniforms(machine.channels()));
            double setUp = since(start);
            int done = 0;
            do {
                int more = Math.clamp(done, 1, Math.min(64, INPUTS - done));
                run.run(Matrix.of(more, machine.channels(), (_, _) -> g.uniform()));
                done += more;
            } while (done < INPUTS && since(start) - setUp < SECONDS);
            return setUp / INPUTS + (since(start) - setUp) / done;
        }
    }

    private static double since(long start) {
        return (double) (System.nanoTime() - start) / 1e9;
    }
}
