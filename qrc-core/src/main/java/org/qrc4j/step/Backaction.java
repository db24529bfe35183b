package org.qrc4j.step;

import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// The average effect of a weak measurement: on each site, the components off the axis that `basis` has there shrink by
/// `damping`. Sites where the basis is I are left alone.
public record Backaction(Pauli basis, double damping) implements Channel {
    public Backaction {
        Require.fraction("damping", damping);
    }

    @Override
    public List<Integer> sites() {
        return IntStream.range(0, basis.qubits())
                .filter(site -> (basis.support() >> site & 1) != 0)
                .boxed()
                .toList();
    }

    @Override
    public List<List<Operator>> kraus() {
        return sites().stream()
                .map(site -> List.of(
                        Operator.of(PauliSum.IDENTITY.times(Math.sqrt((1 + damping) / 2))),
                        Operator.of(PauliSum.of(basis.within(1 << site)).times(Math.sqrt((1 - damping) / 2)))))
                .toList();
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return Operation.table("backaction", basis.toString(), "damping", damping);
    }
}
