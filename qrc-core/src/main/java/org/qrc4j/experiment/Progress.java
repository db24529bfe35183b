package org.qrc4j.experiment;

/// Hears how a run is getting on.
@FunctionalInterface
public interface Progress {
    /// Hears nothing.
    Progress NONE = (_, _, _) -> {};

    /// Called before the first job of a stage, and after each.
    void update(String stage, long done, long total);

    /// Called while jobs run in this process, from their threads but one at a time.
    ///
    /// @param done the finished jobs, plus an estimated share of each that is under way
    default void within(String stage, double done, long total) {}
}
