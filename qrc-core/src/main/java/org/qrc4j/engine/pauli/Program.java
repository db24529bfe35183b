package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/// Parts compiled for the kernel: passes over the state, and the table of their coefficients.
final class Program {
    /// Hears of each distinct vector of coefficients, where it is first met.
    interface VectorListener {
        VectorListener NONE = (_, _, _, _) -> {};

        /// Takes one vector.
        ///
        /// @param start the block's index of its first row
        /// @param offset its place in the table
        void found(int pass, int mask, int start, int offset);
    }

    final List<Block> blocks;
    final List<Pass> passes = new ArrayList<>();
    final Coefficients.CoefficientTable table;

    private final BitSet movesIdentity = new BitSet();

    private final List<Region> regions = new ArrayList<>();
    private final double[] scratch = new double[Kernel.LANES];

    Program(List<Superoperator> parts, VectorMemory space, VectorListener listener) {
        this(parts, cover(parts, space.layout), space, false, listener);
    }

    /// A single pass, for parts that all act within `support`.
    Program(List<Superoperator> parts, int support, VectorMemory space) {
        this(parts, List.of(Block.holding(support, space.layout)), space, true, VectorListener.NONE);
    }

    private Program(
            List<Superoperator> parts,
            List<Block> blocks,
            VectorMemory space,
            boolean everyRow,
            VectorListener listener) {
        this.blocks = blocks;

        var coefficients = new Coefficients(parts.size());
        for (Block block : blocks) {
            int pass = passes.size();
            var matrix = new BlockMatrix(block, parts.size());
            for (int p = 0; p < parts.size(); p++) {
                int part = p;
                parts.get(part).forEach((support, a, b, re, im) -> {
                    if (passOf(support) == pass) {
                        matrix.add(part, a, b, re, im);
                    }
                });
            }
            matrix.finish();
            IntStream.range(0, parts.size()).filter(matrix::movesIdentity).forEach(movesIdentity::set);
            passes.add(new Pass(
                    block,
                    matrix,
                    space,
                    everyRow,
                    (mask, start, lanes) ->
                            coefficients.intern(lanes, offset -> listener.found(pass, mask, start, offset))));
        }
        table = coefficients.build(space);
        int first = 0;
        for (int p = 1; p <= blocks.size(); p++) {
            if (p == blocks.size()
                    || blocks.get(p).region() != blocks.get(first).region()) {
                regions.add(new Region(blocks.get(first).region(), List.copyOf(passes.subList(first, p)), space));
                first = p;
            }
        }
    }

    static List<Block> cover(List<Superoperator> parts, Layout layout) {
        var supports = new BitSet();
        parts.forEach(part -> part.forEach((support, _, _, _, _) -> supports.set(support)));
        return Block.cover(supports, layout);
    }

    int passOf(int support) {
        return passOf(blocks, support);
    }

    /// Each term goes to the first block that holds it. The first pass thus has the identity, and with it every row.
    static int passOf(List<Block> blocks, int support) {
        int pass = 0;
        while (!blocks.get(pass).holds(support)) {
            pass++;
        }
        return pass;
    }

    /// Makes this the sum of its parts with these weights.
    void weigh(double[] weights) {
        table.weigh(weights, scratch);
    }

    /// target ← keep · target + this map of source.
    void apply(long source, long target, double keep) {
        for (int r = 0; r < regions.size(); r++) {
            regions.get(r).apply(table.address(), source, target, r == 0 ? keep : 1);
        }
    }

    /// The multiply-adds of one application.
    long multiplyAdds() {
        return passes.stream().mapToLong(Pass::multiplyAdds).sum();
    }

    /// Whether every part from `first` on takes the identity to 0.
    boolean keepsIdentity(int first) {
        return movesIdentity.nextSetBit(first) < 0;
    }
}
