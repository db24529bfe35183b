package org.qrc4j.algebra;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// An immutable real matrix.
public final class Matrix implements Serializable {
    /// An entry as a function of its place.
    public interface Entries {
        /// The entry there, counted from 0.
        double at(int row, int column);
    }

    private final int rows;
    private final int columns;
    /// Row by row.
    final double[] data;

    /// Takes `data` over without a copy.
    Matrix(int rows, int columns, double[] data) {
        this.rows = rows;
        this.columns = columns;
        this.data = data;
    }

    /// Asks for the entries once each, row by row.
    public static Matrix of(int rows, int columns, Entries entries) {
        double[] data = new double[Math.multiplyExact(rows, columns)];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                data[i * columns + j] = entries.at(i, j);
            }
        }
        return new Matrix(rows, columns, data);
    }

    /// Asks for the rows once each, in order.
    public static Matrix ofRows(int rows, int columns, IntFunction<double[]> rowAt) {
        double[] data = new double[Math.multiplyExact(rows, columns)];
        for (int i = 0; i < rows; i++) {
            double[] row = rowAt.apply(i);
            Require.that(row.length == columns, "a row's length", "that of the others", row.length);
            System.arraycopy(row, 0, data, i * columns, columns);
        }
        return new Matrix(rows, columns, data);
    }

    /// A copy of these rows, which must be equally long.
    public static Matrix ofRows(double[]... rows) {
        return ofRows(rows.length, rows.length == 0 ? 0 : rows[0].length, i -> rows[i]);
    }

    /// The square matrix of a linear map, from its images of the unit vectors.
    @Internal
    public static Matrix ofMap(int dimension, UnaryOperator<double[]> map) {
        return ofRows(dimension, dimension, j -> {
                    double[] unit = new double[dimension];
                    unit[j] = 1;
                    return map.apply(unit);
                })
                .transpose();
    }

    /// A `rows` × `columns` matrix of zeros.
    public static Matrix zero(int rows, int columns) {
        return new Matrix(rows, columns, new double[Math.multiplyExact(rows, columns)]);
    }

    /// A matrix of one column.
    public static Matrix ofColumn(double... values) {
        return new Matrix(values.length, 1, values.clone());
    }

    /// Its height.
    public int rows() {
        return rows;
    }

    /// Its width.
    public int columns() {
        return columns;
    }

    /// One entry, counted from 0.
    public double get(int row, int column) {
        return data[row * columns + Objects.checkIndex(column, columns)];
    }

    /// A copy of one row, counted from 0.
    public double[] row(int row) {
        return rows(row, row + 1).data;
    }

    /// A copy of one column, counted from 0.
    public double[] column(int column) {
        Objects.checkIndex(column, columns);
        double[] values = new double[rows];
        for (int i = 0; i < rows; i++) {
            values[i] = data[i * columns + column];
        }
        return values;
    }

    /// The rows from `from` up to, but without, `to`.
    public Matrix rows(int from, int to) {
        Objects.checkFromToIndex(from, to, rows);
        return new Matrix(to - from, columns, Arrays.copyOfRange(data, from * columns, to * columns));
    }

    /// The given columns, in the given order.
    public Matrix columns(int... chosen) {
        double[] picked = new double[Math.multiplyExact(rows, chosen.length)];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < chosen.length; j++) {
                picked[i * chosen.length + j] = get(i, chosen[j]);
            }
        }
        return new Matrix(rows, chosen.length, picked);
    }

    /// This matrix with `right` joined on as further columns.
    public Matrix beside(Matrix right) {
        Require.that(right.rows == rows, "the number of rows", "the same on both sides", right.rows);
        int width = columns + right.columns;
        double[] joined = new double[Math.multiplyExact(rows, width)];
        for (int i = 0; i < rows; i++) {
            System.arraycopy(data, i * columns, joined, i * width, columns);
            System.arraycopy(right.data, i * right.columns, joined, i * width + columns, right.columns);
        }
        return new Matrix(rows, width, joined);
    }

    /// This matrix with `below` joined on as further rows.
    public Matrix above(Matrix below) {
        Require.that(below.columns == columns, "the number of columns", "the same in both", below.columns);
        double[] joined = Arrays.copyOf(data, data.length + below.data.length);
        System.arraycopy(below.data, 0, joined, data.length, below.data.length);
        return new Matrix(rows + below.rows, columns, joined);
    }

    /// The same entries, read row by row, in this many rows.
    public Matrix reshaped(int newRows) {
        Require.that(newRows > 0 && data.length % newRows == 0, "the number of rows", "a divisor of the size", newRows);
        return new Matrix(newRows, data.length / newRows, data);
    }

    /// The mean of each column.
    @Internal
    public double[] columnMeans() {
        return IntStream.range(0, columns)
                .mapToDouble(j -> Vectors.mean(column(j)))
                .toArray();
    }

    /// With `row` added to every row.
    @Internal
    public Matrix plusEachRow(double[] row) {
        return of(rows, columns, (i, j) -> get(i, j) + row[j]);
    }

    /// With rows and columns exchanged.
    public Matrix transpose() {
        double[] turned = new double[data.length];
        // Eight rows at a time fill whole cache lines.
        for (int first = 0; first < rows; first += 8) {
            int end = Math.min(rows, first + 8);
            for (int j = 0; j < columns; j++) {
                for (int i = first; i < end; i++) {
                    turned[j * rows + i] = data[i * columns + j];
                }
            }
        }
        return new Matrix(columns, rows, turned);
    }

    /// The m × k product of this m × n matrix and an n × k one.
    public Matrix times(Matrix right) {
        Require.that(right.rows == columns, "the inner dimension", "the same in both factors", right.rows);
        return Lapack.multiply(this, right, new double[Math.multiplyExact(rows, right.columns)]);
    }

    /// The same product plus `added`.
    @Internal
    public Matrix timesPlus(Matrix right, Matrix added) {
        Require.that(
                right.rows == columns && added.rows == rows && added.columns == right.columns,
                "the shapes",
                "matching",
                added);
        return Lapack.multiply(this, right, added.data.clone());
    }

    /// The weighted sum of `parts`, which have one shape.
    @Internal
    public static Matrix combination(double[] weights, List<Matrix> parts) {
        Matrix sum = zero(parts.getFirst().rows, parts.getFirst().columns);
        for (int k = 0; k < weights.length; k++) {
            sum.requireShape(parts.get(k));
            Vectors.addTo(sum.data, weights[k], parts.get(k).data);
        }
        return sum;
    }

    /// The largest sum of the sizes of a row's entries, which no eigenvalue exceeds.
    @Internal
    public double rowSumNorm() {
        double largest = 0;
        for (int i = 0; i < rows; i++) {
            double sum = 0;
            for (int j = 0; j < columns; j++) {
                sum += Math.abs(data[i * columns + j]);
            }
            largest = Math.max(largest, sum);
        }
        return largest;
    }

    /// With each entry times `factor`.
    public Matrix times(double factor) {
        return new Matrix(rows, columns, Vectors.times(data, factor));
    }

    /// The sum with a matrix of the same shape.
    public Matrix plus(Matrix other) {
        requireShape(other);
        double[] sum = data.clone();
        Vectors.addTo(sum, 1, other.data);
        return new Matrix(rows, columns, sum);
    }

    /// The difference from a matrix of the same shape.
    public Matrix minus(Matrix other) {
        requireShape(other);
        return new Matrix(rows, columns, Vectors.minus(data, other.data));
    }

    /// The upper triangle R with RᵀR equal to this symmetric, positive definite matrix.
    @Internal
    public Matrix cholesky() {
        return Lapack.cholesky(this);
    }

    /// A⁻¹b, for this symmetric, positive definite A.
    @Internal
    public Matrix solvePositive(Matrix b) {
        return Lapack.solvePositive(this, b);
    }

    private void requireShape(Matrix other) {
        Require.that(other.rows == rows && other.columns == columns, "the shape", "the same in both", other);
    }

    /// The largest difference between corresponding entries.
    public double distance(Matrix other) {
        requireShape(other);
        return Vectors.distance(data, other.data);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matrix that
                && rows == that.rows
                && columns == that.columns
                && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return 31 * columns + Arrays.hashCode(data);
    }

    @Override
    public String toString() {
        return rows + " x " + columns + " matrix";
    }
}
