package org.qrc4j.step;

import java.util.List;
import java.util.SequencedMap;
import org.qrc4j.Require;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;

/// Evolution under the model's Hamiltonian and jumps.
///
/// @param readings how many times, evenly spaced and ending with it, the observables are read
public record Evolve(Formula time, int readings) implements Operation {
    public static final int MAX_READINGS = 1000;

    public Evolve {
        if (time instanceof Formula.Literal(double value)) {
            requireTime("evolve", value);
        }
        Require.between("readings", readings, 0, MAX_READINGS);
    }

    /// Any choice of units fits, with room to square.
    public static void requireTime(String field, double time) {
        Require.that(Require.positive(field, time) >= 1e-100 && time <= 1e100, field, "between 1e-100 and 1e100", time);
    }

    @Override
    public Operation bound(Binding binding) {
        return new Evolve(binding.of(time), readings);
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return Operation.table("evolve", time, "readings", readings);
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(new Parameter("the time", time, Parameter.Domain.NON_NEGATIVE));
    }
}
