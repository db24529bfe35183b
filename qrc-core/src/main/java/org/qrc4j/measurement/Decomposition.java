package org.qrc4j.measurement;

import java.util.List;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Pauli;

/// A model's observables as sums of Pauli strings, which are what a device measures.
final class Decomposition {
    private final Model model;
    private final boolean plain;

    /// The observables themselves if all are strings, and else each string that occurs, once.
    final List<Pauli> strings;

    Decomposition(Model model) {
        this.model = model;
        plain = model.observables().stream().allMatch(Pauli.class::isInstance);
        strings = plain ? model.observables().stream().map(Pauli.class::cast).toList() : model.strings();
    }

    /// The observables, from the strings. Both may have any number of readings side by side.
    Matrix combine(Matrix measured) {
        if (plain) {
            return measured;
        }
        Matrix linear = linear(measured);
        double[] constants = model.observables().stream()
                .mapToDouble(observable ->
                        observable.operator().coefficient(Pauli.IDENTITY).re())
                .toArray();
        return Matrix.of(linear.rows(), linear.columns(), (k, j) -> linear.get(k, j) + constants[j % constants.length]);
    }

    /// The same without the multiples of the identity.
    Matrix linear(Matrix measured) {
        return plain ? measured : eachReading(measured, weights());
    }

    /// The transpose of [#linear].
    Matrix transposed(Matrix byObservable) {
        return plain ? byObservable : eachReading(byObservable, weights().transpose());
    }

    private Matrix weights() {
        return Matrix.of(
                strings.size(),
                model.observables().size(),
                (i, j) -> model.observables()
                        .get(j)
                        .operator()
                        .coefficient(strings.get(i))
                        .re());
    }

    private static Matrix eachReading(Matrix rows, Matrix map) {
        return rows.reshaped(rows.rows() * (rows.columns() / map.rows()))
                .times(map)
                .reshaped(rows.rows());
    }
}
