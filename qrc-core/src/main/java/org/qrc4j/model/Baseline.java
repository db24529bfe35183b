package org.qrc4j.model;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/// A classical machine that stands in for the reservoir, with as many features.
///
/// @param kind its name
/// @param settings those that are fixed, by name; the others are tuned
public record Baseline(String kind, Map<String, Double> settings) implements Serializable {
    public Baseline {
        // In a fixed order, since they are part of the key of a job.
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }
}
