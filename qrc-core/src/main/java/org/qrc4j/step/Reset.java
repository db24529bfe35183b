package org.qrc4j.step;

import java.util.List;
import java.util.SequencedMap;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;

/// Replaces each site by √(1−p)|0⟩ + √p|1⟩, where p is the `population`.
public record Reset(List<Integer> sites, Formula population) implements Channel {
    public Reset {
        sites = Channel.requireSites(sites);
        var _ = parameter(population);
    }

    private static Parameter parameter(Formula population) {
        return new Parameter("population", population, Parameter.Domain.FRACTION);
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(parameter(population));
    }

    @Override
    public List<List<Operator>> kraus() {
        Formula zero = parameter(population).root(1, -1);
        Formula one = parameter(population).root(0, 1);
        return onEachSite(
                Operator.of(zero, KetBra.ON_0).plus(Operator.of(one, KetBra.RAISE)),
                Operator.of(zero, KetBra.LOWER).plus(Operator.of(one, KetBra.ON_1)));
    }

    @Override
    public Operation bound(Binding binding) {
        return new Reset(sites, binding.of(population));
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return Operation.table("reset", sites, "population", population);
    }
}
