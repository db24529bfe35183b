package org.qrc4j.experiment;

/// Hears how a run is getting on.
@FunctionalInterface
public interface Progress {
    Progress NONE = (_, _, _) -> {};

    /// Called before the first job of a stage, and after each.
    void update(String stage, long done, long total);
}
