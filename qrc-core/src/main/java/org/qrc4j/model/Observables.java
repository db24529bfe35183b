package org.qrc4j.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.operator.Axis;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// The usual observables.
public final class Observables {
    private Observables() {}

    /// The paper's: every X_i, Y_i, Z_i, then every X_iX_j, Y_iY_j, Z_iZ_j.
    public static List<Observable> standard(int qubits) {
        Model.requireQubits(qubits);
        List<Observable> strings = new ArrayList<>();
        for (Axis axis : Axis.values()) {
            IntStream.range(0, qubits).forEach(site -> strings.add(axis.on(site)));
        }
        for (Axis axis : Axis.values()) {
            Bond.complete(qubits).forEach(bond -> strings.add(axis.on(bond.i(), bond.j())));
        }
        return List.copyOf(strings);
    }

    /// One string, such as `X0*Z2`.
    public static Pauli parse(String text) {
        var terms = PauliSum.parse(text).terms();
        boolean plain = terms.size() == 1
                && terms.containsValue(Complex.ONE)
                && terms.firstKey().weight() > 0;
        Require.that(plain, "an observable", "one Pauli string with no factor, such as X0*Z2", text);
        return terms.firstKey();
    }
}
