package org.qrc4j.io.results;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.qrc4j.InputException;
import org.qrc4j.io.disk.Disk;
import org.qrc4j.io.disk.Draft;

/// The files of a result folder that qrc wrote, by their SHA-256. Any other, or one that has been edited since, belongs
/// to the user. The list has the form of `sha256sum`.
final class WrittenFiles {
    static final String LIST = "files.sha256";

    private static final Pattern LINE = Pattern.compile("([0-9a-f]{64})  ((?:figures/)?\\w[\\w.-]*)");

    private final Path folder;
    private final List<Path> inputs;
    private final boolean force;

    /// A digest is listed before its file is in place, so after a kill a name can have two.
    private final SortedMap<String, Set<String>> digests = new TreeMap<>();

    /// @param inputs the files that the run reads
    /// @param force whether the user's files may be replaced
    WrittenFiles(Path folder, List<Path> inputs, boolean force) throws IOException {
        this.folder = folder;
        this.inputs = inputs;
        this.force = force;
        if (Files.exists(folder.resolve(LIST))) {
            for (String line : Files.readAllLines(folder.resolve(LIST), StandardCharsets.ISO_8859_1)) {
                Matcher entry = LINE.matcher(line);
                if (entry.matches()) {
                    digests.computeIfAbsent(entry.group(2), _ -> new TreeSet<>())
                            .add(entry.group(1));
                }
            }
        }
    }

    Set<String> names() {
        return digests.keySet();
    }

    /// Refuses a run that would replace one of these files, if it is the user's.
    void requireOwn(Collection<String> names) throws IOException {
        for (String name : names) {
            Path file = folder.resolve(name);
            if (!Disk.exists(file) || digests.getOrDefault(name, Set.of()).contains(digest(file))) {
                continue;
            }
            if (Disk.isAmong(file, inputs)) {
                throw Disk.isInput(file);
            }
            if (!force) {
                throw new InputException((digests.containsKey(name)
                                        ? "this file was edited since qrc wrote it"
                                        : "qrc did not write this file")
                                + ", and the run would replace it; rename it, choose another --out, or say --force")
                        .at(file.toString());
            }
        }
    }

    private static String digest(Path file) throws IOException {
        return Files.isRegularFile(file) ? Disk.digest(file) : "";
    }

    void write(String name, Disk.Content content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.resolveSibling("."));
        try (var draft = new Draft(file)) {
            draft.fill(content);
            publish(name, draft, Disk.digest(draft.path()));
        }
    }

    private synchronized void publish(String name, Draft draft, String digest) throws IOException {
        Path file = folder.resolve(name);
        boolean changes = !digest.equals(digest(file));
        if (changes) {
            if (Disk.isAmong(file, inputs)) {
                throw Disk.isInput(file);
            }
            requireOwn(List.of(name));
        }
        Files.writeString(
                folder.resolve(LIST),
                "\n" + digest + "  " + name,
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        if (changes) {
            draft.publish(true);
        }
        digests.put(name, Set.of(digest));
    }

    /// Writes the list again, in order and without what has been replaced.
    void tidy() throws IOException {
        var text = new StringBuilder();
        digests.forEach((name, listed) -> listed.forEach(
                digest -> text.append(digest).append("  ").append(name).append('\n')));
        try (var draft = new Draft(folder.resolve(LIST))) {
            draft.fill(out -> out.write(text.toString().getBytes(StandardCharsets.US_ASCII)));
            draft.publish(true);
        }
    }
}
