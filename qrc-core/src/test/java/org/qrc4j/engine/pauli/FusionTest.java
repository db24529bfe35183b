package org.qrc4j.engine.pauli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.qrc4j.RandomSteps;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;
import org.qrc4j.step.Channel;
import org.qrc4j.step.Operation;

/// Layers of single-site maps and runs of Clifford gates, against one general pass for each map.
@Tag("width")
class FusionTest {
    private static List<Operation> circuit(int qubits, Rng g) {
        List<Operation> step = new ArrayList<>();
        for (int layer = 0; layer < 2; layer++) {
            for (int k = 0; k < 2 * qubits; k++) {
                int site = (int) g.integer(qubits);
                step.add(
                        switch (k % 4) {
                            case 0 ->
                                Operation.gate(
                                        "u3",
                                        Stream.of("s", "2*s + 1", "0.4")
                                                .map(Formula::parse)
                                                .toList(),
                                        site);
                            case 1 -> Operation.channel("amplitude-damping", Formula.parse("s/3"), site);
                            default ->
                                Operation.unitary(RandomSteps.kraus(g, 1, 1).getFirst(), site);
                        });
            }
            for (int k = 0; qubits > 1 && k < qubits + 2; k++) {
                int site = (int) g.integer(qubits);
                step.add(Operation.gate(
                        List.of("cx", "cy", "cz", "swap").get((int) g.integer(4)),
                        List.of(),
                        site,
                        (site + 1 + (int) g.integer(qubits - 1)) % qubits));
            }
        }
        IntStream.range(0, qubits)
                .forEach(site -> step.add(
                        Operation.gate(List.of("rx", "ry", "rz").get(site % 3), List.of(Formula.parse("2*s")), site)));
        return step;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 9})
    void fusedMapsAndTheirTransposesEqualTheMapsOneByOne(int qubits) {
        Rng g = Rng.of(qubits);
        List<Operation> step = circuit(qubits, g);
        List<List<Operator>> maps = step.stream()
                .flatMap(operation -> ((Channel) operation).kraus().stream())
                .toList();
        double[] start = g.uniforms(1 << (2 * qubits));
        Variables variables = Variables.all(0.3);
        for (boolean transposed : List.of(false, true)) {
            try (var space = new VectorMemory(qubits, 2)) {
                long fast = space.newVector();
                space.set(fast, i -> start[i]);
                fast = new Instants(step, space, transposed).apply(step.size() - 1, fast, variables);
                long slow = space.newVector();
                space.set(slow, i -> start[i]);
                for (List<Operator> map : transposed ? maps.reversed() : maps) {
                    slow = new Fused(Fused.Form.GENERAL, List.of(map))
                            .compile(space, transposed)
                            .apply(slow, space.newVector(), variables);
                }
                Kernel.set(slow, start[0]);
                assertThat(Vectors.distance(space.toArray(fast), space.toArray(slow)))
                        .isLessThan(1e-13);
            }
        }
    }

    @Test
    void aCircuitTakesOnePassForEachLayer() {
        assertThat(Fusion.of(circuit(9, Rng.of(1)), new Layout(9)).getLast())
                .hasSizeLessThanOrEqualTo(5)
                .extracting(Fused::form)
                .containsOnly(Fused.Form.SINGLE_SITES, Fused.Form.CLIFFORD);
    }
}
