package org.qrc4j.io.codec;

import java.util.List;
import java.util.Map;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.step.Operation;

/// Reads and writes `[measurement]`.
final class MeasurementTable {
    static final List<String> KEYS = List.of("kind", "shots", "g", "noise_seed");

    private enum MeasurementKind {
        EXACT,
        INDEPENDENT,
        GROUPED,
        WEAK
    }

    private MeasurementTable() {}

    /// Where the kind is `varied`, a key that only some kinds use is no mistake.
    ///
    /// @param together whether shots are grouped by default, as the outcomes of one measurement must be
    static Measurement read(Section table, boolean varied, boolean together) {
        MeasurementKind kind = table.get(
                        "kind",
                        table.has("g") ? "weak" : !table.has("shots") ? "exact" : together ? "grouped" : "independent")
                .choice(MeasurementKind.class);
        if (kind != MeasurementKind.WEAK && !varied) {
            table.forbid("belongs to kind = \"weak\"", "g");
        }
        if (kind == MeasurementKind.EXACT && !varied) {
            table.forbid(
                    "has no effect on exact measurement; choose kind = \"independent\", \"grouped\" or \"weak\"",
                    "shots");
        }

        if (!table.has("shots")) {
            table.forbid("has no effect without shots", "noise_seed");
        }
        return switch (kind) {
            case EXACT -> Measurement.EXACT;
            case INDEPENDENT -> table.needed("shots").use(v -> new Measurement.Independent(v.whole()));
            case GROUPED -> table.needed("shots").use(v -> new Measurement.Grouped(runs(v)));
            case WEAK ->
                table.apply(
                        table.needed("g").use(v -> new Measurement.Weak(v.number(), List.of())),
                        "shots",
                        (weak, v) -> new Measurement.Weak(weak.strength(), runs(v)));
        };
    }

    /// Text such as "1,000" is no list.
    private static List<Long> runs(Value shots) {
        return shots.isList() ? shots.list(Value::whole) : List.of(shots.whole());
    }

    static Map<String, Object> write(Measurement measurement) {
        return switch (measurement) {
            case Measurement.Exact _ -> Operation.table("kind", "exact");
            case Measurement.Independent(long shots) -> Operation.table("kind", "independent", "shots", shots);
            case Measurement.Grouped(List<Long> runs) -> Operation.table("kind", "grouped", "shots", runs);
            case Measurement.Weak(double g, List<Long> runs) -> Operation.table("kind", "weak", "g", g, "shots", runs);
        };
    }
}
