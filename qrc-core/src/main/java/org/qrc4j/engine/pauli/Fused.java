package org.qrc4j.engine.pauli;

import java.util.List;
import org.qrc4j.operator.Operator;

/// Maps ρ → Σ KρK† that follow each other and are applied as one.
///
/// @param maps in order, each as its operators K
record Fused(Form form, List<List<Operator>> maps) {
    /// What all its maps have in common, and so how they are applied.
    enum Form {
        /// Each acts on one site.
        SINGLE_SITES,
        /// Each turns Pauli strings into Pauli strings.
        CLIFFORD,
        /// There is only one, of any kind.
        GENERAL
    }

    /// @param transposed whether to compile the map on observables
    InstantMap compile(VectorMemory space, boolean transposed) {
        return switch (form) {
            case SINGLE_SITES -> new SiteLayer(maps, space, transposed);
            case CLIFFORD -> new CliffordMap(maps, space, transposed);
            case GENERAL -> new KrausMap(maps.getFirst(), space, map -> transposed ? map.transposed() : map);
        };
    }
}
