package org.qrc4j.engine.pauli;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.Variables;

/// Maps that each act on one site, applied in place. Several sites take their turns on a block of the state while it
/// lies in the first-level cache.
final class SiteLayer implements InstantMap {
    /// 32 KB.
    private static final int BLOCK_SITES = 6;
    /// Every block has these lowest sites, so that memory is read in long runs.
    private static final int RUN_SITES = 4;
    /// How far cos² + sin² may lie from 1.
    private static final double ROUNDING = 5e-16;

    /// One site's map on a block.
    private final class SiteMap {
        private final int site;
        private final TransferMatrix matrix;
        /// The offsets in a block at which the kernel works.
        private final long offsets;
        private final int count;
        private final long table = space.allocate(16L * Kernel.VECTOR_BYTES);
        /// Where the site's digit lies in an index.
        private final int shift;
        /// The components that the matrix mixes or scales, as a bit set. A rotation about one axis has only two.
        private int moved;

        SiteMap(int site, TransferMatrix matrix, int block) {
            this.site = site;
            this.matrix = matrix;
            shift = 2 * site;
            int free = Pauli.digits(block) & (inLanes() ? -2 * Kernel.LANES : -Kernel.LANES & ~(3 << shift));
            count = 1 << Integer.bitCount(free);
            offsets = space.allocate(IntStream.range(0, count)
                    .map(k -> space.layout.offset(Integer.expand(k, free)))
                    .toArray());
            for (int k = 0; inLanes() && k < 6 * Kernel.LANES; k++) {
                // A double moves as its two halves.
                int mask = (k / (2 * Kernel.LANES) + 1) << shift;
                Kernel.MEMORY.set(
                        ValueLayout.JAVA_INT,
                        table + 8L * Kernel.VECTOR_BYTES + 4L * k,
                        (k ^ 2 * mask) % (2 * Kernel.LANES));
            }
            if (matrix.constant) {
                weigh(Variables.all(0));
            }
        }

        private int low() {
            return Integer.numberOfTrailingZeros(moved);
        }

        private int high() {
            return 31 - Integer.numberOfLeadingZeros(moved);
        }

        private boolean inLanes() {
            return shift < Layout.LANE_BITS;
        }

        void weigh(Variables variables) {
            double[] entries = matrix.at(variables);
            if (!inLanes()) {
                moved = 0;
                for (int k = 0; k < entries.length; k++) {
                    moved |= Math.abs(entries[k] - (k % 5 == 0 ? 1 : 0)) > (k % 5 == 0 ? ROUNDING : 0)
                            ? (1 << (k / 4)) | (1 << (k % 4))
                            : 0;
                }
                if (Integer.bitCount(moved) == 2) {
                    entries = new double[] {
                        entries[5 * low()],
                        entries[4 * low() + high()],
                        entries[4 * high() + low()],
                        entries[5 * high()]
                    };
                }
                MemorySegment.copy(entries, 0, Kernel.MEMORY, ValueLayout.JAVA_DOUBLE, table, entries.length);
                return;
            }
            double[] lanes = new double[8 * Kernel.LANES];
            for (int k = 0; k < lanes.length; k++) {
                int row = (k >> shift) & 3;
                lanes[k] = entries[4 * row + (row ^ k / (2 * Kernel.LANES))];
            }
            MemorySegment.copy(lanes, 0, Kernel.MEMORY, ValueLayout.JAVA_DOUBLE, table, lanes.length);
        }

        void apply(long block) {
            if (inLanes()) {
                InstantKernel.withinLanes(
                        offsets, count, block, (2 << shift) < Kernel.LANES ? 0 : Kernel.VECTOR_BYTES, table);
            } else if (Integer.bitCount(moved) == 2) {
                long stride = space.layout.stride(site);
                InstantKernel.acrossTwoVectors(
                        offsets, count, block + low() * stride, (high() - low()) * stride, table);
            } else {
                InstantKernel.acrossVectors(offsets, count, block, space.layout.stride(site), table);
            }
        }
    }

    /// One pass over the state.
    private static final class Sweep {
        final List<SiteMap> maps = new ArrayList<>();
        /// The offsets of the blocks.
        final int[] blocks;

        Sweep(int block, Layout layout) {
            blocks = layout.offsets(~block);
        }

        void apply(long state, int block) {
            for (SiteMap map : maps) {
                map.apply(state + blocks[block]);
            }
        }
    }

    private final VectorMemory space;
    private final List<Sweep> sweeps = new ArrayList<>();
    private final List<SiteMap> varying;

    SiteLayer(List<List<Operator>> maps, VectorMemory space, boolean transposed) {
        this.space = space;
        Map<Integer, List<List<Operator>>> bySite = maps.stream()
                .collect(Collectors.groupingBy(map -> Integer.numberOfTrailingZeros(KrausMap.support(map))));
        int open = bySite.keySet().stream().mapToInt(site -> 1 << site).sum();
        while (open != 0) {
            int block = (1 << Math.min(RUN_SITES, space.layout.sites())) - 1;
            while (Integer.bitCount(block) < Math.min(BLOCK_SITES, space.layout.sites())) {
                block |= Integer.lowestOneBit((open & ~block) == 0 ? ~block : open & ~block);
            }
            var sweep = new Sweep(block, space.layout);
            for (int rest = open & block; rest != 0; rest &= rest - 1) {
                int site = Integer.numberOfTrailingZeros(rest);
                sweep.maps.add(new SiteMap(
                        site, new TransferMatrix(bySite.getOrDefault(site, List.of()), site, transposed), block));
            }
            sweeps.add(sweep);
            open &= ~block;
        }
        varying = sweeps.stream()
                .flatMap(sweep -> sweep.maps.stream())
                .filter(map -> !map.matrix.constant)
                .toList();
    }

    @Override
    public long apply(long state, long spare, Variables variables) {
        for (SiteMap map : varying) {
            map.weigh(variables);
        }
        for (Sweep sweep : sweeps) {
            space.team.forEach(sweep.blocks.length, block -> sweep.apply(state, block));
        }
        return state;
    }

    @Override
    public long multiplyAdds() {
        long sites = 0;
        for (Sweep sweep : sweeps) {
            sites += sweep.maps.size();
        }
        return 4 * sites * space.layout.components();
    }
}
