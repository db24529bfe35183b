package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/// The sites of one pass over the state. The pass applies terms within `sites`, and repeats its matrix
/// for every value of the others.
///
/// @param sites a bit set, which always holds the lane sites
/// @param tile a site outside, whose four values the kernel takes at once; −1 if none is left
record Block(int sites, int tile) {
    /// Beside the lane sites, this many keep a block's source in the first-level cache.
    private static final int FREE_SITES = 4;

    boolean holds(int support) {
        return (support & ~sites) == 0;
    }

    /// With no site left for a tile, the kernel adds the same result four times, so each counts a quarter.
    double share() {
        return tile < 0 ? 0.25 : 1;
    }

    /// Few blocks that hold all the supports between them, chosen greedily.
    static List<Block> cover(BitSet supports, Layout layout) {
        int free = ((1 << layout.sites()) - 1) & ~Layout.LANE_SITES;
        // Fewer passes over a large state are worth a larger block.
        int size = Math.clamp(Integer.bitCount(free) - 1L, 0, FREE_SITES + (layout.isLarge() ? 1 : 0));
        BitSet open = (BitSet) supports.clone();
        List<Block> blocks = new ArrayList<>();
        while (!open.isEmpty()) {
            int[] left = open.stream().toArray();
            // The first pass also scales its target, which it can do only with a tile.
            int widest = blocks.isEmpty()
                    ? 0
                    : Arrays.stream(left)
                            .map(support -> Integer.bitCount(support & free))
                            .max()
                            .orElseThrow();
            Block best = IntStream.rangeClosed(0, free)
                    .filter(sites -> (sites & ~free) == 0 && Integer.bitCount(sites) == Math.max(size, widest))
                    .mapToObj(sites -> around(sites, free))
                    .max(Comparator.comparingLong((Block block) ->
                                    Arrays.stream(left).filter(block::holds).count())
                            .thenComparingInt(block -> -block.tile))
                    .orElseThrow();
            blocks.add(best);
            Arrays.stream(left).filter(best::holds).forEach(open::clear);
        }
        return blocks;
    }

    /// A small block that holds `support`. It has two sites beside the lanes if it can, so that a call of the kernel is
    /// worth its cost.
    static Block holding(int support, Layout layout) {
        int free = ((1 << layout.sites()) - 1) & ~Layout.LANE_SITES;
        int sites = support & free;
        while (Integer.bitCount(sites) < Math.min(2, Integer.bitCount(free) - 1)) {
            sites |= Integer.lowestOneBit(free & ~sites);
        }
        return around(sites, free);
    }

    /// The tile is the lowest spare site, whose values share cache lines.
    private static Block around(int sites, int free) {
        int spare = free & ~sites;
        return new Block(sites | Layout.LANE_SITES, spare == 0 ? -1 : Integer.numberOfTrailingZeros(spare));
    }
}
