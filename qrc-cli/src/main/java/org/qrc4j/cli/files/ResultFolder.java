package org.qrc4j.cli.files;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Resources;
import org.qrc4j.experiment.Journal;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/// The folder of one run. It belongs to the settings that made it: the same ones resume, others are refused.
public final class ResultFolder implements AutoCloseable {
    /// The layout that `docs/files.md` describes. Later programs must open every earlier one.
    public static final int FORMAT = 1;

    static final JsonMapper JSON = new JsonMapper();

    private final Path path;
    private final JournalFile journal;

    /// @param out null for a folder under `qrc-results` that is named after the settings
    public ResultFolder(@Nullable Path out, String command, Map<String, Object> settings) {
        String resolved = JSON.writeValueAsString(settings);
        ObjectNode run = JSON.createObjectNode()
                .put("format", FORMAT)
                .put("version", Resources.version())
                .put("command", command);
        // Through text, so that numbers get the types that they will have when read back.
        run.set("settings", JSON.readTree(resolved));
        path = out != null
                ? out
                : Path.of(
                        "qrc-results",
                        command + "-"
                                + Disk.digest(resolved.getBytes(StandardCharsets.UTF_8))
                                        .substring(0, 8));
        try {
            Disk.folder(path);
            claim(run);
            journal = new JournalFile(path.resolve("jobs.jsonl"));
        } catch (IOException e) {
            throw Disk.unwritable(path, e);
        }
    }

    private void claim(JsonNode run) throws IOException {
        Path file = path.resolve("run.json");
        if (!Files.exists(file)) {
            try (Stream<Path> entries = Files.list(path)) {
                if (entries.anyMatch(entry -> !entry.getFileName().toString().startsWith("."))) {
                    throw refusal("this folder holds other files, which results could overwrite");
                }
            }
            Disk.write(file, run.toPrettyString() + "\n");
        }
        JsonNode stored;
        try {
            stored = JSON.readTree(file);
        } catch (JacksonException _) {
            throw refusal("its run.json is damaged");
        }
        if (stored.path("format").asInt(0) != FORMAT) {
            throw refusal("its run.json is not of format " + FORMAT + ", so a newer qrc or another program wrote it");
        }
        for (String key : List.of("command", "settings")) {
            difference(key, stored.path(key), run.path(key)).ifPresent(difference -> {
                throw refusal("this folder holds a run with other settings (" + difference + ")");
            });
        }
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

    private InputException refusal(String cause) {
        return new InputException(cause + "; choose another --out").at(path.toString());
    }

    public Path path() {
        return path;
    }

    public Journal journal() {
        return journal;
    }

    /// How many jobs were finished before this run.
    public int resumed() {
        return journal.resumed();
    }

    @Override
    public void close() {
        try {
            journal.close();
        } catch (IOException e) {
            throw Disk.unwritable(path, e);
        }
    }
}
