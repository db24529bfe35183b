package org.qrc4j.engine.pauli;

import org.qrc4j.operator.Variables;

/// A compiled map of the state that acts in an instant.
interface InstantMap {
    /// Maps `state`, in place or into `spare`, and returns the one that holds the result.
    long apply(long state, long spare, Variables variables);

    /// Those of one application.
    long multiplyAdds();
}
