package org.qrc4j.step;

import java.util.Arrays;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.InputRange;
import org.qrc4j.operator.Operator;

/// A unitary from the Haar measure, which each reservoir draws once.
///
/// @param key tells this draw from the others of a reservoir
public record RandomUnitary(List<Integer> sites, List<Long> key) implements Channel {
    public RandomUnitary {
        sites = Channel.requireSites(sites);
        Require.between("the number of sites of a matrix", sites.size(), 1, Kraus.MAX_SITES);
        key = List.copyOf(key);
    }

    /// Gram–Schmidt on the columns of a complex normal matrix, whose real part is drawn first, row by row.
    @Override
    public Kraus bound(Binding binding) {
        int d = 1 << sites.size();
        double[] normals = binding.stream(key).normals(2 * d * d);
        Complex[][] columns = new Complex[d][d];
        for (int j = 0; j < d; j++) {
            Complex[] column = columns[j];
            int own = j;
            Arrays.setAll(column, i -> new Complex(normals[i * d + own], normals[(d + i) * d + own]));
            for (Complex[] earlier : Arrays.copyOf(columns, j)) {
                Complex overlap = overlap(earlier, column);
                Arrays.setAll(column, i -> column[i].minus(earlier[i].times(overlap)));
            }
            double norm = Math.sqrt(overlap(column, column).re());
            Arrays.setAll(column, i -> column[i].times(1 / norm));
        }
        return new Kraus(sites, List.of(ComplexMatrix.of(d, d, (i, j) -> columns[j][i])));
    }

    private static Complex overlap(Complex[] a, Complex[] b) {
        return IntStream.range(0, a.length)
                .mapToObj(i -> a[i].conjugate().times(b[i]))
                .reduce(Complex.ZERO, Complex::plus);
    }

    /// Until it is bound, it is that of the seed 0.
    @Override
    public List<List<Operator>> kraus() {
        return bound(new Binding(0, InputRange.UNIT)).kraus();
    }

    @Override
    public SequencedMap<String, Object> settings() {
        return Operation.table("unitary", "haar", "on", sites);
    }
}
