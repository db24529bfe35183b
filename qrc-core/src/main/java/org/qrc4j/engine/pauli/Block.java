package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/// The sites of one pass over the state. The pass applies terms within `sites`, and repeats its matrix for every value
/// of the others.
///
/// @param sites a bit set, which always holds the lane sites
/// @param tile a site outside, whose four values the kernel takes at once; −1 if none is left
/// @param region the sites of a piece of the state that stays in the last cache, with all of the above. The passes of
///     one region all work on a piece before the next one is fetched
record Block(int sites, int tile, int region) {
    /// Beside the lane sites, this many keep a block's source in the first-level cache.
    private static final int FREE_SITES = 4;
    /// 2 MB of each vector.
    private static final int REGION_SITES = 9;

    boolean holds(int support) {
        return (support & ~sites) == 0;
    }

    /// With no site left for a tile, the kernel adds the same result four times, so each counts a quarter.
    double share() {
        return tile < 0 ? 0.25 : 1;
    }

    /// Few blocks that hold all the supports between them, chosen greedily, and first few regions in the same way.
    static List<Block> cover(BitSet supports, Layout layout) {
        int free = free(layout);
        BitSet open = (BitSet) supports.clone();
        List<Block> blocks = new ArrayList<>();
        while (!open.isEmpty()) {
            int wanted = Math.max(REGION_SITES - Integer.bitCount(Layout.LANE_SITES), widest(open, free) + 1);
            int region = best(open, free, Math.min(Integer.bitCount(free), wanted), free, 1).sites;
            BitSet own = new BitSet();
            open.stream().filter(support -> (support & ~region) == 0).forEach(own::set);
            open.andNot(own);
            // Fewer passes over a large state are worth a larger block.
            int size = Math.clamp(Integer.bitCount(free & region) - 1L, 0, FREE_SITES + (layout.isLarge() ? 1 : 0));
            while (!own.isEmpty()) {
                // The first pass also scales its target, which it can do only with a tile.
                Block best =
                        best(own, free & region, Math.max(size, blocks.isEmpty() ? 0 : widest(own, free)), region, -1);
                blocks.add(best);
                Arrays.stream(own.stream().toArray()).filter(best::holds).forEach(own::clear);
            }
        }
        return blocks;
    }

    private static int free(Layout layout) {
        return ((1 << layout.sites()) - 1) & ~Layout.LANE_SITES;
    }

    private static int widest(BitSet supports, int free) {
        return supports.stream()
                .map(support -> Integer.bitCount(support & free))
                .max()
                .orElseThrow();
    }

    /// The block with so many of the `free` sites that holds the most supports.
    ///
    /// @param tie 1 to prefer a high first spare site, which leaves long runs in memory, or −1 for a low one
    private static Block best(BitSet supports, int free, int size, int region, int tie) {
        int[] left = supports.stream().toArray();
        return IntStream.rangeClosed(0, free)
                .filter(sites -> (sites & ~free) == 0 && Integer.bitCount(sites) == size)
                .mapToObj(sites -> around(sites, free, region))
                .max(Comparator.comparingLong((Block block) ->
                                Arrays.stream(left).filter(block::holds).count())
                        .thenComparingInt(block -> tie * block.tile))
                .orElseThrow();
    }

    /// A small block that holds `support`. It has two sites beside the lanes if it can, so that a call of the kernel is
    /// worth its cost.
    static Block holding(int support, Layout layout) {
        int free = free(layout);
        int sites = support & free;
        while (Integer.bitCount(sites) < Math.min(2, Integer.bitCount(free) - 1)) {
            sites |= Integer.lowestOneBit(free & ~sites);
        }
        return around(sites, free, free | Layout.LANE_SITES);
    }

    /// The tile is the lowest spare site, whose values share cache lines.
    private static Block around(int sites, int free, int region) {
        int spare = free & ~sites;
        return new Block(sites | Layout.LANE_SITES, spare == 0 ? -1 : Integer.numberOfTrailingZeros(spare), region);
    }
}
