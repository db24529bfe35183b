package org.qrc4j.benchmarks;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.random.Rng;
import org.qrc4j.task.Memory;
import org.qrc4j.task.Protocol;
import org.qrc4j.task.RandomInputTask;
import org.qrc4j.task.Tasks;

/// Training and scoring a readout of five qubits.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@org.openjdk.jmh.annotations.Measurement(iterations = 3, time = 1)
@Fork(1)
public class ReadoutBenchmark {
    @Param({"stm", "parity"})
    public String task = "";

    private RandomInputTask scored = Memory.STM;
    private Matrix inputs = Matrix.ofColumn();
    private Matrix features = Matrix.ofColumn();

    @Setup
    public void simulate() {
        scored = (RandomInputTask) Tasks.named(task);
        inputs = scored.inputs(Rng.of(1), Protocol.STANDARD.length());
        Model model = Reservoir.STANDARD.withVirtualNodes(scored.virtualNodes()).model(Design.of(Family.LOCAL), 1);
        try (var run =
                new Run(Machine.of(model, Reservoir.STANDARD.start(1), org.qrc4j.measurement.Measurement.EXACT))) {
            features = run.run(inputs).rows(Protocol.STANDARD.washout(), inputs.rows());
        }
    }

    @Benchmark
    public Map<String, Double> fixed() {
        return scored.score(inputs, features, Protocol.STANDARD);
    }

    @Benchmark
    public Map<String, Double> selected() {
        return scored.score(inputs, features, Protocol.SELECTED);
    }
}
