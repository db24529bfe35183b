package org.qrc4j.engine.pauli;

import java.util.List;

/// The passes that share a piece of the state while it lies in the last cache. Up to 9 qubits, that is all of it.
final class Region {
    /// With fewer pieces, threads share each one.
    private static final int PIECES_TO_SHARE_OUT = 16;

    private final List<Pass> passes;
    private final VectorMemory space;
    private final int[] pieces;
    /// The offsets of the runs in a piece that are unbroken in memory, and the length of each.
    private final int[] runs;
    private final long runBytes;

    Region(int sites, List<Pass> passes, VectorMemory space) {
        this.passes = passes;
        this.space = space;
        pieces = space.layout.offsets(~sites);
        int low = Integer.numberOfTrailingZeros(~sites);
        runs = space.layout.offsets(sites & -(1 << low));
        runBytes = 4L * space.layout.stride(low - 1);
    }

    /// target ← keep · target + what its passes make of source.
    void apply(long table, long source, long target, double keep) {
        if (pieces.length >= PIECES_TO_SHARE_OUT) {
            space.team.forEach(pieces.length, k -> apply(table, source + pieces[k], target + pieces[k], keep, false));
        } else {
            for (int piece : pieces) {
                apply(table, source + piece, target + piece, keep, true);
            }
        }
    }

    private void apply(long table, long source, long target, double keep, boolean shared) {
        // A pass reads in no order, and would wait for the main memory at every step.
        for (int k = 0; pieces.length > 1 && k < runs.length; k++) {
            Kernel.fetch(source + runs[k], target + runs[k], runBytes);
        }
        for (int p = 0; p < passes.size(); p++) {
            Pass pass = passes.get(p);
            double kept = p == 0 ? keep : 1;
            if (shared && pass.units() > 1) {
                space.team.forEach(pass.units(), unit -> pass.apply(unit, table, source, target, kept));
            } else {
                for (int unit = 0; unit < pass.units(); unit++) {
                    pass.apply(unit, table, source, target, kept);
                }
            }
        }
    }
}
