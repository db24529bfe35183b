package org.qrc4j.cli.files;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Journal;
import org.qrc4j.experiment.Score;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// The finished jobs of a result folder, one line of JSON each: the key, then a list per score. A line is
/// appended whole as its job ends, so a kill or a full disk can spoil only the last.
final class JournalFile implements Journal, Closeable {
    static final String NAME = "jobs.jsonl";

    /// A lock belongs to the process, and closing any channel to its file would give it up.
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;
    private final Map<String, List<Score>> earlier = new HashMap<>();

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
                JsonNode job = RunFile.JSON.readTree(line);
                earlier.put(
                        job.required("key").stringValue(),
                        job.required("scores")
                                .valueStream()
                                .map(JournalFile::score)
                                .toList());
            } catch (JacksonException | NumberFormatException _) {
                // Torn by a kill or a full disk: its job runs again.
            }
        }
        ByteBuffer last = ByteBuffer.allocate(1);
        if (channel.size() > 0 && channel.read(last, channel.size() - 1) == 1 && last.get(0) != '\n') {
            append("\n");
        }
    }

    /// Names repeat in every score, so each is kept once.
    private static Score score(JsonNode cells) {
        return new Score(
                cells.required(0).stringValue().intern(),
                cells.required(1).stringValue().intern(),
                cells.required(2).intValue(),
                cells.required(3).isNull() ? null : cells.required(3).longValue(),
                cells.required(4).stringValue().intern(),
                // JSON has no infinity, which is therefore written as text.
                cells.required(5).isString()
                        ? Double.parseDouble(cells.required(5).stringValue())
                        : cells.required(5).doubleValue());
    }

    /// How many jobs were finished before this run.
    int resumed() {
        return earlier.size();
    }

    @Override
    public Optional<List<Score>> find(String key) {
        return Optional.ofNullable(earlier.get(key));
    }

    @Override
    public void save(String key, List<Score> scores) {
        var job = RunFile.JSON.createObjectNode().put("key", key);
        var list = job.putArray("scores");
        scores.forEach(s -> list.addArray()
                .add(s.condition())
                .add(s.design())
                .add(s.qubits())
                .add(s.seed())
                .add(s.metric())
                .add(s.value()));
        try {
            append(RunFile.JSON.writeValueAsString(job) + "\n");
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
