package org.qrc4j.engine.ket;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.PauliBasis;

/// The observables of a ket. Strings that flip the same bits differ only in signs, so they share one pass over it.
final class KetReading {
    /// weight · ⟨string⟩ adds to the observable `column`.
    private record Summand(int column, int signs, Complex weight) {}

    private final Map<Integer, List<Summand>> byMask = new TreeMap<>();
    private final int count;
    private final int qubits;
    private final double[] re;
    private final double[] im;

    KetReading(List<Observable> observables, int qubits) {
        this.qubits = qubits;
        count = observables.size();
        re = new double[1 << qubits];
        im = new double[1 << qubits];
        IntStream.range(0, count)
                .forEach(column -> observables.get(column).operator().terms().forEach((string, c) -> {
                    int mask = PauliBasis.flips(string, qubits);
                    int signs = PauliBasis.signs(string, qubits);
                    byMask.computeIfAbsent(mask, _ -> new ArrayList<>())
                            .add(new Summand(column, signs, Complex.of(c.re()).timesI(Integer.bitCount(mask & signs))));
                }));
    }

    int count() {
        return count;
    }

    /// Adds the observables of a normalised `ket`, its real parts first, to `row` from `start` on.
    void read(double[] ket, double[] row, int start) {
        int d = re.length;
        byMask.forEach((mask, shares) -> {
            for (int i = 0, flip = mask; i < d; i++) {
                re[i] = ket[i ^ flip] * ket[i] + ket[d + (i ^ flip)] * ket[d + i];
                im[i] = ket[i ^ flip] * ket[d + i] - ket[d + (i ^ flip)] * ket[i];
            }
            // The transform gives every choice of signs at the price of half as many sums as there are qubits.
            boolean transformed = 2 * shares.size() > qubits;
            if (transformed) {
                Vectors.walshHadamard(re);
                if (mask != 0) {
                    Vectors.walshHadamard(im);
                }
            }
            for (Summand share : shares) {
                double[] part = share.weight.im() == 0 ? re : im;
                row[start + share.column] += (share.weight.re() - share.weight.im())
                        * (transformed ? part[share.signs] : signedSum(part, share.signs));
            }
        });
    }

    private static double signedSum(double[] values, int signs) {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += (1 - 2 * (Integer.bitCount(i & signs) & 1)) * values[i];
        }
        return sum;
    }
}
