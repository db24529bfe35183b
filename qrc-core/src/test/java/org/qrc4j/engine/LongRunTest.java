package org.qrc4j.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// Errors add up in whatever is barely damped, so these runs are long. `-Dqrc.models=500` draws more models.
class LongRunTest {
    private static final int INPUTS = 10_000;

    @Test
    void aQubitThatBarelyFeelsTheLossStaysRight() {
        Model model = Model.of(
                2,
                PauliSum.parse("0.7*Z0 + 2.3*X1 + 0.02*X0*Z1"),
                List.of(PauliSum.parse("0.4*X0")),
                Fixtures.jumps("1.8*Sm0"),
                0.3);
        assertThat(error(model, Rng.of(1), 16)).isLessThan(1e-10);
    }

    /// At the input 0.37 the drive cancels the only link to the loss, so no look at other inputs would find the mode.
    @Test
    void aModeThatOnlyOneInputLeavesUndampedStaysRight() {
        Model model = Model.of(
                2,
                PauliSum.parse("3*Z0 + 3*Z1 - 1.48*X0*X1"),
                List.of(PauliSum.parse("4*X0*X1")),
                Fixtures.jumps("2*Sm0"),
                1);
        assertThat(error(model, Rng.of(2), () -> new double[] {0.37})).isLessThan(1e-10);
    }

    /// ⟨X⟩ = cos(2ωt) exactly, and 1.25 · t is exact in binary.
    @ParameterizedTest
    @ValueSource(ints = {1200, 200_000})
    void theErrorOfAWholeRunDoesNotGrowWithItsLength(int inputs) {
        Model model = Fixtures.undriven(2, "1.25*Z0", 1, "3*Sm1");
        State plus = State.pure(new double[] {1, 0, 1, 0}, new double[4]);
        Matrix features = Fixtures.features(model, plus, Matrix.zero(inputs, 1));
        assertThat(Vectors.distance(
                        features.column(0),
                        IntStream.rangeClosed(1, inputs)
                                .mapToDouble(t -> Math.cos(2.5 * t))
                                .toArray()))
                .isLessThan(1e-10);
    }

    @Test
    void modelsWithWidelyDifferentRatesMatchTheMatrixExponential() {
        double worst = IntStream.range(0, Integer.getInteger("qrc.models", 16))
                .parallel()
                .mapToDouble(seed -> {
                    Rng g = Rng.of(14, seed);
                    Model model = stiffModel(g);
                    double error = error(model, g, List.of(1, 2, 16).get(seed % 3));
                    assertThat(error).as("seed %d", seed).isLessThan(1e-10);
                    return error;
                })
                .max()
                .orElseThrow();
        System.out.println("Largest error over 10,000 inputs: " + worst);
    }

    /// Each site has an energy scale, and a rate and links that span ten orders of magnitude. dt times the largest
    /// coefficient or rate lies between 0.1 and 10.
    private static Model stiffModel(Rng g) {
        int qubits = 1 + (int) g.integer(3);
        DoubleSupplier weak = () -> Math.pow(10, g.uniform(-10, 0));
        Function<Integer, PauliSum> axis = site ->
                PauliSum.of(List.of(Axis.values()).get((int) g.integer(3)).on(site));
        List<PauliSum> terms = new ArrayList<>();
        List<Jump> jumps = new ArrayList<>();
        for (int site = 0; site < qubits; site++) {
            terms.add(axis.apply(site).times(g.uniform(-1, 1)));
            terms.add(axis.apply(site).times(g.uniform(-1, 1)));
            if (site > 0) {
                terms.add(axis.apply(site - 1).times(axis.apply(site)).times(Math.sqrt(weak.getAsDouble())));
            }
            PauliSum operator = g.integer(3) > 0 ? PauliSum.lowering(site) : axis.apply(site);
            jumps.add(new Jump(operator, site == 0 && qubits > 1 ? g.uniform() : weak.getAsDouble()));
        }
        double dt = Math.min(10, Math.pow(10, g.uniform(-1, 1.2)));
        PauliSum drive = axis.apply((int) g.integer(qubits)).times(g.uniform());
        Model model = Model.of(qubits, PauliSum.sum(terms), List.of(drive), jumps, dt);
        return (g.integer(5) == 0 ? Fixtures.withReset(model) : model).withVirtualNodes(1 + (int) g.integer(2));
    }

    /// With inputs from a few `levels`, so that the twin needs few exponentials. One level is the hardest.
    private static double error(Model model, Rng g, int levels) {
        double[] values = g.uniforms(levels);
        return error(model, g, () -> new double[] {values[(int) g.integer(levels)]});
    }

    private static double error(Model model, Rng g, Supplier<double[]> inputs) {
        double[] re = g.normals(1 << model.qubits());
        double[] im = g.normals(1 << model.qubits());
        Trajectory twin = DenseBackend.start(model, State.pure(re, im));
        double error = 0;
        try (var simulator = new Simulator(model, Accuracy.STANDARD, 1)) {
            Trajectory run = simulator.start(State.pure(re, im));
            for (int k = 0; k < INPUTS; k++) {
                double[] input = inputs.get();
                error = Math.max(error, Vectors.distance(run.step(input), twin.step(input)));
            }
        }
        return error;
    }
}
