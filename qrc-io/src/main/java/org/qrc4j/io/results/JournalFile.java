package org.qrc4j.io.results;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Journal;
import org.qrc4j.experiment.Score;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.disk.Draft;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// The finished jobs of a result folder, one line of JSON each: the key, then the result. A line is
/// appended whole as its job ends, so a kill or a full disk can spoil only the last.
final class JournalFile implements Journal, Closeable {
    static final String NAME = "jobs.jsonl";

    /// A lock belongs to the process, and closing any channel to its file would give it up.
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    private static final JsonMapper JSON = JsonMapper.builder()
            .withConfigOverride(Score.class, type -> type.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)))
            .build();

    private final Path file;
    private final FileChannel channel;
    private final Map<String, String> earlier = new HashMap<>();

    /// Opens the file and takes the folder's lock. It writes nothing.
    JournalFile(Path file) throws IOException {
        this.file = file.resolveSibling(".").toRealPath().resolve(NAME);
        if (!LOCKED.add(this.file)) {
            throw inUse(file);
        }
        try {
            channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw inUse(file);
            }
        } catch (IOException | RuntimeException e) {
            LOCKED.remove(this.file);
            throw e;
        }
    }

    private static InputException inUse(Path file) {
        return new InputException("another run is writing here; wait for it, or choose another --out")
                .at(String.valueOf(file.getParent()));
    }

    /// Moves the lines to another file. This one stays, since it holds the lock.
    void moveTo(Path other) throws IOException {
        if (channel.size() > 0 || !Disk.exists(other)) {
            try (var draft = new Draft(other)) {
                draft.fill(Channels.newInputStream(channel.position(0))::transferTo);
                draft.publish(true);
            }
            channel.truncate(0);
        }
    }

    /// Reads the finished jobs. Call once, before the first is looked for.
    void load() throws IOException {
        var lines = new BufferedReader(new InputStreamReader(Channels.newInputStream(channel), StandardCharsets.UTF_8));

        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            try {
                JsonNode job = JSON.readTree(line);
                earlier.put(
                        job.required("key").stringValue(),
                        job.required("result").toString());
            } catch (JacksonException _) {
                // Torn by a kill or a full disk: its job runs again.
            }
        }
        ByteBuffer last = ByteBuffer.allocate(1);
        if (channel.size() > 0 && channel.read(last, channel.size() - 1) == 1 && last.get(0) != '\n') {
            append("\n");
        }
    }

    /// How many jobs were finished before this run.
    int resumed() {
        return earlier.size();
    }

    @Override
    public <R> Optional<R> find(String key, Class<R> type) {
        try {
            return Optional.ofNullable(earlier.get(key)).map(text -> JSON.readValue(text, type));
        } catch (JacksonException _) {
            // Damaged: its job runs again.
            return Optional.empty();
        }
    }

    @Override
    public void save(String key, Serializable result) {
        try {
            append(JSON.writeValueAsString(
                            JSON.createObjectNode().put("key", key).putPOJO("result", result)) + "\n");
        } catch (IOException e) {
            throw Disk.unwritable(file, e);
        }
    }

    private void append(String text) throws IOException {
        ByteBuffer bytes = StandardCharsets.UTF_8.encode(text);
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            LOCKED.remove(file);
        }
    }
}
