package org.qrc4j.engine.pauli;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// The generator's terms on one block, as (𝓛v)[i] = Σ_m c_m[i] v[i xor m] over the block's own indices.
///
/// A term AρB sends the string P to ±(AB)P, where the sign is whether P commutes with B. So it has the one
/// mask m = A xor B, and c_m is the Walsh–Hadamard transform of the weights over B.
final class BlockMatrix {
    /// 256 MB of coefficients, which holds a fully dense operator on six qubits.
    static final long MAX_COEFFICIENTS = 1L << 25;

    private final int digits;
    private final int size;
    private final int parts;
    /// Per mask and part, c_m or null. While terms come in, the weights and, last, their summed size.
    private final SortedMap<Integer, double[] @Nullable []> masks = new TreeMap<>();

    private long held;

    BlockMatrix(Block block, int parts) {
        digits = Pauli.digits(block.sites());
        size = 1 << Integer.bitCount(digits);
        this.parts = parts;
    }

    void add(int part, int a, int b, double re, double im) {
        double[] weights = column(Integer.compress(a ^ b, digits), part);
        weights[place(b)] += weight(a, b, re, im);
        weights[size] += Math.abs(re) + Math.abs(im);
    }

    private double[] column(int mask, int part) {
        double[] @Nullable [] byPart = masks.computeIfAbsent(mask, _ -> new double[parts][]);
        double[] column = byPart[part];
        if (column == null) {
            held += size;
            if (held > MAX_COEFFICIENTS) {
                throw Pass.tooDense();
            }
            column = new double[size + 1];
            byPart[part] = column;
        }
        return column;
    }

    private int place(int b) {
        return Integer.compress(Pauli.dual(b), digits);
    }

    /// The result is real, so for each P either the real or the imaginary parts sum to 0: both fit in one array.
    private static double weight(int a, int b, double re, double im) {
        Complex weight = new Complex(re, im).timesI(Pauli.phase(a, b));
        return weight.re() + weight.im();
    }

    private static int sign(int mask, int source) {
        int phase = Pauli.phase(mask, source);
        return phase == 0 || phase == 3 ? 1 : -1;
    }

    /// Turns the weights into coefficients. Call once, after the last term.
    void finish() {
        masks.forEach((mask, byPart) -> {
            for (int part = 0; part < parts; part++) {
                double[] weights = byPart[part];
                if (weights != null) {
                    byPart[part] = coefficients(mask, weights);
                }
            }
        });
    }

    private double[] coefficients(int mask, double[] weights) {
        double residue = PauliSum.RESIDUE * Require.finite("the sum of the model's rates and energies", weights[size]);
        double[] bySource = Arrays.copyOf(weights, size);
        Vectors.walshHadamard(bySource);
        for (int source = 0; source < size; source++) {
            double value = sign(mask, source) * bySource[source];
            weights[source ^ mask] = Math.abs(value) <= residue ? 0 : value;
        }
        return weights;
    }

    /// Used in reverse, a matrix of one part takes a function's derivative by each c_m[row].
    void addDerivative(int mask, int row, double derivative) {
        column(mask, 0)[row ^ mask] += sign(mask, row ^ mask) * derivative;
    }

    /// The transpose of [#finish]: turns those into derivatives by the weights.
    void finishDerivatives() {
        masks.forEach((mask, byPart) -> {
            double[] byWeight = Arrays.copyOf(column(mask, 0), size);
            Vectors.walshHadamard(byWeight);
            byPart[0] = byWeight;
        });
    }

    /// The transpose of [#add]: the derivative along one term.
    double along(int a, int b, double re, double im) {
        int mask = Integer.compress(a ^ b, digits);
        return masks.containsKey(mask) ? column(mask, 0)[place(b)] * weight(a, b, re, im) : 0;
    }

    /// Whether `part` takes the identity to something else than 0.
    boolean movesIdentity(int part) {
        return masks.entrySet().stream().anyMatch(mask -> {
            double[] column = mask.getValue()[part];
            return column != null && column[mask.getKey()] != 0;
        });
    }

    long nonZeros() {
        long count = 0;
        for (double[] @Nullable [] byPart : masks.values()) {
            var rows = new BitSet(size);
            for (double[] column : byPart) {
                for (int row = 0; column != null && row < size; row++) {
                    if (column[row] != 0) {
                        rows.set(row);
                    }
                }
            }
            count += rows.cardinality();
        }
        return count;
    }

    /// The number of indices.
    int size() {
        return size;
    }

    int parts() {
        return parts;
    }

    /// The index in the whole state of the block's index `local`, with I on all other sites.
    int global(int local) {
        return Integer.expand(local, digits);
    }

    SortedMap<Integer, double[] @Nullable []> masks() {
        return masks;
    }
}
