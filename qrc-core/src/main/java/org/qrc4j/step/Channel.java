package org.qrc4j.step;

import java.util.List;
import java.util.stream.Stream;
import org.qrc4j.Require;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;

/// An operation that acts in an instant. Back ends know it by its Kraus operators alone, from which they also take its
/// transpose, so a new one needs no code in any of them.
public non-sealed interface Channel extends Operation {
    List<Integer> sites();

    /// The maps ρ → Σ KρK† that it applies in turn, each as its operators K.
    List<List<Operator>> kraus();

    /// A copy of `sites`, if it has at least one and none twice.
    static List<Integer> requireSites(List<Integer> sites) {
        sites.forEach(site -> Require.between("a site", site, 0, Pauli.MAX_SITES - 1));
        return List.copyOf(Require.distinct("the sites", sites));
    }

    /// The map with these operators on site 0, applied to each of the sites.
    default List<List<Operator>> onEachSite(Operator... operators) {
        return sites().stream()
                .map(site -> Stream.of(operators)
                        .map(k -> k.map(a -> a.on(List.of(site))))
                        .toList())
                .toList();
    }
}
