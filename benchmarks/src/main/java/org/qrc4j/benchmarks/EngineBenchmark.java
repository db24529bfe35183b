package org.qrc4j.benchmarks;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.model.Design;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.random.Rng;

/// The kernel through one step, and the building of the generator.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@org.openjdk.jmh.annotations.Measurement(iterations = 3, time = 1)
@Fork(1)
public class EngineBenchmark {
    private static final long SEED = 518677875;

    @Param({"5", "8"})
    public int qubits;

    @Param({"local", "collective"})
    public String design = "";

    private final Rng inputs = Rng.of(1);
    private @Nullable Simulator simulator;
    private @Nullable Trajectory run;

    private Model model() {
        return Reservoir.STANDARD.withQubits(qubits).model(Design.named(design), SEED);
    }

    @Setup
    public void open() {
        simulator = new Simulator(model(), Accuracy.STANDARD, 1);
        run = simulator.start(InitialState.Standard.GROUND.state(qubits, SEED));
    }

    @TearDown
    public void close() {
        Objects.requireNonNull(simulator).close();
    }

    @Benchmark
    public double[] step() {
        return Objects.requireNonNull(run).step(inputs.uniform());
    }

    @Benchmark
    public void build() {
        new Simulator(model(), Accuracy.STANDARD, 1).close();
    }
}
