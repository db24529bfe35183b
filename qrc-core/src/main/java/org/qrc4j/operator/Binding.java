package org.qrc4j.operator;

import java.util.List;
import java.util.stream.LongStream;
import org.qrc4j.random.Rng;

/// Turns what is written for an ensemble into the numbers of one reservoir. Each draw takes its value for the `seed`,
/// and each input is stretched from [0, 1] to the `range`.
public record Binding(long seed, InputRange range) {
    /// The generator of one written draw.
    public Rng stream(List<Long> key) {
        return Rng.of(LongStream.concat(LongStream.of(seed), key.stream().mapToLong(Long::longValue))
                .toArray());
    }

    public Formula of(Formula formula) {
        if (formula instanceof Formula.Draw(boolean normal, List<Long> key)) {
            return Formula.of(normal ? stream(key).normal() : stream(key).uniform());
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
