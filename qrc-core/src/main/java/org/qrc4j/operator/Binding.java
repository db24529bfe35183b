package org.qrc4j.operator;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.qrc4j.Internal;
import org.qrc4j.random.Rng;

/// Turns what is written for an ensemble into the numbers of one reservoir. Each draw takes its value for the `seed`,
/// and each input is stretched from [0, 1] to the `range`.
///
/// @param unknowns what each named number and each previous feature becomes
public record Binding(long seed, InputRange range, UnaryOperator<Formula> unknowns) {
    /// Each named number takes its start.
    public Binding(long seed, InputRange range) {
        this(seed, range, withValues(Map.of()));
    }

    /// Each named number takes its value among these, or else its start.
    @Internal
    public static UnaryOperator<Formula> withValues(Map<String, Double> values) {
        return unknown -> unknown instanceof Formula.NamedNumber(String name, Formula start)
                ? Optional.ofNullable(values.get(name)).map(Formula::of).orElse(start)
                : unknown;
    }

    /// The generator of one written draw.
    public Rng stream(List<Long> key) {
        return Rng.of(LongStream.concat(LongStream.of(seed), key.stream().mapToLong(Long::longValue))
                .toArray());
    }

    public Formula of(Formula formula) {
        if (formula instanceof Formula.Draw(boolean normal, List<Long> key)) {
            return Formula.of(normal ? stream(key).normal() : stream(key).uniform());
        }
        if (formula instanceof Formula.NamedNumber(String name, Formula start)) {
            return unknowns.apply(new Formula.NamedNumber(name, of(start)));
        }
        if (formula instanceof Formula.PreviousFeature) {
            return unknowns.apply(formula);
        }
        if (formula instanceof Formula.InputChannel && !range.equals(InputRange.UNIT)) {
            return Formula.of(range.low()).plus(formula.times(range.high() - range.low()));
        }
        List<Formula> parts = formula.parts().stream().map(this::of).toList();
        if (parts.equals(formula.parts())) {
            return formula;
        }
        return switch (formula) {
            case Formula.Sum _ -> Formula.sum(parts);
            case Formula.Power _ -> parts.getFirst().pow(parts.getLast());
            case Formula.Call call -> call.function().of(parts.getFirst());
            default -> parts.stream().reduce(Formula.Literal.ONE, Formula::times);
        };
    }

    public Operator of(Operator operator) {
        return operator.isConstant()
                ? operator
                : Operator.sum(operator.terms().entrySet().stream()
                        .map(term -> Operator.of(of(term.getKey()), term.getValue()))
                        .toList());
    }
}
