package org.qrc4j;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Simulator;
import org.qrc4j.engine.Trajectory;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.QuantumMachine;
import org.qrc4j.machine.Run;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Couplings;
import org.qrc4j.model.Design;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Graph;
import org.qrc4j.model.Hamiltonian;
import org.qrc4j.model.InitialState;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Reservoir;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Evolve;

/// Small models with known answers. The answers in the tests come from dense exponentials in NumPy and from the
/// paper's own code.
public final class Fixtures {
    /// The first of the paper's reservoirs.
    public static final long FIRST_SEED = 518677875;

    private Fixtures() {}

    public static List<Jump> jumps(String... expressions) {
        return Stream.of(expressions).map(Jump::parse).toList();
    }

    /// No drive, and one step of length `time`.
    public static Model undriven(int qubits, String hamiltonian, double time, String... jumps) {
        return Model.of(qubits, PauliSum.parse(hamiltonian), List.of(), jumps(jumps), time);
    }

    /// Three qubits with J = 0.8, −0.5, 0.3, times `scale`.
    public static Reservoir three(double scale) {
        return Reservoir.STANDARD
                .withQubits(3)
                .withHamiltonian(Hamiltonian.STANDARD.withCouplings(
                        Couplings.given(Graph.Shape.COMPLETE, List.of(0.8, -0.5, 0.3))
                                .times(scale)));
    }

    public static Model three(Design design) {
        return three(1).model(design, 0);
    }

    /// Park and Miller's sequence from `start`, over its modulus.
    public static Matrix lehmer(long start, int count) {
        long modulus = Integer.MAX_VALUE;
        return Matrix.ofColumn(LongStream.iterate(start, x -> 48271 * x % modulus)
                .skip(1)
                .limit(count)
                .mapToDouble(x -> (double) x / modulus)
                .toArray());
    }

    /// With exact features.
    public static QuantumMachine machine(Model model, State start) {
        return QuantumMachine.of(model, InitialState.of(start), 0, Measurement.EXACT);
    }

    /// A feature row per row of `inputs`.
    public static Matrix features(Model model, State start, Matrix inputs) {
        try (var run = new Run(machine(model, start), Accuracy.STANDARD.and(Accuracy.over(inputs.rows())), 1)) {
            return run.run(inputs);
        }
    }

    /// The state after `inputs`.
    public static State after(Model model, State start, Matrix inputs) {
        try (var simulator = new Simulator(model, Accuracy.ROUNDING, 1)) {
            Trajectory run = simulator.start(start);
            IntStream.range(0, inputs.rows()).forEach(k -> run.step(inputs.row(k)));
            return run.state();
        }
    }

    public static double dt(Model model) {
        return model.duration(Variables.all(0));
    }

    /// The same with each evolution this long.
    public static Model withDt(Model model, double dt) {
        return model.withStep(model.step().stream()
                .map(o -> o instanceof Evolve e ? new Evolve(Formula.of(dt), e.readings()) : o)
                .toList());
    }

    /// The same with qubit 0 reset to the input first.
    public static Model withReset(Model model) {
        return model.withStep(Encoding.RESET.step(dt(model), model.readings()));
    }

    /// The rows after a washout of 200.
    public static Matrix washedOut(Model model, State start, Matrix inputs) {
        try (var run = new Run(Machine.of(model, start, Measurement.EXACT), Accuracy.ROUNDING, 1)) {
            return run.skip(inputs.rows(0, 200)).run(inputs.rows(200, inputs.rows()));
        }
    }

    /// A random operator of `terms` strings on up to `reach` sites each.
    public static PauliSum randomOperator(Rng g, int qubits, int terms, int reach, boolean hermitian) {
        return PauliSum.sum(terms, _ -> {
            int index = 0;
            for (long k = g.integer(reach + 1); k > 0; k--) {
                index ^= (int) (1 + g.integer(3)) << (2 * g.integer(qubits));
            }
            return PauliSum.of(new Pauli(index)).times(new Complex(g.uniform(-1, 1), hermitian ? 0 : g.uniform(-1, 1)));
        });
    }

    /// Complex jumps, terms on up to three sites, two inputs, a rate that follows one of them, and any encoding.
    public static Model randomModel(Rng g, int qubits, double largestRate) {
        List<Jump> jumps = new ArrayList<>();
        for (long k = g.integer(4); k > 0; k--) {
            jumps.add(new Jump(randomOperator(g, qubits, 3, 2, false), largestRate * Math.pow(g.uniform(), 2)));
        }
        jumps.add(new Jump(
                randomOperator(g, qubits, 2, 1, false), new Rate.Softplus(g.uniform(), g.normal(), g.normal(), 1)));
        List<PauliSum> drives = List.of(randomOperator(g, qubits, 3, 1, true), randomOperator(g, qubits, 2, 2, true));
        Model model =
                Model.of(qubits, randomOperator(g, qubits, 3 * qubits, 3, true), drives, jumps, g.uniform(0.05, 1.5));
        return (g.integer(3) == 0 ? withReset(model) : model).withVirtualNodes(1 + (int) g.integer(3));
    }

    /// f′(0) by central differences of fourth order.
    public static double derivative(double step, DoubleUnaryOperator f) {
        DoubleUnaryOperator central = h -> (f.applyAsDouble(h) - f.applyAsDouble(-h)) / (2 * h);
        return (4 * central.applyAsDouble(step) - central.applyAsDouble(2 * step)) / 3;
    }
}
