package org.qrc4j;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/// The digest by which contents are told apart, as hexadecimal text.
public final class Sha256 {
    private Sha256() {}

    public static String of(byte[] bytes) {
        MessageDigest sha = start();
        sha.update(bytes);
        return finish(sha);
    }

    public static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String finish(MessageDigest sha) {
        return HexFormat.of().formatHex(sha.digest());
    }
}
