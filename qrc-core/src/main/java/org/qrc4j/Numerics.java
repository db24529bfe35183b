package org.qrc4j;

/// Tells results of this program from those of one that would compute other numbers for the same job.
public final class Numerics {
    /// Raise it with any change that moves a result beyond rounding. `RevisionTest` fails until that is done.
    public static final int REVISION = 2;

    private Numerics() {}
}
