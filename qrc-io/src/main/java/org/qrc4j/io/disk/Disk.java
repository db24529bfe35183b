package org.qrc4j.io.disk;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.List;
import org.qrc4j.InputException;
import org.qrc4j.Sha256;

/// What reading and writing files have in common, and the explanation of their failures.
public final class Disk {

    /// Fills a file.
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Disk() {}

    /// Whether there is a file of this name, or a link even if it leads nowhere.
    public static boolean exists(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }

    /// Whether `file` is one of `others`, under any name.
    public static boolean isAmong(Path file, List<Path> others) {
        try {
            for (Path other : others) {
                if (Files.exists(file) && Files.exists(other) && Files.isSameFile(file, other)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static InputException isInput(Path file) {
        return new InputException("this run reads this file, and its output would replace it; choose another --out")
                .at(file.toString());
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
    public static RuntimeException unwritable(Path file, IOException e) {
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

    /// The SHA-256 of a file's content.
    public static String digest(Path file) throws IOException {
        MessageDigest sha = Sha256.start();
        try (var out = new DigestOutputStream(OutputStream.nullOutputStream(), sha)) {
            Files.copy(file, out);
        }
        return Sha256.finish(sha);
    }
}
