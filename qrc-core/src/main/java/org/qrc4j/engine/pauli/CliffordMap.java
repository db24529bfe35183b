package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;

/// Any number of Clifford gates, which together only move the components and change their signs.
final class CliffordMap implements InstantMap {
    /// The components of a cache line.
    static final int LINE = 8;
    /// The lines that one thread takes at once.
    private static final int CHUNK = 512;
    /// What rounding may leave of the other strings.
    private static final double RESIDUE = 1e-15;
    private static final int MOST_SITES = 3;

    /// ± a Pauli string, or ±i times it.
    private record Signed(int index, int power) {
        Signed times(Signed other) {
            return new Signed(index ^ other.index, (power + other.power + Pauli.phase(index, other.index)) & 3);
        }
    }

    private final VectorMemory space;
    private final int lines;
    /// Per line of the target, its offset and then those of its sources, each with its sign as the top bit.
    private final long table;

    CliffordMap(List<List<Operator>> maps, VectorMemory space, boolean transposed) {
        this.space = space;
        Layout layout = space.layout;
        int bits = 2 * layout.sites();
        // A component of the result is the expectation value that U†PU had before.
        List<Signed> images = IntStream.range(0, bits)
                .mapToObj(bit -> new Signed(1 << bit, 0))
                .toList();
        for (List<Operator> map : transposed ? maps.reversed() : maps) {
            PauliSum gate = map.getFirst().constant();
            List<Signed> earlier = images;
            images = IntStream.range(0, bits)
                    .mapToObj(bit -> conjugated(transposed ? gate.adjoint() : gate, 1 << bit)
                            .orElseThrow())
                    .map(string -> image(earlier, string))
                    .toList();
        }
        List<Signed> all = images;
        lines = (1 << bits) / LINE;
        int[] entries = new int[lines * (LINE + 1)];
        List<Signed> lanes = IntStream.range(0, LINE)
                .mapToObj(lane -> image(all, new Signed(lane, 0)))
                .toList();
        int[] moves = moves(all);
        int first = 0;
        for (int line = 0; line < lines; line++) {
            first ^= line == 0 ? 0 : moves[Integer.numberOfTrailingZeros(line)];
            entries[line * (LINE + 1)] = layout.offset(first);
            Signed start = image(all, new Signed(first, 0));
            for (int lane = 0; lane < LINE; lane++) {
                Signed source = start.times(lanes.get(lane));
                entries[line * (LINE + 1) + 1 + lane] =
                        layout.offset(source.index) | ((source.power - Pauli.phase(first, lane)) >> 1 << 31);
            }
        }
        table = space.allocate(entries);
    }

    /// The memory of its table.
    static double bytes(Layout layout) {
        return (double) layout.components() * Integer.BYTES * (LINE + 1) / LINE;
    }

    static boolean isClifford(List<Operator> map) {
        int support = KrausMap.support(map);
        return map.size() == 1
                && map.getFirst().isConstant()
                && Integer.bitCount(support) <= MOST_SITES
                && IntStream.range(0, 2 * Integer.bitCount(support))
                        .allMatch(bit -> conjugated(
                                        map.getFirst().constant(), Integer.expand(1 << bit, Pauli.digits(support)))
                                .isPresent());
    }

    /// U†PU, if that is one string.
    private static Optional<Signed> conjugated(PauliSum gate, int index) {
        var string = new Pauli(index);
        if ((gate.support() & string.support()) == 0) {
            return Optional.of(new Signed(index, 0));
        }
        List<Signed> terms = gate.adjoint().times(PauliSum.of(string)).times(gate).terms().entrySet().stream()
                .filter(term -> term.getValue().abs() > RESIDUE)
                .map(term -> new Signed(term.getKey().index(), term.getValue().re() > 0 ? 0 : 2))
                .toList();
        return terms.size() == 1 ? Optional.of(terms.getFirst()) : Optional.empty();
    }

    /// That of `string`, from the `images` of the strings with one bit.
    private static Signed image(List<Signed> images, Signed string) {
        // A string is the product of its bits, times i for each Y.
        var product = new Signed(0, string.power + Pauli.ys(string.index));
        for (int rest = string.index; rest != 0; rest &= rest - 1) {
            product = product.times(images.get(Integer.numberOfTrailingZeros(rest)));
        }
        return product;
    }

    /// A basis of the lines, for a Gray code over them. It starts with the moves that stay within the same lines of
    /// the source, so that each is used up while it is in the cache.
    private static int[] moves(List<Signed> images) {
        List<Integer> moves = new ArrayList<>();
        for (int bit = 0; bit < images.size(); bit++) {
            // The map keeps commutators, so its inverse is its transpose with x and z exchanged.
            int inverse = 0;
            for (int k = 0; k < images.size(); k++) {
                inverse |= (images.get(k ^ 1).index >> (bit ^ 1) & 1) << k;
            }
            for (int candidate : new int[] {inverse, 1 << bit}) {
                int rest = moves.stream().reduce(candidate & -LINE, (left, move) -> Math.min(left, left ^ move));
                if (rest != 0) {
                    moves.add(rest);
                }
            }
        }
        return moves.stream().mapToInt(Integer::intValue).toArray();
    }

    @Override
    public long apply(long state, long spare, Variables variables) {
        space.team.forEach(
                Math.ceilDiv(lines, CHUNK),
                chunk -> InstantKernel.permute(
                        table + (long) chunk * CHUNK * (LINE + 1) * Integer.BYTES,
                        Math.min(CHUNK, lines),
                        state,
                        spare));
        return spare;
    }

    @Override
    public long multiplyAdds() {
        return 0;
    }
}
