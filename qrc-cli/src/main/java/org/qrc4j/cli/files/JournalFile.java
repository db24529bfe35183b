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
import org.qrc4j.InputException;
import org.qrc4j.experiment.Journal;
import org.qrc4j.experiment.Score;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// The finished jobs of a result folder, one line of JSON each: the key, then a list per score. A line is
/// appended whole as its job ends, so a kill or a full disk can spoil only the last.
final class JournalFile implements Journal, Closeable {
    private final Path file;
    private final FileChannel channel;
    private final Map<String, List<Score>> earlier = new HashMap<>();

    JournalFile(Path file) throws IOException {
        this.file = file;
        channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            lock();
            load();
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private void lock() throws IOException {
        if (channel.tryLock() == null) {
            throw new InputException("another run is writing here; wait for it, or choose another --out")
                    .at(String.valueOf(file.getParent()));
        }
    }

    private void load() throws IOException {
        var lines = new BufferedReader(new InputStreamReader(Channels.newInputStream(channel), StandardCharsets.UTF_8));

        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            try {
                JsonNode job = ResultFolder.JSON.readTree(line);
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
        var job = ResultFolder.JSON.createObjectNode().put("key", key);
        var list = job.putArray("scores");
        scores.forEach(s -> list.addArray()
                .add(s.condition())
                .add(s.design())
                .add(s.qubits())
                .add(s.seed())
                .add(s.metric())
                .add(s.value()));
        try {
            append(ResultFolder.JSON.writeValueAsString(job) + "\n");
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
        channel.close();
    }
}
