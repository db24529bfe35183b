package org.qrc4j.benchmarks;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.qrc4j.diagnostics.Inspection;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.experiment.Condition;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Setup;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Protocol;

/// Prints the multiply-adds that one core can do in a second; then, for each experiment file, those that one
/// input of its first reservoir needs, and the seconds that it takes once the engine is compiled.
public final class Arithmetic {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int ROUNDS = 20_000;
    private static final int CHAINS = 10;
    private static final long SECOND = 1_000_000_000;

    private static final double[] SINK = new double[CHAINS * DOUBLES.length()];

    private Arithmetic() {}

    public static void main(String[] files) {
        double shortest = Double.POSITIVE_INFINITY;
        for (long end = System.nanoTime() + 2 * SECOND; System.nanoTime() < end; ) {
            long start = System.nanoTime();
            multiplyAdd();
            shortest = Math.min(shortest, (double) (System.nanoTime() - start) / SECOND);
        }
        System.out.println((double) ROUNDS * SINK.length / shortest);
        // Twice to compile the engine.
        measure(Path.of(files[0]));
        measure(Path.of(files[0]));
        Stream.of(files).map(Path::of).map(Arithmetic::measure).forEach(System.out::println);
    }

    /// Ten independent chains keep two units of latency four busy.
    private static void multiplyAdd() {
        var c = DoubleVector.broadcast(DOUBLES, 0.5);
        DoubleVector a0 = c.add(0), a1 = c.add(1), a2 = c.add(2), a3 = c.add(3), a4 = c.add(4);
        DoubleVector a5 = c.add(5), a6 = c.add(6), a7 = c.add(7), a8 = c.add(8), a9 = c.add(9);
        for (int round = 0; round < ROUNDS; round++) {
            a0 = c.fma(c, a0);
            a1 = c.fma(c, a1);
            a2 = c.fma(c, a2);
            a3 = c.fma(c, a3);
            a4 = c.fma(c, a4);
            a5 = c.fma(c, a5);
            a6 = c.fma(c, a6);
            a7 = c.fma(c, a7);
            a8 = c.fma(c, a8);
            a9 = c.fma(c, a9);
        }
        a0.add(a1)
                .add(a2)
                .add(a3)
                .add(a4)
                .add(a5)
                .add(a6)
                .add(a7)
                .add(a8)
                .add(a9)
                .intoArray(SINK, 0);
    }

    private static String measure(Path file) {
        Experiment experiment = new ExperimentFile(file, Map.of(), Purpose.SIMULATE).experiment();
        Setup setup = experiment.setup(Condition.NONE);
        long seed = experiment.seeds().getFirst();
        try (var simulator = new Simulator(
                setup.reservoir().model(setup.designs().getFirst(), seed),
                Accuracy.over(Protocol.STANDARD.length()),
                1)) {
            Trajectory run = simulator.start(setup.reservoir().start(seed));
            Rng g = setup.reservoir().stream(seed);
            int length = setup.protocol().length();
            // A state that fades stops costing time, so such a model is timed over whole runs.
            int batch = Inspection.isUnital(simulator.model()) ? length : 1;
            long start = System.nanoTime();
            int inputs = 0;
            while (inputs % batch != 0 || System.nanoTime() - start < SECOND) {
                run.step(g.uniform());
                if (++inputs % length == 0) {
                    run.restart(setup.reservoir().start(seed));
                }
            }
            return (double) simulator.multiplyAdds() / inputs + " "
                    + (double) (System.nanoTime() - start) / SECOND / inputs;
        }
    }
}
