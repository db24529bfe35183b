package org.qrc4j.step;

import java.util.SequencedMap;

/// One reading of the observables.
public record Read() implements Operation {
    @Override
    public int readings() {
        return 1;
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return Operation.table("read", true);
    }
}
