package org.qrc4j.cli.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import org.qrc4j.InputException;

/// Reading and writing files so that a failure is explained and leaves no half-written result.
public final class Disk {

    /// Fills a file.
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Disk() {}

    /// Writes beside `file` and then renames, so that it holds either what it held before or all of `content`.
    public static void write(Path file, Content content) {
        Path draft = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".unfinished");
        draft.toFile().deleteOnExit();
        try {
            try (var out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
                content.writeTo(out);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unwritable(file, e);
        } catch (UncheckedIOException e) {
            throw unwritable(file, Objects.requireNonNull(e.getCause()));
        } finally {
            var _ = draft.toFile().delete();
        }
    }

    public static void write(Path file, String text) {
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /// The folder, made if need be.
    public static Path folder(Path folder) {
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    public static InputException unreadable(Path file, IOException e) {
        return new InputException("cannot read this file: " + reason(e)).at(file.toString());
    }

    /// A wrong path is the user's mistake; a full disk is not.
    static RuntimeException unwritable(Path file, IOException e) {
        String message = "cannot write " + file + ": " + reason(e);
        return e instanceof FileSystemException && !reason(e).matches("(?i).*(space|quota).*")
                ? new InputException(message + "; choose another --out")
                : new UncheckedIOException(message, e);
    }

    private static String reason(IOException e) {
        return switch (e) {
            case NoSuchFileException _ -> "there is no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "a file of that name is in the way";
            case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
            case FileSystemException failure -> String.valueOf(failure.getReason());
            default -> String.valueOf(e.getMessage());
        };
    }

    public static String digest(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
