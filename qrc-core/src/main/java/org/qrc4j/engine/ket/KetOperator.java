package org.qrc4j.engine.ket;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.Variables;

/// An operator on kets, as (Av)[i] = Σ_m c_m[i] v[i xor m] over a few masks m. Site 0 is the top bit of an index.
///
/// A coefficient depends only on the bits where its terms have a Z or a Y, and only those entries of its table are ever
/// written or read. A field along X thus costs one vector of the cache, however large the ket.
final class KetOperator {
    /// The real or the imaginary coefficients of one mask.
    private final class Diagonal {
        final int mask;

        /// The bits that a coefficient depends on, always with those of the lanes.
        final int bits;

        final long table;

        /// By weight, its coefficient for each value of those bits.
        final Map<Formula, double[]> parts = new LinkedHashMap<>();

        final double[] values;
        double least;
        double greatest;

        Diagonal(int mask, List<KetTerm> terms, Arena arena) {
            this.mask = mask;
            bits = terms.stream().mapToInt(KetTerm::signs).reduce(KetKernel.LANES - 1, (a, b) -> a | b);
            table = arena.allocate((bits + 1L) * Double.BYTES, 64).address();
            values = new double[1 << Integer.bitCount(bits)];
            terms.forEach(term -> parts.computeIfAbsent(term.weight, _ -> new double[values.length])[
                    Integer.compress(term.signs, bits)] += term.coefficient);
            parts.values().forEach(Vectors::walshHadamard);
        }

        void weigh(Variables variables) {
            Arrays.fill(values, 0);
            parts.forEach((weight, part) -> Vectors.addTo(values, weight.at(variables), part));
            least = greatest = values[0];
            for (double value : values) {
                least = value < least ? value : least;
                greatest = value > greatest ? value : greatest;
            }
            // Centring the energies halves the series, and changes only the ket's overall phase.
            double centre = centred && mask == 0 ? (least + greatest) / 2 : 0;
            least -= centre;
            greatest -= centre;
            // The kernel takes them in the lane order of the source.
            for (int k = 0; k < values.length; k++) {
                KetKernel.MEMORY.set(
                        ValueLayout.JAVA_DOUBLE_UNALIGNED,
                        table + (long) Double.BYTES * Integer.expand(k, bits),
                        values[k ^ (mask % KetKernel.LANES)] - centre);
            }
        }
    }

    /// weight · coefficient · (−1)^|i & signs| in row i.
    private record KetTerm(Formula weight, int signs, double coefficient) {}

    private final boolean centred;
    private final KetMemory memory;
    private final List<Diagonal> diagonals = new ArrayList<>();
    private final List<Diagonal> varying;
    private final long firstReal;
    private final long firstImaginary;
    private final long end;

    /// @param centred whether it is a Hamiltonian, from which a multiple of the identity may be taken
    KetOperator(Operator operator, boolean centred, KetMemory memory) {
        this.centred = centred;
        this.memory = memory;
        int qubits = memory.qubits;
        List<SortedMap<Integer, List<KetTerm>>> byMask = List.of(new TreeMap<>(), new TreeMap<>());
        operator.terms()
                .forEach((weight, sum) -> sum.terms().forEach((string, c) -> {
                    int mask = PauliBasis.flips(string, qubits);
                    int signs = PauliBasis.signs(string, qubits);
                    Complex entry = c.timesI(3 * Integer.bitCount(mask & signs));
                    for (int part = 0; part < 2; part++) {
                        double coefficient = part == 0 ? entry.re() : entry.im();
                        if (coefficient != 0) {
                            byMask.get(part)
                                    .computeIfAbsent(mask, _ -> new ArrayList<>())
                                    .add(new KetTerm(weight, signs, coefficient));
                        }
                    }
                }));
        byMask.forEach(part -> part.forEach((mask, terms) -> diagonals.add(new Diagonal(mask, terms, memory.arena))));
        varying = diagonals.stream()
                .filter(diagonal -> !diagonal.parts.keySet().equals(Set.of(Formula.Literal.ONE)))
                .toList();
        diagonals.forEach(diagonal -> diagonal.weigh(Variables.all(0)));

        int realCount = byMask.getFirst().size();
        long[] real = entries(diagonals.subList(0, realCount));
        long[] all = LongStream.concat(
                        Arrays.stream(real), Arrays.stream(entries(diagonals.subList(realCount, diagonals.size()))))
                .toArray();
        firstReal = memory.arena.allocateFrom(ValueLayout.JAVA_LONG, all).address();
        firstImaginary = firstReal + (long) Long.BYTES * real.length;
        end = firstReal + (long) Long.BYTES * all.length;
    }

    /// About the memory of its tables.
    static double bytes(Operator operator, int qubits) {
        Map<Integer, Integer> bits = new HashMap<>();
        Map<Integer, Set<Formula>> weights = new HashMap<>();
        operator.terms()
                .forEach((weight, sum) -> sum.terms().keySet().forEach(string -> {
                    bits.merge(
                            string.flipped(),
                            PauliBasis.signs(string, qubits) | (KetKernel.LANES - 1),
                            (a, b) -> a | b);
                    weights.computeIfAbsent(string.flipped(), _ -> new HashSet<>())
                            .add(weight);
                }));
        return bits.entrySet().stream()
                .mapToDouble(mask -> 2.0
                        * Double.BYTES
                        * (mask.getValue()
                                + Math.scalb(
                                        1.0
                                                + weights.getOrDefault(mask.getKey(), Set.of())
                                                        .size(),
                                        Integer.bitCount(mask.getValue()))))
                .sum();
    }

    /// Masks that move lanes alike are summed together, with one permutation of the sums between such groups.
    private long[] entries(List<Diagonal> some) {
        int lanes = KetKernel.LANES;
        var words = LongStream.builder();
        int order = -1;
        for (int group = lanes - 1; group >= 0; group--) {
            int own = group;
            List<Diagonal> members = some.stream()
                    .filter(diagonal -> diagonal.mask % lanes == own)
                    .toList();
            if (order > 0 && (group == 0 || !members.isEmpty())) {
                int moved = order ^ group;
                // A double moves as its two halves.
                int[] halves =
                        IntStream.range(0, 2 * lanes).map(k -> k ^ (2 * moved)).toArray();
                words.add(memory.arena
                                .allocateFrom(ValueLayout.JAVA_INT, halves)
                                .address())
                        .add(KetKernel.PERMUTE);
            }
            members.forEach(diagonal ->
                    words.add(diagonal.table).add(((8L * diagonal.bits) << 32) | (8L * (diagonal.mask & -lanes))));
            order = members.isEmpty() ? order : group;
        }
        return words.build().toArray();
    }

    void weigh(Variables variables) {
        varying.forEach(diagonal -> diagonal.weigh(variables));
    }

    /// No eigenvalue is larger, by Gershgorin's theorem.
    double bound() {
        double sum = 0;
        for (Diagonal diagonal : diagonals) {
            sum += Math.max(-diagonal.least, diagonal.greatest);
        }
        return sum;
    }

    /// target ← keep · target + (re + i·im) · A · source.
    void apply(long source, long target, double keep, double re, double im) {
        memory.forEach(memory.bytes, (start, stop) -> {
            KetKernel.multiply(firstReal, firstImaginary, source, target, start, stop, memory.bytes, keep, re, im);
            if (firstImaginary < end) {
                KetKernel.multiply(firstImaginary, end, source, target, start, stop, memory.bytes, 1, -im, re);
            }
        });
    }
}
