package org.qrc4j.io.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Names;
import org.qrc4j.Require;
import org.qrc4j.algebra.Complex;
import org.qrc4j.io.disk.NpyReader;
import org.qrc4j.io.disk.Numbers;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Scope;

/// One value of an experiment file or an option, with the place where it was written. Reading it accepts
/// any ordinary spelling, and remembers the plain one.
final class Value {
    private final String name;
    private final String place;
    /// A String, Long, Double or Boolean, a list of values, or a [Section].
    private final Object raw;

    private Object resolved;
    private Scope scope = Scope.NONE;

    Value(String name, String place, Object raw) {
        this.name = name;
        this.place = place;
        this.raw = switch (raw) {
            case List<?> items ->
                items.stream()
                        .map(item -> item instanceof Value value ? value.copy() : new Value(name, place, item))
                        .toList();
            case Section section -> section.copy();
            case Map<?, ?> entries -> Section.of(name, place, entries);
            case Integer whole -> Long.valueOf(whole);
            default -> raw;
        };
        resolved = this.raw;
    }

    Value copy() {
        return new Value(name, place, raw);
    }

    /// Another value in the same place.
    Value with(Object other) {
        var value = new Value(name, place, other);
        value.bind(scope);
        return value;
    }

    /// Gives its expressions their names, and each item or key below it a place of its own for its draws.
    void bind(Scope value) {
        scope = value;
        if (raw instanceof List<?> items) {
            IntStream.range(0, items.size()).forEach(k -> ((Value) items.get(k)).bind(below(k)));
        } else if (raw instanceof Section section) {
            section.entries().forEach((key, entry) -> entry.bind(below(Section.plain(key))));
        }
    }

    private Scope below(Object step) {
        return scope.at(scope.place().isEmpty() ? step.toString() : scope.place() + "." + step);
    }

    Scope scope() {
        return scope;
    }

    /// Records what it stands for, unless that depends on a parameter or a draw, which only its text can tell.
    <T> T resolve(T read, Object plain) {
        resolved = raw instanceof String text && scope.isNeededBy(text) ? text.strip() : plain;
        return read;
    }

    /// All text in and below it.
    Stream<String> texts() {
        return switch (raw) {
            case String text -> Stream.of(text);
            case List<?> items -> items.stream().flatMap(item -> ((Value) item).texts());
            case Section section -> section.entries().values().stream().flatMap(Value::texts);
            default -> Stream.empty();
        };
    }

    String name() {
        return name;
    }

    InputException mistake(String cause) {
        return new InputException(cause).at(place);
    }

    /// Gives this value's place to any mistake that `action` finds and has not placed itself.
    <T> T use(Function<Value, T> action) {
        try {
            return action.apply(this);
        } catch (InputException e) {
            throw e.isPlaced() ? e : e.at(place);
        }
    }

    boolean isList() {
        return raw instanceof List;
    }

    boolean isTable() {
        return raw instanceof Section;
    }

    /// Whether this is the given word, in any letter case.
    boolean is(String word) {
        boolean same = raw instanceof String text && Names.plain(text).equals(word);
        if (same) {
            resolved = word;
        }
        return same;
    }

    private OptionalDouble asNumber() {
        return raw instanceof Number number
                ? OptionalDouble.of(number.doubleValue())
                : raw instanceof String text ? Numbers.parse(text) : OptionalDouble.empty();
    }

    /// A number, or text that works out to one, such as `pi/4`.
    double number() {
        double number = constant("a number");
        return resolve(number, number);
    }

    private double constant(String requirement) {
        return asNumber().orElseGet(() -> {
            try {
                if (raw instanceof String text && scope.formula(text) instanceof Formula.Literal(double value)) {
                    return value;
                }
            } catch (InputException e) {
                // Without parameters, what was expected says more than where the parser stopped.
                if (!scope.parameters().isEmpty()) {
                    throw mistake(name + " must be " + requirement + "; " + e.getMessage());
                }
            }
            throw expected(
                    raw instanceof String text && scope.isNeededBy(text)
                            ? requirement + " with no input or draw"
                            : requirement);
        });
    }

    /// A number, or text that may follow the inputs, such as `2*s + f0`.
    Formula formula() {
        if (!(raw instanceof String || raw instanceof Number)) {
            throw expected("a number, or an expression in quotes");
        }
        Formula formula =
                use(_ -> asNumber().isPresent() ? Formula.of(Require.finite(name, number())) : scope.formula(text()));
        return resolve(formula, StepTable.plain(formula));
    }

    boolean flag() {
        if (raw instanceof Boolean flag) {
            return flag;
        }
        throw expected("true or false");
    }

    boolean isTrue() {
        return raw.equals(true);
    }

    long whole() {
        if (raw instanceof Long || (raw instanceof String text && text.strip().matches("[+-]?\\d{1,18}"))) {
            return resolve(Long.parseLong(raw.toString().strip()));
        }
        double number = constant("a whole number");
        if (number != Math.rint(number) || Math.abs(number) > 0x1p53) {
            throw expected("a whole number");
        }
        return resolve((long) number, (long) number);
    }

    int integer() {
        long whole = whole();
        if (whole != (int) whole) {
            throw expected("below 2^31 in size");
        }
        return (int) whole;
    }

    /// A number, or text such as `0.1-0.3j`.
    Complex complex() {
        if (!(raw instanceof String text)) {
            return Complex.of(use(_ -> Require.finite(name, number())));
        }
        PauliSum sum = use(_ -> scope.operator(text).constant());
        if (sum.qubits() > 0) {
            throw expected("a number, such as 0.5 or \"0.1-0.3j\"");
        }
        Complex number = sum.coefficient(Pauli.IDENTITY);
        return resolve(number, number.im() == 0 ? (Object) number.re() : number.toString());
    }

    String text() {
        if (!(raw instanceof String || raw instanceof Number)) {
            throw expected("text in quotes");
        }
        return resolve(raw.toString().strip());
    }

    /// Text in which the letter case does not matter.
    String word() {
        return resolve(Names.plain(text()));
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        return use(_ -> Names.parse(name, word(), type));
    }

    /// The items of a list. One value alone is a list of one, and text is split at the commas outside its brackets.
    List<Value> list() {
        List<?> items = switch (raw) {
            case List<?> list -> list;
            case String text when !NpyReader.isNamed(text) -> text.isBlank() ? List.of() : split(text);
            default -> List.of(raw);
        };
        List<Value> values = items.stream()
                .map(item -> item instanceof Value value ? value : new Value(name, place, item))
                .toList();
        if (!isList()) {
            IntStream.range(0, values.size()).forEach(k -> values.get(k).bind(below(k)));
        }
        return resolve(values);
    }

    private static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int k = 0, depth = 0; k < text.length(); k++) {
            depth += text.charAt(k) == '(' ? 1 : text.charAt(k) == ')' ? -1 : 0;
            if (text.charAt(k) == ',' && depth <= 0) {
                parts.add(text.substring(start, k));
                start = k + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    <T> List<T> list(Function<Value, T> read) {
        return list().stream().map(item -> item.use(read)).toList();
    }

    Section table() {
        if (raw instanceof Section section) {
            return section;
        }
        throw expected("a table, headed [" + name + "]");
    }

    /// Records what this value stands for, where that is plainer than how it was written.
    <T> T resolve(T plain) {
        resolved = plain;
        return plain;
    }

    /// As numbers, text, lists and maps.
    Object resolved() {
        return switch (resolved) {
            case List<?> items ->
                items.stream()
                        .map(item -> item instanceof Value value ? value.resolved() : item)
                        .toList();
            case Section section -> section.resolved();
            default -> resolved;
        };
    }

    private InputException expected(String requirement) {
        return mistake(name + " must be " + requirement + ", but is "
                + (isTable() ? "a table" : isList() ? "a list" : "\"" + raw + "\""));
    }
}
