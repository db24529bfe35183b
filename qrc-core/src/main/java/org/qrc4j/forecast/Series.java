package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Formula;

/// Equally spaced rows, oldest first. The last column is the target, and any others are further inputs. NaN is a gap.
///
/// @param names one per column
/// @param values rows × columns, in any units
public record Series(List<String> names, Matrix values) implements Serializable {
    /// The longest series that is taken.
    public static final int MAX_ROWS = 5_000_000;
    /// Beyond this, squared errors would overflow.
    public static final double LARGEST = 1e100;

    public Series {
        names = List.copyOf(names);
        Require.between("the number of columns", values.columns(), 1, Formula.MAX_CHANNELS);
        Require.that(names.size() == values.columns(), "the number of names", "one per column", names.size());
        Require.between("the number of rows", values.rows(), 0, MAX_ROWS);
        for (int k = 0; k < values.rows(); k++) {
            requireRow(values.row(k), names.size());
        }
    }

    /// One column, named value.
    public static Series of(double... values) {
        return new Series(List.of("value"), Matrix.ofColumn(values));
    }

    static void requireRow(double[] row, int columns) {
        Require.that(row.length == columns, "a row's length", "the number of columns", row.length);
        for (double value : row) {
            if (Math.abs(value) > LARGEST) {
                Require.that(false, "a value", "at most 1e100 in size, or NaN for a gap", value);
            }
        }
    }

    /// Its length.
    public int rows() {
        return values.rows();
    }

    /// The rows from `from` up to, but without, `to`.
    public Series rows(int from, int to) {
        return new Series(names, values.rows(from, to));
    }

    /// The name of the last column.
    public String targetName() {
        return names.getLast();
    }

    /// The last column's value in `row`, counted from 0.
    public double target(int row) {
        return values.get(row, names.size() - 1);
    }

    /// How many values of the target are missing.
    public int gaps() {
        return (int)
                IntStream.range(0, rows()).filter(k -> Double.isNaN(target(k))).count();
    }
}
