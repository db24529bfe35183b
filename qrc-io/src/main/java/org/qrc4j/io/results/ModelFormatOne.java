package org.qrc4j.io.results;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.io.codec.Codec;
import org.qrc4j.io.codec.FormatOne;
import org.qrc4j.io.series.Clock;
import org.qrc4j.model.Model;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/// Turns a saved model of format 1 into today's, which forecasts the same.
final class ModelFormatOne {
    /// The feature of a lag spans this much over the training range.
    private static final double LAG_RANGE = 1.6;

    private ModelFormatOne() {}

    /// Format 1 counted shots per feature and time in milliseconds of UTC, and kept no tail.
    static JsonNode upgraded(ObjectNode tree) {
        upgradeMeasurement(tree, upgradeReservoir(tree));
        var state = (ObjectNode) tree.required("state");
        String unit = state.required("unit").asString("");
        state.put("zone", "Z").put("days", unit.equals("weekdays") ? Clock.MONDAY_TO_FRIDAY : 0);
        if (unit.equals("milliseconds")) {
            state.put("unit", "microseconds")
                    .put("step", 1000 * state.required("step").longValue());
        }
        JsonNode latest = state.required("latest");
        state.set(
                "tail",
                ModelFile.JSON.valueToTree(new ModelFile.StoredTail(
                        List.of(latest.required(latest.size() - 1).doubleValue()), null, 0)));
        upgradeColumns(tree, state);
        upgradeReadouts(tree, state);
        return tree;
    }

    /// Its keys were those of an experiment file, but that each jump had its operator and its rate together.
    private static Model upgradeReservoir(ObjectNode tree) {
        var reservoir = (ObjectNode) tree.remove("reservoir");
        ObjectNode copy = tree.putArray("copies").addObject().set("reservoir", reservoir);
        ArrayNode jumps = copy.withObjectProperty("design").putArray("jumps");
        ArrayNode rates = copy.withObjectProperty("design").putArray("rates");
        for (JsonNode jump : reservoir.remove("jumps")) {
            jumps.add(jump.required("operator"));
            rates.add(
                    jump.required("softplus") instanceof ObjectNode softplus
                            ? softplus.set("scale", jump.required("rate"))
                            : jump.required("rate"));
        }
        if (reservoir.required("drives").isEmpty()) {
            reservoir.remove("drives");
        }
        return Codec.model(ModelFile.JSON.treeToValue(copy, new TypeReference<Map<String, Object>>() {}));
    }

    private static void upgradeMeasurement(ObjectNode tree, Model model) {
        var measurement = ((ObjectNode) tree.required("measurement")).removeNulls();
        tree.set("seed", measurement.remove("seed"));
        if (measurement.has("shots")
                && !measurement.required("kind").stringValue().equals("independent")) {
            measurement.set(
                    "shots",
                    ModelFile.JSON.valueToTree(
                            FormatOne.runs(measurement.required("shots").longValue(), model)));
        }
    }

    /// A column was fed as levels or as changes, which are the errors of repeating the latest value.
    private static void upgradeColumns(ObjectNode tree, ObjectNode state) {
        tree.put("zero_below", 0.0);
        ArrayNode filters = state.putArray("filters");
        for (int c = 0; c < tree.required("columns").size(); c++) {
            var column = (ObjectNode) tree.required("columns").required(c);
            boolean differenced = column.remove("differenced").booleanValue();
            column.putNull("logarithm")
                    .putNull("jump")
                    .put("non_negative", !differenced && column.required("low").doubleValue() >= 0);
            column.set(
                    "factors",
                    ModelFile.JSON.valueToTree(differenced ? List.of(new ModelFile.StoredFactor(1, 1, 0)) : List.of()));
            filters.add(0.0);
            if (differenced) {
                filters.add(state.required("latest").required(c)).add(1.0);
            }
        }
    }

    /// A readout could be `persistent`, and repeat the latest value. That takes no weight among changes, and one lag
    /// among levels.
    private static void upgradeReadouts(ObjectNode tree, ObjectNode state) {
        int columns = tree.required("columns").size();
        JsonNode target = tree.required("columns").required(columns - 1);
        double low = target.required("low").doubleValue();
        double high = target.required("high").doubleValue();
        double lag = LAG_RANGE
                * (state.required("latest").required(columns - 1).doubleValue() - (low + high) / 2)
                / (high - low);
        for (int c = 0; c < columns; c++) {
            state.withArrayProperty("features").add(c == 0 ? lag : 0);
            state.withArrayProperty("components").add(c == 0 ? lag : 0);
        }
        for (JsonNode readout : tree.required("readouts")) {
            var weights = (ArrayNode) readout.required("weights");
            int features = weights.size() - 1;
            IntStream.range(0, columns).forEach(_ -> weights.insert(features, 0.0));
            if (((ObjectNode) readout).remove("persistent").booleanValue()) {
                IntStream.range(0, weights.size())
                        .forEach(i -> weights.set(
                                i, i == features && target.required("factors").isEmpty() ? 1 / LAG_RANGE : 0));
            }
        }
    }
}
