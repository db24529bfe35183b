package org.qrc4j.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The options that were given, under the keys of an experiment file. They stay text here, so that the file's reader
/// checks both alike.
final class Overrides {
    final Map<String, String> given = new LinkedHashMap<>();

    Overrides with(String key, @Nullable String value) {
        if (value != null) {
            given.put(key, value);
        }
        return this;
    }
}
