package org.qrc4j.step;

import java.util.List;
import java.util.SequencedMap;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;

/// A named gate.
///
/// @param sites the controls first
public record Gate(StandardGate kind, List<Integer> sites, List<Formula> angles) implements Channel {
    public Gate {
        sites = Channel.requireSites(sites);
        angles = List.copyOf(angles);
        Require.that(
                sites.size() == kind.sites(),
                "the number of sites of " + Names.of(kind),
                Integer.toString(kind.sites()),
                sites.size() + (sites.size() > kind.sites() ? "; write a gate for each" : ""));
        Require.that(
                angles.size() == kind.angles(),
                "the number of angles of " + Names.of(kind),
                Integer.toString(kind.angles()),
                angles.size());
    }

    @Override
    public List<Parameter> parameters() {
        return angles.stream()
                .map(angle -> new Parameter("angle", angle, Parameter.Domain.FINITE))
                .toList();
    }

    @Override
    public List<List<Operator>> kraus() {
        return List.of(List.of(kind.unitary(angles).map(a -> a.on(sites))));
    }

    @Override
    public Operation bound(Binding binding) {
        return new Gate(kind, sites, angles.stream().map(binding::of).toList());
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return angles.isEmpty()
                ? Operation.table("gate", Names.of(kind), "on", sites)
                : Operation.table("gate", Names.of(kind), "on", sites, "angle", angles);
    }
}
