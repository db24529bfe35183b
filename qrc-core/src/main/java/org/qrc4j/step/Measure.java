package org.qrc4j.step;

import java.util.List;
import java.util.SequencedMap;
import org.qrc4j.operator.Operator;

/// A measurement of each site in Z, averaged over its outcomes.
public record Measure(List<Integer> sites) implements Channel {
    public Measure {
        sites = Channel.requireSites(sites);
    }

    @Override
    public List<List<Operator>> kraus() {
        return onEachSite(Operator.of(KetBra.ON_0), Operator.of(KetBra.ON_1));
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return Operation.table("measure", sites);
    }
}
