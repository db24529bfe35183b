package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.Variables;

/// The 4 × 4 matrix by which a row of maps on one site acts on its components I, X, Z and Y.
final class TransferMatrix {
    /// One map, as a weighted sum of matrices.
    private record WeightedSum(List<Formula> weights, List<double[]> matrices) {
        double[] at(Variables variables) {
            double[] sum = new double[16];
            for (int k = 0; k < weights.size(); k++) {
                Vectors.addTo(sum, weights.get(k).at(variables), matrices.get(k));
            }
            return sum;
        }
    }

    private final List<WeightedSum> factors = new ArrayList<>();
    private final boolean transposed;
    final boolean constant;

    TransferMatrix(List<List<Operator>> maps, int site, boolean transposed) {
        this.transposed = transposed;
        constant = maps.stream().flatMap(List::stream).allMatch(Operator::isConstant);
        for (List<Operator> map : maps) {
            Map<Formula, List<Superoperator>> parts = KrausMap.parts(map);
            factors.add(new WeightedSum(
                    List.copyOf(parts.keySet()),
                    parts.values().stream()
                            .map(part -> Superoperator.sum(part)
                                    .dense(site, 1)
                                    .reshaped(1)
                                    .row(0))
                            .toList()));
        }
    }

    /// Its entries, row by row.
    double[] at(Variables variables) {
        double[] product = factors.getFirst().at(variables);
        for (int f = 1; f < factors.size(); f++) {
            double[] later = factors.get(f).at(variables);
            double[] both = new double[16];
            for (int k = 0; k < 16; k++) {
                for (int j = 0; j < 4; j++) {
                    both[k] += later[(k & 12) + j] * product[4 * j + (k & 3)];
                }
            }
            product = both;
        }
        // Every map keeps the trace, and rounding is not to change that.
        Arrays.fill(product, 1, 4, 0);
        product[0] = 1;
        if (!transposed) {
            return product;
        }
        double[] plain = product;
        return IntStream.range(0, 16)
                .mapToDouble(k -> plain[4 * (k & 3) + (k >> 2)])
                .toArray();
    }
}
