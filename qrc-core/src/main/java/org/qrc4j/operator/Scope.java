package org.qrc4j.operator;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// What the names in an expression stand for.
///
/// ```java
/// Operator h = Scope.of(5).with("W", 2).at("hamiltonian").operator("sum(i, uniform(-W, W)*Z[i])");
/// ```
///
/// @param qubits the sites that sums run over, which is `N` in an expression; 0 if that is not known
/// @param parameters by name, in which the letter case matters
/// @param place names the expression's draws. Draws at the same place are the same, whatever the parameters. If it is
///     empty, the expression's own text takes its part
public record Scope(int qubits, Map<String, Operator> parameters, String place) {
    /// With no parameter, and no sites to sum over.
    public static final Scope NONE = of(0);

    static final Pattern IDENTIFIER = Pattern.compile("(?<![\\p{L}\\p{N}_.])[\\p{L}_][\\p{L}\\p{N}_]*+");
    private static final Pattern RESERVED =
            Pattern.compile("(?i)s|pi|sum|each|uniform|normal|probabilities|([xyzsfn]|s[mp])_?\\d+");

    public Scope {
        parameters = Map.copyOf(parameters);
    }

    /// For sums over so many sites.
    public static Scope of(int qubits) {
        return new Scope(qubits, Map.of(), "");
    }

    /// With one more number.
    public Scope with(String name, double value) {
        return with(name, Operator.of(Formula.of(value)));
    }

    /// With one more number, which a search may change from this `start`.
    public Scope withParameter(String name, Formula start) {
        Require.that(
                start.channels() + start.fedBack() == 0
                        && start.unknowns().findAny().isEmpty(),
                "a parameter that is designed",
                "a number or a draw, which follows no input and no other such parameter",
                name);
        return with(name, Operator.of(Formula.parameter(name, start)));
    }

    /// With a name for any expression. If that has draws, every use shares them.
    public Scope with(String name, Operator value) {
        Require.that(
                IDENTIFIER.matcher(name).matches(),
                "a parameter's name",
                "made of letters, digits and _, with no digit first",
                "\"" + name + "\"");
        if (isReserved(name)) {
            throw new InputException(
                    "\"" + name + "\" has a meaning of its own in an expression; give the parameter another name");
        }
        Map<String, Operator> more = new HashMap<>(parameters);
        more.put(name, value);
        return new Scope(qubits, more, place);
    }

    static boolean isReserved(String name) {
        return RESERVED.matcher(name).matches() || MathFunction.names().contains(name.toLowerCase(Locale.ROOT));
    }

    /// For an expression at another place.
    public Scope at(String value) {
        return new Scope(qubits, parameters, value);
    }

    /// The operator that `text` spells.
    public Operator operator(String text) {
        return new ExpressionParser(text, this).parse();
    }

    /// The real number that `text` spells.
    public Formula formula(String text) {
        return operator(text).formula();
    }

    /// The operators of `each(i, …)` or `each(i<j, …)` in order, or else the one that `text` spells. Each stands
    /// under its own text.
    public SequencedMap<String, Operator> operators(String text) {
        return new ExpressionParser(text, this).parseList();
    }

    /// What tells a draw from all others: the place, its number among the draws written there, and the indices of the
    /// sums around it.
    @Internal
    public List<Long> drawKey(String text, int number, Collection<Integer> indices) {
        var crc = new CRC32();
        crc.update((place.isEmpty() ? text : place).getBytes(StandardCharsets.UTF_8));
        return Stream.concat(
                        Stream.of(crc.getValue(), (long) number),
                        indices.stream().map(Integer::longValue))
                .toList();
    }

    /// The words of `text` that could be names.
    @Internal
    public static Stream<String> names(String text) {
        return IDENTIFIER.matcher(text).results().map(MatchResult::group);
    }

    /// Whether the meaning of `text` depends on a scope.
    @Internal
    public boolean isNeededBy(String text) {
        return names(text)
                .anyMatch(name -> parameters.containsKey(name) || name.matches("N|(?i)sum|each|uniform|normal"));
    }
}
