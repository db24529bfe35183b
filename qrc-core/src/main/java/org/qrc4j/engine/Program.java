package org.qrc4j.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/// Parts compiled for the kernel: passes over the state, and the table of their coefficients.
final class Program {
    /// Hears of each distinct vector of coefficients, where it is first met.
    interface Listener {
        Listener NONE = (_, _, _, _) -> {};

        /// Takes one vector.
        ///
        /// @param start the block's index of its first row
        /// @param offset its place in the table
        void found(int pass, int mask, int start, int offset);
    }

    final List<Block> blocks;
    final List<Pass> passes = new ArrayList<>();
    final Coefficients.Table table;

    private final BitSet movesIdentity = new BitSet();

    Program(List<Part> parts, Space space, Listener listener) {
        blocks = cover(parts, space.layout);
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
                    (mask, start, lanes) ->
                            coefficients.intern(lanes, offset -> listener.found(pass, mask, start, offset))));
        }
        table = coefficients.build(space);
    }

    static List<Block> cover(List<Part> parts, Layout layout) {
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

    /// Whether every part from `first` on takes the identity to 0.
    boolean keepsIdentity(int first) {
        return movesIdentity.nextSetBit(first) < 0;
    }
}
