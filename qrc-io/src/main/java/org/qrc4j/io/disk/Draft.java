package org.qrc4j.io.disk;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/// A file in the making, beside the one that it will become. That one thus holds either what it held before or all of
/// the new content. Closing a draft that was not published removes it.
public final class Draft implements AutoCloseable {
    public static final String SUFFIX = ".unfinished";

    /// Where a link leads, so that the link stays one.
    private final Path target;

    private final Path path;

    public Draft(Path file) throws IOException {
        target = Files.exists(file)
                ? file.toRealPath()
                : Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
        path = target.resolveSibling("." + target.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX);
        path.toFile().deleteOnExit();
    }

    public Path path() {
        return path;
    }

    public void fill(Disk.Content content) throws IOException {
        try (var out = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16)) {
            content.writeTo(out);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    /// The same for content that takes long. Until it is complete it lies in a file that has no name, which even a kill
    /// cannot leave behind.
    void fillSlowly(Disk.Content content) throws IOException {
        try (var unnamed = FileChannel.open(
                path,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            var out = new BufferedOutputStream(Channels.newOutputStream(unnamed), 1 << 16);
            content.writeTo(out);
            out.flush();
            fill(Channels.newInputStream(unnamed.position(0))::transferTo);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    /// Gives the draft its name.
    ///
    /// @param replace whether it may take the place of a file
    public void publish(boolean replace) throws IOException {
        if (replace) {
            Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(path, target);
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
