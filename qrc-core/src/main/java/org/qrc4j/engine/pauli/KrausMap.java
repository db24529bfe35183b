package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.MathFunction;
import org.qrc4j.operator.Operator;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.operator.Variables;

/// ρ → Σ KρK†, compiled into one pass of the kernel. An operator Σ w_k A_k gives a part of the weight w_k w_l for
/// each pair of its terms, so new variables change only the table of coefficients.
final class KrausMap implements InstantMap {
    private final VectorMemory space;
    private final Program program;
    private final List<Formula> formulas;
    private final double[] weights;
    private final boolean constant;
    private final long multiplyAdds;

    /// Compiles a `view` of the map: the map itself, or its transpose.
    KrausMap(List<Operator> operators, VectorMemory space, UnaryOperator<Superoperator> view) {
        this.space = space;
        Map<Formula, List<Superoperator>> parts = parts(operators);
        formulas = List.copyOf(parts.keySet());
        weights = new double[formulas.size()];
        program = new Program(
                parts.values().stream().map(Superoperator::sum).map(view).toList(), support(operators), space);
        multiplyAdds = program.multiplyAdds();
        constant = operators.stream().allMatch(Operator::isConstant);
        if (constant) {
            weigh(Variables.all(0));
        }
    }

    static int support(List<Operator> operators) {
        return operators.stream()
                .flatMap(k -> k.terms().values().stream())
                .mapToInt(PauliSum::support)
                .reduce(0, (a, b) -> a | b);
    }

    static Map<Formula, List<Superoperator>> parts(List<Operator> operators) {
        int support = support(operators);
        Map<Formula, List<Superoperator>> parts = new LinkedHashMap<>();
        for (Operator operator : operators) {
            var terms = List.copyOf(operator.terms().entrySet());
            for (int k = 0; k < terms.size(); k++) {
                for (int l = 0; l < terms.size(); l++) {
                    parts.computeIfAbsent(
                                    product(
                                            terms.get(Math.min(k, l)).getKey(),
                                            terms.get(Math.max(k, l)).getKey()),
                                    _ -> new ArrayList<>())
                            .add(Superoperator.sandwich(
                                    terms.get(k).getValue(), terms.get(l).getValue(), support));
                }
            }
        }
        return parts;
    }

    /// The square of a root is exact and cheap without it.
    private static Formula product(Formula a, Formula b) {
        return a.equals(b)
                        && a instanceof Formula.Call(MathFunction function, Formula square)
                        && function == MathFunction.SQRT
                ? square
                : a.times(b);
    }

    private void weigh(Variables variables) {
        Arrays.setAll(weights, k -> formulas.get(k).at(variables));
        program.weigh(weights);
    }

    @Override
    public long apply(long source, long target, Variables variables) {
        if (!constant) {
            weigh(variables);
        }
        return apply(source, target);
    }

    /// target ← the derivative of this map, by one unknown of its weights, of source.
    void applySlope(long source, long target, Formula by, Variables variables) {
        // The root of a probability that is exactly 0 has no derivative, and then counts with none.
        Arrays.setAll(weights, k -> formulas.get(k).slope(by, variables));
        Arrays.setAll(weights, k -> Double.isFinite(weights[k]) ? weights[k] : 0);
        program.weigh(weights);
        apply(source, target);
    }

    private long apply(long source, long target) {
        // Without a tile, a pass can only add to its target.
        boolean tiled = program.blocks.getFirst().tile() >= 0;
        if (!tiled) {
            space.clear(target);
        }
        program.apply(source, target, tiled ? 0 : 1);
        return target;
    }

    @Override
    public long multiplyAdds() {
        return multiplyAdds;
    }
}
