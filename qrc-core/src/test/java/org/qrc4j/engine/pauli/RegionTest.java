package org.qrc4j.engine.pauli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.qrc4j.model.Bond;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;

class RegionTest {
    /// From 10 qubits on, a product works piece by piece. Here it is held against each term on its own.
    @Test
    void aProductInPiecesIsTheSumOfItsTerms() {
        int qubits = 10;
        Rng g = Rng.of(1);
        PauliSum h = PauliSum.sum(Bond.complete(qubits).stream()
                .map(bond -> PauliSum.of(Axis.X.on(bond.i()))
                        .times(PauliSum.of(Axis.Y.on(bond.j())))
                        .times(g.normal()))
                .toList());
        double[] v = g.uniforms(1 << (2 * qubits));
        Model model = Model.of(qubits, h, List.of(), List.of(), 1);
        try (var space = new VectorMemory(qubits, 2)) {
            long source = space.newVector();
            long target = space.newVector();
            space.set(source, i -> v[i]);
            space.copy(target, source);
            var generator = new Generator(model, space, part -> part);
            generator.set(generator.weights(Variables.all(0)), 1, 0.5);
            generator.apply(source, target, 2);
            for (int i = 0; i < v.length; i += 997) {
                double expected = 2.5 * v[i];
                for (var term : h.terms().entrySet()) {
                    int j = i ^ term.getKey().index();
                    int phase = Pauli.phase(term.getKey().index(), j);
                    expected += phase % 2 * (2 - phase) * 2 * term.getValue().re() * v[j];
                }
                assertThat(space.get(target, i)).isCloseTo(expected, within(1e-12));
            }
        }
    }
}
