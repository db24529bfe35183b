package org.qrc4j.operator;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;

/// What a reading gives the expectation value of: a [Pauli] string, or any Hermitian operator. Its `toString` names its
/// feature.
public sealed interface Observable extends Serializable permits Pauli, Observable.NamedOperator {
    /// The Hermitian operator.
    PauliSum operator();

    /// A Hermitian `operator` under this `name`. One that is a plain Pauli string keeps the string's name.
    static Observable of(String name, PauliSum operator) {
        if (!operator.isHermitian()) {
            throw new InputException(
                    "an observable must be Hermitian, but " + name + " is not; add the adjoint of each term");
        }
        Require.that(operator.qubits() > 0, "an observable", "an operator on some site, such as X0*Z2", name);
        var terms = operator.terms();
        return terms.size() == 1 && terms.containsValue(Complex.ONE)
                ? terms.firstKey()
                : new NamedOperator(name, operator);
    }

    /// The 2^k probabilities of the outcomes of k `sites` in Z, from 0…0 to 1…1 with the first site as the top bit. A
    /// name such as `P(2=0 3=1)` gives each site's outcome.
    static List<Observable> probabilities(List<Integer> sites) {
        Require.between(
                "the number of sites of probabilities",
                Require.distinct("the sites", sites).size(),
                1,
                8);
        sites.forEach(site -> Require.between("a site", site, 0, Pauli.MAX_SITES - 1));
        return IntStream.range(0, 1 << sites.size())
                .mapToObj(outcome -> {
                    var name = new StringJoiner(" ", "P(", ")");
                    PauliSum projector = PauliSum.IDENTITY;
                    for (int k = 0; k < sites.size(); k++) {
                        int bit = outcome >> (sites.size() - 1 - k) & 1;
                        name.add(sites.get(k) + "=" + bit);
                        projector = projector.times(PauliSum.of(Map.of(
                                Pauli.IDENTITY, Complex.of(0.5), Axis.Z.on(sites.get(k)), Complex.of(0.5 - bit))));
                    }
                    return of(name.toString(), projector);
                })
                .toList();
    }

    @Internal
    record NamedOperator(String name, PauliSum operator) implements Observable {
        @Override
        public String toString() {
            return name;
        }
    }
}
