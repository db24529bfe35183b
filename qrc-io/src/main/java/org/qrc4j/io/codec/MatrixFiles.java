package org.qrc4j.io.codec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.qrc4j.InputException;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliBasis;

/// The matrix files that an experiment file names, each read once.
final class MatrixFiles {
    /// An 11-qubit operator.
    private static final long MAX_ENTRIES = 1 << 22;

    private final Path folder;
    private final Map<String, ComplexMatrix> matrices = new HashMap<>();
    private final Map<String, Operator> operators = new HashMap<>();
    private final Map<String, Double> precisions = new HashMap<>();
    private final Map<String, String> digests = new TreeMap<>();

    /// Names count from `folder`.
    MatrixFiles(Path folder) {
        this.folder = folder;
    }

    /// An expression, or the name of a 2^N × 2^N matrix.
    Operator operator(Value value, int qubits) {
        String text = value.text();
        if (!NpyReader.isNamed(text)) {
            Operator operator = operators.computeIfAbsent(text, Operator::parse);
            Model.requireSites(value.name(), operator.qubits(), qubits);
            value.resolve(operator.toString());
            return operator;
        }
        ComplexMatrix matrix = matrix(text);
        Require.that(
                matrix.rows() == 1 << qubits,
                text,
                "of dimension " + (1 << qubits) + ", since qubits = " + qubits,
                "a " + matrix.re());
        return operators.computeIfAbsent(text, _ -> Operator.of(PauliBasis.operator(matrix)));
    }

    /// The same for a Hamiltonian or a drive. A matrix that is Hermitian but for rounding gives its Hermitian part.
    Operator hermitian(Value value, int qubits) {
        String text = value.text();
        Operator operator = operator(value, qubits);
        if (!NpyReader.isNamed(text) || operator.isHermitian()) {
            return operator;
        }
        return Operator.of(PauliBasis.operator(hermitian(text)));
    }

    /// A square matrix, as a list of rows or the name of a file.
    ComplexMatrix matrix(Value value) {
        if (!value.isList()) {
            Require.that(NpyReader.isNamed(value.text()), value.name(), "a list of rows or a .npy file", value.text());
            return matrix(value.text());
        }
        List<List<Complex>> rows = value.list(row -> row.list(Value::complex));
        rows.forEach(row -> Require.that(
                row.size() == rows.size(), "each row's length", "the number of rows, " + rows.size(), row.size()));
        return ComplexMatrix.of(rows.size(), rows.size(), (i, j) -> rows.get(i).get(j));
    }

    private ComplexMatrix hermitian(String name) {
        ComplexMatrix matrix = matrix(name);
        Require.that(matrix.rows() == matrix.columns(), name, "a square matrix", "a " + matrix.re());
        ComplexMatrix adjoint = matrix.adjoint();
        double off = Math.max(matrix.re().distance(adjoint.re()), matrix.im().distance(adjoint.im()));
        if (!(off <= rounding(name))) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s must be Hermitian, but differs from its adjoint by up to %.2g; if that is rounding, save (H + H.dag())/2, and else add the terms that are missing",
                    name,
                    off));
        }
        return new ComplexMatrix(
                matrix.re().plus(adjoint.re()).times(0.5),
                matrix.im().plus(adjoint.im()).times(0.5));
    }

    private double rounding(String name) {
        ComplexMatrix matrix = matrix(name);
        Matrix zero = Matrix.zero(matrix.rows(), matrix.columns());
        return precisions.getOrDefault(name, 0.0)
                * Math.max(matrix.re().distance(zero), matrix.im().distance(zero));
    }

    /// A Hermitian matrix whose eigenvalues are not negative. Those that rounding has pushed below 0 become 0.
    ComplexMatrix positive(String name) {
        ComplexMatrix matrix = hermitian(name);
        double[] values = matrix.hermitianEigenvalues();
        double size = values[values.length - 1];
        if (values[0] >= -1e-13 * size || values[0] < -matrix.rows() * rounding(name)) {
            return matrix;
        }
        ComplexMatrix vectors = matrix.hermitianEigenvectors();
        ComplexMatrix factor = ComplexMatrix.of(
                values.length, values.length, (i, k) -> vectors.get(i, k).times(Math.sqrt(Math.max(0, values[k]))));
        return factor.times(factor.adjoint());
    }

    /// A ket, or a density matrix whose trace is 1 but for rounding.
    State state(String name) {
        if (matrix(name).columns() == 1) {
            return State.of(matrix(name));
        }
        ComplexMatrix rho = positive(name);
        double trace = IntStream.range(0, rho.rows())
                .mapToDouble(i -> rho.re().get(i, i))
                .sum();
        double scale = Math.abs(trace - 1) <= 2 * rho.rows() * rounding(name) ? 1 / trace : 1;
        return State.of(new ComplexMatrix(rho.re().times(scale), rho.im().times(scale)));
    }

    private ComplexMatrix matrix(String name) {
        return matrices.computeIfAbsent(name, _ -> {
            Path file = path(name);
            try {
                var npy = NpyReader.open(file);
                Require.between("the number of entries in " + name, npy.rows() * npy.columns(), 1, MAX_ENTRIES);
                digests.put(name, Disk.digest(file));
                precisions.put(name, npy.precision());
                return npy.matrix();
            } catch (IOException e) {
                throw Disk.unreadable(file, e);
            }
        });
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    /// The SHA-256 of each file read so far, by name.
    Map<String, String> digests() {
        return Collections.unmodifiableMap(digests);
    }
}
