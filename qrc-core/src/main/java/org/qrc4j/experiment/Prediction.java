package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Vectors;

/// What a readout gave on the first test rows of one reservoir, for a report to draw.
///
/// @param targets a list per target, up to three; for classes, one list with the number of each row's class
/// @param predicted in the same shape
public record Prediction(
        String condition,
        String design,
        String task,
        long seed,
        List<List<Double>> targets,
        List<List<Double>> predicted)
        implements Serializable {
    /// A larger sweep keeps none.
    static final int MOST_ARMS = 200;

    private static final int MOST_ROWS = 5000;

    static List<List<Double>> columns(Matrix all, boolean classes) {
        Matrix rows = all.rows(0, Math.min(MOST_ROWS, all.rows()));
        Matrix kept = classes ? Matrix.of(rows.rows(), 1, (k, _) -> Vectors.largest(rows.row(k))) : rows;
        return IntStream.range(0, Math.min(3, kept.columns()))
                .mapToObj(t -> Arrays.stream(kept.column(t)).boxed().toList())
                .toList();
    }
}
