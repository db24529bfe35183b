package org.qrc4j.io.results;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Numerics;
import org.qrc4j.Resources;
import org.qrc4j.Sha256;
import org.qrc4j.io.codec.Codec;
import org.qrc4j.io.codec.FormatOne;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// `run.json`: what a result folder was made for.
record RunFile(ObjectNode content) {
    static final String NAME = "run.json";

    /// The layout that `docs/files.md` describes. Later programs must open every earlier one.
    static final int FORMAT = 2;

    static RunFile of(String command, Map<String, Object> settings) {
        ObjectNode run = Codec.JSON
                .createObjectNode()
                .put("format", FORMAT)
                .put("version", Resources.version())
                .put("revision", Numerics.REVISION)
                .put("command", command);
        // Through text, so that numbers get the types that they will have when read back.
        run.set("settings", Codec.JSON.readTree(Codec.JSON.writeValueAsString(settings)));
        return new RunFile(run);
    }

    static RunFile read(Path file) throws IOException {
        JsonNode stored;
        try {
            stored = Codec.JSON.readTree(Files.readAllBytes(file));
        } catch (JacksonException _) {
            throw new InputException("its run.json is damaged");
        }
        int format = stored.path("format").asInt(0);
        if (!(stored instanceof ObjectNode run) || format < 1 || format > FORMAT) {
            throw new InputException(
                    "its run.json is not of format 1 to " + FORMAT + ", so a newer qrc or another program wrote it");
        }
        return new RunFile(run);
    }

    /// That of the numerics. Format 1 had only the first.
    int revision() {
        return content.path("revision").asInt(1);
    }

    /// Whether the run ended on a mistake in its settings, which leaves the folder free for mended ones.
    boolean isRefused() {
        return content.path("refused").asBoolean(false);
    }

    RunFile refused() {
        return new RunFile(content.deepCopy().put("refused", true));
    }

    /// The name of a folder for this run.
    String folderName() {
        return content.path("command").asString() + "-"
                + Sha256.of(content.path("settings").toString().getBytes(StandardCharsets.UTF_8))
                        .substring(0, 8);
    }

    String text() {
        return content.toPrettyString() + "\n";
    }

    /// The first setting in which this stored run differs from the `wanted` one, in words.
    Optional<String> difference(RunFile wanted) {
        JsonNode here = wanted.content.path("settings");
        JsonNode there = content.path("settings");
        boolean first = content.path("format").asInt(0) == 1;
        return difference("command", content.path("command"), wanted.content.path("command"))
                .or(() -> difference(
                        "settings",
                        first ? FormatOne.settings(content.path("command").asString(""), there, here) : there,
                        here))
                .map(text -> first && text.contains("shots") ? text + ", counted per setting" : text);
    }

    private static Optional<String> difference(String key, JsonNode there, JsonNode here) {
        if (there.isObject() && here.isObject()) {
            return Stream.concat(there.propertyNames().stream(), here.propertyNames().stream())
                    .flatMap(name -> difference(name, there.path(name), here.path(name)).stream())
                    .findFirst();
        }
        return there.equals(here)
                ? Optional.empty()
                : Optional.of(key + " is " + brief(there) + " there and " + brief(here) + " here");
    }

    private static String brief(JsonNode value) {
        String text = value.isMissingNode() ? "absent" : value.toString();
        return text.length() <= 50
                ? text
                : value.isArray() ? "a list of " + value.size() : text.substring(0, 47) + "...";
    }
}
