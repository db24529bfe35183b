package org.qrc4j.model;

import java.io.Serializable;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.operator.Pauli;

/// The average effect of a weak measurement: on each site, the components off the axis that `basis`
/// has there shrink by `damping`. Sites where the basis is I are left alone.
public record Backaction(Pauli basis, double damping) implements Serializable {
    public Backaction {
        Require.fraction("damping", damping);
    }

    /// On how many sites the string with this index lies off the measured axis.
    public int offAxis(int index) {
        return Integer.bitCount(
                new Pauli(index).support() & basis.support() & new Pauli(index ^ basis.index()).support());
    }

    /// The factor on an expectation value, by the number of its sites that lie off the axis.
    public double[] factors() {
        return IntStream.rangeClosed(0, basis.weight())
                .mapToDouble(sites -> Math.pow(damping, sites))
                .toArray();
    }
}
