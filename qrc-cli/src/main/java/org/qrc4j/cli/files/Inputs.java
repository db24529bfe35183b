package org.qrc4j.cli.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.qrc4j.Require;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.model.Model;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.PauliSum;

/// The matrix files that an experiment file names, each read once.
final class Inputs {
    /// An 11-qubit operator.
    private static final long MAX_ENTRIES = 1 << 22;

    private final Path folder;
    private final Map<String, ComplexMatrix> matrices = new HashMap<>();
    private final Map<String, PauliSum> operators = new HashMap<>();
    private final Map<String, String> digests = new TreeMap<>();

    /// Names count from `folder`.
    Inputs(Path folder) {
        this.folder = folder;
    }

    static boolean isMatrix(String text) {
        return text.strip().toLowerCase(Locale.ROOT).endsWith(".npy");
    }

    /// An expression, or the name of a 2^N × 2^N matrix.
    PauliSum operator(Value value, int qubits) {
        String text = value.text();
        if (!isMatrix(text)) {
            PauliSum operator = operators.computeIfAbsent(text, PauliSum::parse);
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
        return operators.computeIfAbsent(text, _ -> PauliBasis.operator(matrix));
    }

    ComplexMatrix matrix(String name) {
        return matrices.computeIfAbsent(name, _ -> {
            Path file = path(name);
            try {
                var npy = NpyReader.open(file);
                Require.between("the number of entries in " + name, npy.rows() * npy.columns(), 1, MAX_ENTRIES);
                digests.put(name, Disk.digest(Files.readAllBytes(file)));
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
