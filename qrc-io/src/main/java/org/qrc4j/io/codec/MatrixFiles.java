package org.qrc4j.io.codec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.task.Task;

/// The files of matrices and of data that an experiment file names, each read once.
final class MatrixFiles {
    /// An 11-qubit operator.
    private static final long MAX_ENTRIES = 1 << 22;

    private final Path folder;
    private final Map<String, Path> elsewhere;
    private final Map<String, ComplexMatrix> matrices = new HashMap<>();
    private final Map<String, Operator> operators = new HashMap<>();
    private final Map<Object, Task> tasks = new HashMap<>();
    private final Map<String, Double> precisions = new HashMap<>();
    private final Map<String, String> digests = new TreeMap<>();

    /// Names count from `folder`, but for those that lie `elsewhere`.
    MatrixFiles(Path folder, Map<String, Path> elsewhere) {
        this.elsewhere = elsewhere;
        this.folder = folder;
    }

    /// An expression, or the name of a 2^N × 2^N matrix.
    Operator operator(Value value, int qubits) {
        String text = value.text();
        if (!NpyReader.isNamed(text)) {
            Operator operator = value.scope().isNeededBy(text)
                    ? value.scope().operator(text)
                    : operators.computeIfAbsent(text, value.scope()::operator);
            Model.requireSites(value.name(), operator.qubits(), qubits);
            return value.resolve(operator, operator.toString());
        }
        ComplexMatrix matrix = matrix(text);
        Require.that(
                matrix.rows() == 1 << qubits,
                text,
                "of dimension " + (1 << qubits) + ", since qubits = " + qubits,
                "a " + matrix.re());
        return operators.computeIfAbsent(text, _ -> Operator.of(PauliBasis.operator(matrix)));
    }

    /// The operators of one entry of a list, each under its text: several for `each(…)`, and else the one that `single`
    /// reads.
    SequencedMap<String, Operator> each(Value entry, int qubits, BiFunction<Value, Integer, Operator> single) {
        String text = entry.text();
        if (!text.matches("(?is)each\\s*\\(.*")) {
            return new LinkedHashMap<>(Map.of(text, single.apply(entry, qubits)));
        }
        SequencedMap<String, Operator> all = entry.scope().operators(text);
        all.values().forEach(operator -> Model.requireSites(entry.name(), operator.qubits(), qubits));
        return all;
    }

    /// The operators of a whole list.
    List<Operator> operators(Value list, int qubits, BiFunction<Value, Integer, Operator> single) {
        return list.list(entry -> each(entry, qubits, single).values()).stream()
                .flatMap(Collection::stream)
                .toList();
    }

    /// The same for a Hamiltonian or a drive. A matrix that is Hermitian but for rounding gives its Hermitian part.
    Operator hermitian(Value value, int qubits) {
        String text = value.text();
        Operator operator = operator(value, qubits);
        if (!NpyReader.isNamed(text) || operator.isHermitian()) {
            return operator;
        }
        return Operator.of(PauliBasis.operator(rounded(text).hermitian()));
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

    private RoundedMatrix rounded(String name) {
        return new RoundedMatrix(matrix(name), precisions.getOrDefault(name, 0.0), name);
    }

    ComplexMatrix positive(String name) {
        return rounded(name).positive();
    }

    State state(String name) {
        return rounded(name).state();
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

    /// Where a file of data lies, which then counts among those that were read.
    Path use(String name) {
        try {
            digests.put(name, Disk.digest(path(name)));
        } catch (IOException e) {
            throw Disk.unreadable(path(name), e);
        }
        return path(name);
    }

    /// The task of these `settings`, whose files are read only once.
    Task task(Object settings, Supplier<Task> read) {
        return tasks.computeIfAbsent(settings, _ -> read.get());
    }

    Path path(String name) {
        return elsewhere.getOrDefault(name, folder.resolve(name));
    }

    /// The SHA-256 of each file read so far, by name.
    Map<String, String> digests() {
        return Collections.unmodifiableMap(digests);
    }
}
