package org.qrc4j.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Adjoint;
import org.qrc4j.engine.Change;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;
import org.qrc4j.model.Design;
import org.qrc4j.model.Environment;
import org.qrc4j.model.Family;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.OperatorBasis;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// A run of 1,200 inputs, alone and with its derivative along every entry of a Kossakowski matrix.
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3)
@org.openjdk.jmh.annotations.Measurement(iterations = 3)
@Fork(1)
public class GradientBenchmark {
    private static final Matrix INPUTS = Matrix.ofColumn(Rng.of(1).uniforms(1200));

    @Param("5")
    public int qubits;

    /// Separate rates of loss, or one jump over all one-body operators.
    @Param({"local-rates", "one-body"})
    public String space = "";

    private boolean isLocal() {
        return space.equals("local-rates");
    }

    private Model model() {
        Rng g = Rng.of(2);
        PauliSum jump = PauliSum.sum(OperatorBasis.ONE_BODY.on(qubits).stream()
                .map(operator -> operator.times(new Complex(g.normal(), g.normal())))
                .toList());
        Environment environment = isLocal()
                ? Family.LOCAL
                : Environment.of(List.of(new Jump(jump, 1))).atStrength(1);
        return Reservoir.STANDARD.withQubits(qubits).model(Design.of(space, environment), 1);
    }

    private List<Change> changes() {
        List<PauliSum> basis = (isLocal() ? OperatorBasis.LOWERING : OperatorBasis.ONE_BODY).on(qubits);
        return basis.stream()
                .flatMap(a -> isLocal()
                        ? Stream.of(Change.ofJump(a, a))
                        : basis.stream()
                                .flatMap(b -> Stream.of(Change.ofJump(a, b), Change.ofJump(a, b.times(Complex.I)))))
                .toList();
    }

    @Benchmark
    public Matrix forward() {
        try (var run = new Run(
                Machine.of(
                        model(),
                        InitialState.Standard.GROUND.state(qubits, 1),
                        org.qrc4j.measurement.Measurement.EXACT),
                Accuracy.STANDARD,
                1)) {
            return run.run(INPUTS);
        }
    }

    @Benchmark
    public double[] gradient() {
        try (var run = new Adjoint(model(), InitialState.Standard.GROUND.state(qubits, 1), INPUTS, Accuracy.STANDARD)) {
            return run.derivatives(run.features(), changes());
        }
    }
}
