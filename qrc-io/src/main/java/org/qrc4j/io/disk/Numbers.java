package org.qrc4j.io.disk;

import java.text.Normalizer;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/// Numbers as people write them.
public final class Numbers {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private Numbers() {}

    /// Stricter than Java, which would also read `1f`, `1d` and `0x1p3`.
    public static OptionalDouble parse(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace('−', '-')
                .strip();
        return DECIMAL.matcher(plain).matches() ? OptionalDouble.of(Double.parseDouble(plain)) : OptionalDouble.empty();
    }
}
