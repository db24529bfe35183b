package org.qrc4j.design;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.qrc4j.Require;

/// What a device allows its jumps.
///
/// @param sites the groups of sites that one jump may join; empty if it may join any
/// @param maxRates the most that an operator's squared coefficients may add up to over all jumps, in units of 1/time:
///     one number for all operators of the space, or one for each. It is empty if there is no cap
/// @param terms the most terms in all jumps together; 0 for any number
public record DeviceLimits(List<Set<Integer>> sites, List<Double> maxRates, int terms) implements Serializable {
    /// No limit at all.
    public static final DeviceLimits NONE = new DeviceLimits(List.of(), List.of(), 0);

    /// Refuses numbers out of range.
    public DeviceLimits {
        Require.between("the number of groups of sites", sites.size(), 0, 100);
        sites = sites.stream()
                .map(group -> Collections.unmodifiableSet(new TreeSet<>(group)))
                .toList();
        maxRates = List.copyOf(maxRates);
        maxRates.forEach(rate -> Require.positive("max_rate", rate));
        Require.between("terms", terms, 0, 100_000);
    }

    /// That of the operator with this number.
    double maxRate(int operator) {
        return maxRates.isEmpty() ? Double.POSITIVE_INFINITY : maxRates.get(operator % maxRates.size());
    }
}
