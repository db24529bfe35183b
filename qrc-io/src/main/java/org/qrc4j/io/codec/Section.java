package org.qrc4j.io.codec;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/// A table of settings. Keys match in any letter case, with `-` or `_`. Reading a key that is absent
/// adds its default, so that afterwards the table holds the settings as resolved.
final class Section {
    private static final Pattern EMPTY = Pattern.compile("[ \\t]*+(#[^\\r]*+)?\\r?");
    private static final Pattern OTHER_LINE = Pattern.compile("(?<=at line )\\d{1,9}");

    private final String title;
    private final String place;
    /// Under their keys as written.
    private final Map<String, Value> values = new LinkedHashMap<>();

    Section(String title, String place) {
        this.title = title;
        this.place = place;
    }

    static Section parse(String text, String file) {
        // The parser takes cubic time over a run of empty lines and comments, so it is shown only the others.
        List<String> lines = List.of(text.split("\n", -1));
        int[] shown = IntStream.range(0, lines.size())
                .filter(k ->
                        k == lines.size() - 1 || !EMPTY.matcher(lines.get(k)).matches())
                .toArray();
        IntUnaryOperator lineNumber = line -> shown[Math.clamp(line - 1L, 0, shown.length - 1)] + 1;
        Function<@Nullable TomlPosition, String> place = position ->
                position == null ? file : file + ":" + lineNumber.applyAsInt(position.line()) + ":" + position.column();
        TomlParseResult toml;
        try {
            toml = Toml.parse(Arrays.stream(shown).mapToObj(lines::get).collect(Collectors.joining("\n")));
        } catch (RuntimeException _) {
            // The parser itself fails on some tables that are never closed.
            throw new InputException("not valid TOML; check that every { has its }").at(file);
        }
        if (toml.hasErrors()) {
            var error = toml.errors().getFirst();
            String cause = OTHER_LINE
                    .matcher(String.valueOf(error.getMessage()))
                    .replaceAll(line -> Integer.toString(lineNumber.applyAsInt(Integer.parseInt(line.group()))));
            throw new InputException("not valid TOML: " + cause).at(place.apply(error.position()));
        }
        return of(toml, "", file, place);
    }

    private static Section of(
            TomlTable table, String title, String place, Function<@Nullable TomlPosition, String> places) {
        var section = new Section(title, place);
        for (var entry : table.entrySet()) {
            String key = entry.getKey();
            String at = places.apply(table.inputPositionOf(List.of(key)));
            section.values.put(key, value(key, entry.getValue(), section.child(key), at, places));
        }
        return section;
    }

    private static Value value(
            String key, Object raw, String title, String place, Function<@Nullable TomlPosition, String> places) {
        return new Value(
                key,
                place,
                switch (raw) {
                    case TomlTable table -> of(table, title, place, places);
                    case TomlArray array ->
                        IntStream.range(0, array.size())
                                .mapToObj(i -> value(key, array.get(i), title, place, places))
                                .toList();
                    default -> raw;
                });
    }

    /// From numbers, text, lists and maps, as JSON gives them.
    static Section of(String title, String place, Map<?, ?> entries) {
        var section = new Section(title, place);
        entries.forEach((key, value) -> section.values.put(key.toString(), new Value(key.toString(), place, value)));
        return section;
    }

    private String child(String key) {
        return title.isEmpty() ? key : title + "." + key;
    }

    static String plain(String key) {
        return Names.plain(key).replace('-', '_');
    }

    Section copy() {
        var copy = new Section(title, place);
        values.forEach((key, value) -> copy.values.put(key, value.copy()));
        return copy;
    }

    /// Refuses any other key, and spells these in their plain way.
    Section allow(Collection<String> keys) {
        Map<String, Value> written = new LinkedHashMap<>(values);
        values.clear();
        written.forEach((key, value) -> {
            if (!keys.contains(plain(key))) {
                String where = title.isEmpty() ? "at the top of the file" : "in [" + title + "]";
                throw value.mistake("unknown key \"" + key + "\" " + where + "; " + Names.advice(key, keys));
            }
            if (values.put(plain(key), value) != null) {
                throw value.mistake(plain(key) + " is given twice; remove one");
            }
        });
        return this;
    }

    /// Refuses keys that would have no effect.
    void forbid(String reason, String... keys) {
        for (String key : keys) {
            Value value = values.get(key);
            if (value != null) {
                throw value.mistake(key + " " + reason);
            }
        }
    }

    InputException mistake(String cause) {
        return new InputException(cause).at(place);
    }

    Map<String, Value> entries() {
        return Collections.unmodifiableMap(values);
    }

    Optional<Value> find(String key) {
        return Optional.ofNullable(values.get(key));
    }

    Value needed(String key) {
        return find(key).orElseThrow(() -> mistake("this table also needs the key " + key));
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    Value get(String key, Object fallback) {
        return values.computeIfAbsent(key, _ -> new Value(key, place, fallback));
    }

    /// The table under `key`, which is added if absent.
    Section section(String key) {
        return get(key, new Section(child(key), place)).table();
    }

    /// `base` with the value of `key`, or else its default, applied.
    <T> T apply(T base, String key, Object fallback, BiFunction<T, Value, T> change) {
        return get(key, fallback).use(value -> change.apply(base, value));
    }

    /// `base` with the value of `key` applied, if there is one.
    <T> T apply(T base, String key, BiFunction<T, Value, T> change) {
        return has(key) ? apply(base, key, "", change) : base;
    }

    /// Replaces the value of `key`, however that is spelled.
    void put(String key, Value value) {
        values.keySet().removeIf(other -> !other.equals(key) && plain(other).equals(plain(key)));
        values.put(key, value.copy());
    }

    /// The same where the letter case of keys matters.
    void putExactly(String key, Value value) {
        values.put(key, value.copy());
    }

    void remove(String key) {
        values.remove(key);
    }

    /// Makes these, in this order, the only entries.
    void replaceAll(Map<String, Value> entries) {
        values.clear();
        values.putAll(entries);
    }

    Map<String, Object> resolved() {
        Map<String, Object> resolved = new LinkedHashMap<>();
        values.forEach((key, value) -> resolved.put(key, value.resolved()));
        return resolved;
    }
}
