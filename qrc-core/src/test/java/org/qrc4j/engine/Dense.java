package org.qrc4j.engine;

import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// Complex matrices with the textbook operations, sharing nothing with the Pauli algebra under test.
record Dense(Matrix re, Matrix im) {
    static Dense of(int size, ComplexMatrix.ComplexEntries entries) {
        ComplexMatrix matrix = ComplexMatrix.of(size, size, entries);
        return new Dense(matrix.re(), matrix.im());
    }

    static Dense identity(int size) {
        return of(size, (i, j) -> Complex.of(i == j ? 1 : 0));
    }

    /// From the string's name, as a tensor product with qubit 0 on the left.
    static Dense of(Pauli string, int qubits) {
        List<String> factors = List.of(string.toString().split("\\*"));
        Dense product = identity(1);
        for (int site = 0; site < qubits; site++) {
            product = product.kron(
                    factors.contains("X" + site)
                            ? of(2, (i, j) -> Complex.of(i == j ? 0 : 1))
                            : factors.contains("Y" + site)
                                    ? of(2, (i, j) -> new Complex(0, i - j))
                                    : factors.contains("Z" + site)
                                            ? of(2, (i, j) -> Complex.of(i == j ? 1 - 2 * i : 0))
                                            : identity(2));
        }
        return product;
    }

    static Dense of(PauliSum operator, int qubits) {
        Dense sum = identity(1 << qubits).times(Complex.ZERO);
        for (var term : operator.terms().entrySet()) {
            sum = sum.plus(of(term.getKey(), qubits).times(term.getValue()));
        }
        return sum;
    }

    int size() {
        return re.rows();
    }

    Complex get(int i, int j) {
        return new Complex(re.get(i, j), im.get(i, j));
    }

    Dense plus(Dense other) {
        return of(size(), (i, j) -> get(i, j).plus(other.get(i, j)));
    }

    Dense times(Complex factor) {
        return of(size(), (i, j) -> get(i, j).times(factor));
    }

    Dense times(Dense other) {
        Matrix rr = re.times(other.re);
        Matrix ii = im.times(other.im);
        Matrix ri = re.times(other.im);
        Matrix ir = im.times(other.re);
        return of(size(), (i, j) -> new Complex(rr.get(i, j) - ii.get(i, j), ri.get(i, j) + ir.get(i, j)));
    }

    Dense adjoint() {
        return of(size(), (i, j) -> get(j, i).conjugate());
    }

    Dense conjugate() {
        return of(size(), (i, j) -> get(i, j).conjugate());
    }

    Dense kron(Dense right) {
        int n = right.size();
        return of(size() * n, (i, j) -> get(i / n, j / n).times(right.get(i % n, j % n)));
    }

    /// The largest row sum.
    double norm() {
        return IntStream.range(0, size())
                .mapToDouble(i -> IntStream.range(0, size())
                        .mapToDouble(j -> get(i, j).abs())
                        .sum())
                .max()
                .orElseThrow();
    }

    /// By scaling and squaring. The identity is added last, since each squaring would double its rounding.
    Dense exp() {
        int squarings = Math.max(0, Math.getExponent(norm()) + 2);
        Dense rest = times(Complex.ZERO);
        for (int k = 16; k >= 1; k--) {
            rest = times(identity(size()).plus(rest)).times(Complex.of(Math.scalb(1.0, -squarings) / k));
        }
        for (int k = 0; k < squarings; k++) {
            rest = rest.times(rest).plus(rest.times(Complex.of(2)));
        }
        return identity(size()).plus(rest);
    }

    /// This map on the entries of `state`, read row by row.
    Dense onEntries(Dense state) {
        Matrix x = state.re.reshaped(size());
        Matrix y = state.im.reshaped(size());
        return new Dense(
                re.times(x).minus(im.times(y)).reshaped(state.size()),
                re.times(y).plus(im.times(x)).reshaped(state.size()));
    }

    /// Re Tr(this · other).
    double traceWith(Dense other) {
        return IntStream.range(0, size() * size())
                .mapToDouble(k -> get(k / size(), k % size())
                        .times(other.get(k % size(), k / size()))
                        .re())
                .sum();
    }
}
