package org.qrc4j;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// The words by which users name our choices.
public final class Names {
    private Names() {}

    /// `PAIR_LOSS` is written `pair-loss`.
    public static String of(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /// A name without its letter case, and with `_` and spaces read as `-`.
    public static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '-').replace(' ', '-');
    }

    /// The constant of `type` that `name` spells.
    public static <E extends Enum<E>> E parse(String what, String name, Class<E> type) {
        List<E> choices = List.of(type.getEnumConstants());
        return choices.stream()
                .filter(choice -> of(choice).equals(plain(name)))
                .findFirst()
                .orElseThrow(() ->
                        unknown(what, name, choices.stream().map(Names::of).toList()));
    }

    public static InputException unknown(String what, String name, Collection<String> choices) {
        return new InputException("unknown " + what + " \"" + name + "\"; " + advice(name, choices));
    }

    /// The nearest of the choices if one is near, or else all of them.
    public static String advice(String name, Collection<String> choices) {
        String typed = plain(name);
        return choices.stream()
                .filter(choice -> edits(typed, plain(choice)) <= Math.min(2, choice.length() / 3))
                .min(Comparator.comparingInt(choice -> edits(typed, plain(choice))))
                .map(choice -> "did you mean \"" + choice + "\"?")
                .orElseGet(() -> "choose from " + String.join(", ", choices));
    }

    /// Levenshtein's distance.
    private static int edits(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
