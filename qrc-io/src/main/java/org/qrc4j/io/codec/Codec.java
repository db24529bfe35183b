package org.qrc4j.io.codec;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.model.Reservoir;
import org.qrc4j.operator.Operator;
import org.qrc4j.step.Operation;
import tools.jackson.databind.json.JsonMapper;

/// Descriptions as the tables of an experiment file, in numbers, text, lists and maps, and back. What it writes it
/// reads with the code that reads users' files, so every stored description follows `docs/experiment-file.md`.
public final class Codec {
    /// Spells such tables as JSON.
    public static final JsonMapper JSON = new JsonMapper();

    private static final String PLACE = "its settings";

    private Codec() {}

    /// The tables `reservoir` and `design` that give exactly this model.
    public static Map<String, Object> write(Model model) {
        return Operation.table(
                "reservoir",
                ReservoirTable.write(model),
                "design",
                DesignTable.write(model.jumps(), Operator::toString));
    }

    /// The model of such tables.
    public static Model model(Map<String, Object> tables) {
        Section root = Section.of("", PLACE, tables).allow(List.of("reservoir", "design"));
        var files = new MatrixFiles(Path.of(""), Map.of());
        Reservoir reservoir =
                ReservoirTable.read(root.needed("reservoir").table().allow(ReservoirTable.KEYS), files);
        return reservoir.model(DesignTable.read(root.needed("design"), reservoir.qubits(), files), 0);
    }

    /// The table `measurement`.
    public static Map<String, Object> write(Measurement measurement) {
        return MeasurementTable.write(measurement);
    }

    /// The measurement of such a table.
    public static Measurement measurement(Map<String, Object> table) {
        return MeasurementTable.read(
                Section.of("measurement", PLACE, table).allow(MeasurementTable.KEYS), false, false);
    }

    /// The table of a design that a search has found.
    public static Map<String, Object> write(Design design, int qubits) {
        return DesignTable.write(design, qubits);
    }
}
