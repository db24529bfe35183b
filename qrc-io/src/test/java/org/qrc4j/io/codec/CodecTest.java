package org.qrc4j.io.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Family;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Model;
import org.qrc4j.model.Rate;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Gate;
import org.qrc4j.step.Operation;
import org.qrc4j.step.StandardGate;
import tools.jackson.core.type.TypeReference;

class CodecTest {
    private static Map<String, Object> throughJson(Map<String, Object> tables) {
        return Codec.JSON.readValue(Codec.JSON.writeValueAsString(tables), new TypeReference<>() {});
    }

    @Property(tries = 40, seed = "1")
    void aModelComesBackEqual(@ForAll @LongRange(min = 0) long seed, @ForAll StandardGate gate, @ForAll Family family) {
        Rng g = Rng.of(seed);
        Supplier<Formula> formula = () -> Formula.parse("cos(" + g.normal() + "*s1 - f" + g.integer(4) + "/3)^2");
        Complex a = Complex.phase(g.normal()).times(0.6);
        ComplexMatrix unitary =
                ComplexMatrix.of(2, 2, (i, j) -> i == j ? (i == 0 ? a : a.conjugate()) : Complex.of(0.8 * (j - i)));
        ComplexMatrix half = ComplexMatrix.of(2, 2, (i, j) -> unitary.get(i, j).times(Math.sqrt(0.5)));
        Model preset = Reservoir.STANDARD.withQubits(3).model(Design.of(family), seed / 2);
        Model model = preset.withJumps(Stream.concat(
                                preset.jumps().stream(),
                                Stream.of(
                                        new Jump(Operator.parse("Sm0 + exp(1j*s)*Sm1"), Rate.of(formula.get())),
                                        new Jump(PauliSum.lowering(2), new Rate.Softplus(1, g.normal(), 2, 1))))
                        .toList())
                .withStep(List.of(
                        Operation.reset(formula.get(), 2, 0),
                        new Gate(
                                gate,
                                List.of(2, 0, 1).subList(0, gate.sites()),
                                Stream.generate(formula).limit(gate.angles()).toList()),
                        Operation.unitary(unitary, 1),
                        Operation.kraus(List.of(half, half), 0),
                        Operation.channel("depolarising", formula.get(), 1, 2),
                        Operation.evolve(formula.get(), 2),
                        Operation.measure(1),
                        Operation.read()));
        assertThat(Codec.model(throughJson(Codec.write(model)))).isEqualTo(model);
    }

    @Test
    void soDoesAMeasurement() {
        assertThat(List.of(
                        Measurement.EXACT,
                        new Measurement.Independent(7),
                        new Measurement.Grouped(List.of(1L, 2L, 3L)),
                        new Measurement.Weak(0.3, 9),
                        new Measurement.Weak(0.3, List.of())))
                .allSatisfy(measurement -> assertThat(Codec.measurement(throughJson(Codec.write(measurement))))
                        .isEqualTo(measurement));
    }
}
