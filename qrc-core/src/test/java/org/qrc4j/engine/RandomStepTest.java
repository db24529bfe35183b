package org.qrc4j.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.Fixtures;
import org.qrc4j.RandomSteps;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Rate;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Operation;

/// Steps of all operations, with feedback, against the dense twin. `-Dqrc.steps=50` draws that many of each size.
@Tag("width")
class RandomStepTest {
    @ParameterizedTest
    @CsvSource({"1, 25", "2, 25", "3, 15", "4, 2", "5, 2", "6, 1"})
    void theKernelMatchesTheDenseTwin(int qubits, int models) {
        double worst = IntStream.range(0, Integer.getInteger("qrc.steps", models))
                .mapToDouble(seed -> {
                    Rng g = Rng.of(16, qubits, seed);
                    double error = error(new RandomSteps(g, qubits, true).model(), g, qubits < 4 ? 6 : 2);
                    assertThat(error).as("seed %d", seed).isLessThan(1e-10);
                    return error;
                })
                .max()
                .orElseThrow();
        System.out.println("Largest error of a random step at " + qubits + " qubits: " + worst);
    }

    /// Such a matrix leaves the kernel no site for its tile.
    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5})
    void aUnitaryOnAllSitesMatches(int qubits) {
        Rng g = Rng.of(qubits);
        Integer[] sites =
                IntStream.range(0, qubits).mapToObj(k -> (k + 2) % qubits).toArray(Integer[]::new);
        ComplexMatrix unitary = RandomSteps.kraus(g, qubits, 1).getFirst();
        assertThat(error(
                        new Model(
                                qubits,
                                Operator.ZERO,
                                List.of(),
                                List.of(Operation.unitary(unitary, sites)),
                                Observables.standard(qubits)),
                        g,
                        2))
                .isLessThan(1e-10);
    }

    /// The plan of a series is made for the usual values of each weight, and for ten that vary.
    @ParameterizedTest
    @ValueSource(strings = {"X0/(s + 0.001)", "90*exp(-1e4*(s - 0.05)^2)*X0*X1", "many"})
    void weightsFarOutsideTheirUsualRangeMatch(String term) {
        String text = term.equals("many")
                ? IntStream.range(0, 14)
                        .mapToObj(k -> "3*sin(" + (k + 1) + "*s + " + k + ")*" + "XYZ".charAt(k % 3) + k % 2)
                        .collect(Collectors.joining("+"))
                : term;
        var model = new Model(
                2,
                Operator.parse("Z0*Z1 + " + text),
                List.of(new Jump(
                        Operator.parse("Sm0 + s*Sp1"), Rate.of(Formula.parse("0.1 + 300*exp(-1e4*(s - 0.05)^2)")))),
                Encoding.DRIVE.step(0.4, 2),
                Observables.standard(2));
        Matrix inputs = Matrix.ofColumn(0.5, 0.05, 0.9, 0.002);
        Trajectory twin = DenseBackend.start(model, State.ground(2));
        assertThat(Fixtures.features(model, State.ground(2), inputs)
                        .distance(Matrix.ofRows(4, model.features(), k -> twin.step(inputs.row(k)))))
                .isLessThan(1e-10);
    }

    private static double error(Model model, Rng g, int steps) {
        State start = State.haar(model.qubits(), g);
        Matrix inputs = Matrix.of(steps, model.channels(), (_, _) -> g.uniform());
        Trajectory twin = DenseBackend.start(model, start);
        return Fixtures.features(model, start, inputs)
                .distance(Matrix.ofRows(steps, model.features(), k -> twin.step(inputs.row(k))));
    }
}
