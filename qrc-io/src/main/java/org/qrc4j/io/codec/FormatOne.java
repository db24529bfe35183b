package org.qrc4j.io.codec;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.qrc4j.measurement.Measurement;
import org.qrc4j.model.Design;
import org.qrc4j.model.Model;
import org.qrc4j.model.Observables;
import org.qrc4j.model.Reservoir;
import org.qrc4j.readout.Readout;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// What files of format 1 meant, in today's terms. They counted `shots` per feature, which the features of a setting
/// pooled, and called a family's `profile` its `rates`.
public final class FormatOne {
    private static final String DESIGN_HEADER = "# Written by qrc design. To test it again:";

    private FormatOne() {}

    /// The runs of each setting of grouped or weak measurement, or one number if they are equal.
    public static List<Long> runs(long perFeature, Model model) {
        List<Long> runs = new Measurement.Grouped(1)
                .settings(model).stream()
                        .map(size -> Math.min(Measurement.MAX_SHOTS, perFeature * size))
                        .toList();
        return Set.copyOf(runs).size() == 1 ? runs.subList(0, 1) : runs;
    }

    private static Object shots(long perFeature, int qubits, List<String> observables) {
        Reservoir reservoir = Reservoir.STANDARD.withQubits(qubits);
        if (!observables.isEmpty()) {
            reservoir = reservoir.withObservables(
                    observables.stream().map(Observables::parse).toList());
        }
        List<Long> runs = runs(perFeature, reservoir.model(Design.NONE, 0));
        return runs.size() == 1 ? runs.getFirst() : runs;
    }

    /// Brings the tables of an experiment file up to date, if its `text` is a `design.toml` of format 1.
    static void designFile(String text, Section root) {
        if (!text.startsWith(DESIGN_HEADER)) {
            return;
        }
        Section measurement = root.section("measurement");
        Section reservoir = root.section("reservoir");
        if (measurement
                .find("kind")
                .filter(kind -> kind.is("grouped") || kind.is("weak"))
                .isPresent()) {
            measurement
                    .find("shots")
                    .ifPresent(shots -> measurement.put(
                            "shots",
                            shots.use(v -> v.with(shots(
                                    v.whole(),
                                    reservoir.find("qubits").map(Value::integer).orElse(Reservoir.STANDARD.qubits()),
                                    reservoir
                                            .find("observables")
                                            .map(list -> list.list(Value::text))
                                            .orElse(List.of()))))));
        }
        List<String> used = root.section("protocol")
                .find("tasks")
                .map(tasks -> tasks.list(Value::text))
                .orElse(List.of());
        Section tasks = root.section("tasks");
        List.copyOf(tasks.entries().keySet()).stream()
                .filter(name -> !used.contains(name))
                .forEach(tasks::remove);
    }

    /// The settings of a `run.json`. A value that was then the default also stands for today's default in `wanted`.
    public static JsonNode settings(String command, JsonNode stored, JsonNode wanted) {
        if (!(stored.deepCopy() instanceof ObjectNode settings)) {
            return stored;
        }
        poolShots(settings);
        renameRates(settings);
        if (settings.path("search") instanceof ObjectNode search) {
            JsonNode now = wanted.path("search");
            search.set("shots", now.path("shots"));
            if (!now.has("strength") && search.path("strength").asDouble(0) == 1) {
                search.remove("strength");
            }
        }
        if (settings.path("protocol") instanceof ObjectNode protocol) {
            JsonNode now = wanted.path("protocol");
            if (protocol.path("ridge").asDouble(0) == Readout.FIXED.ridge()
                    && now.path("ridge").equals(Codec.JSON.valueToTree("auto"))) {
                protocol.put("ridge", "auto");
            }
            if (!now.has("train")
                    && protocol.path("test").asInt(0) == 400
                    && protocol.path("train").asInt(0)
                                    + protocol.path("validation").asInt(0)
                            == 600) {
                protocol.remove(SetupTables.ROW_KEYS);
            }
        }
        // An inspection took options for these tables, of which only the first seed had an effect.
        if (command.equals("inspect") && settings.at("/protocol/seeds/0").equals(wanted.at("/protocol/seeds/0"))) {
            Stream.of("protocol", "tasks").forEach(table -> settings.set(table, wanted.path(table)));
        }
        // A model's digest covered the program's version, so it cannot be compared.
        if (settings.has("model") && wanted.has("model")) {
            settings.set("model", wanted.path("model"));
        }
        return Codec.JSON.readTree(settings.toString());
    }

    /// Where the kind or the settings vary, no one number of today means the same, and the file as it was is
    /// accepted.
    private static void poolShots(ObjectNode settings) {
        List<ObjectNode> grids = grids(settings);
        if (!(settings.path("measurement") instanceof ObjectNode measurement)
                || !measurement.has("shots")
                || !List.of("grouped", "weak").contains(measurement.path("kind").asString(""))
                || grids.stream().anyMatch(grid -> grid.has("kind") || grid.has("qubits") || grid.has("observables"))) {
            return;
        }
        JsonNode reservoir = settings.path("reservoir");
        Function<JsonNode, Object> pooled = count -> shots(
                (long) count.asDouble(1),
                reservoir.path("qubits").asInt(1),
                reservoir
                        .path("observables")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList());
        measurement.putPOJO("shots", pooled.apply(measurement.path("shots")));
        grids.stream()
                .filter(grid -> grid.has("shots"))
                .forEach(grid -> grid.putPOJO(
                        "shots", grid.path("shots").valueStream().map(pooled).toList()));
    }

    private static void renameRates(ObjectNode settings) {
        for (var entry : settings.path("designs").properties()) {
            if (!(entry.getValue() instanceof ObjectNode design) || !design.has("family") || !design.has("rates")) {
                continue;
            }
            JsonNode rates = design.remove("rates");
            if (rates.size() > 1 || rates.path(0).isObject()) {
                design.set("profile", rates);
            }
            for (String prefix : List.of("", "designs." + entry.getKey() + ".")) {
                grids(settings).stream()
                        .filter(grid -> grid.has(prefix + "rates"))
                        .forEach(grid -> {
                            grid.set(prefix + "profile", grid.remove(prefix + "rates"));
                            settings.set(
                                    "order",
                                    Codec.JSON.valueToTree(settings.path("order")
                                            .valueStream()
                                            .map(JsonNode::asString)
                                            .map(name -> name.equals(prefix + "rates") ? prefix + "profile" : name)
                                            .toList()));
                        });
            }
        }
    }

    private static List<ObjectNode> grids(ObjectNode settings) {
        return Stream.of("sweep", "select")
                .map(settings::path)
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .toList();
    }
}
