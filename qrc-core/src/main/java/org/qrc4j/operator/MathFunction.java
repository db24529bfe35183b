package org.qrc4j.operator;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.qrc4j.Names;

/// The functions that an expression may call.
@SuppressWarnings("ImmutableEnumChecker")
public enum MathFunction {
    SQRT(Math::sqrt),
    EXP(Math::exp),
    LOG(Math::log),
    SIN(Math::sin),
    COS(Math::cos),
    TANH(Math::tanh),
    ARCSIN(Math::asin),
    ARCCOS(Math::acos),
    ABS(Math::abs),
    /// ln(1 + eˣ).
    SOFTPLUS(x -> Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))));

    private final DoubleUnaryOperator function;

    MathFunction(DoubleUnaryOperator function) {
        this.function = function;
    }

    static List<String> names() {
        return Stream.of(values()).map(Names::of).toList();
    }

    public double at(double x) {
        return function.applyAsDouble(x);
    }

    double slope(double x) {
        return switch (this) {
            case SQRT -> 0.5 / Math.sqrt(x);
            case EXP -> Math.exp(x);
            case LOG -> 1 / x;
            case SIN -> Math.cos(x);
            case COS -> -Math.sin(x);
            case TANH -> 1 - Math.pow(Math.tanh(x), 2);
            case ARCSIN -> 1 / Math.sqrt(1 - x * x);
            case ARCCOS -> -1 / Math.sqrt(1 - x * x);
            case ABS -> Math.signum(x);
            case SOFTPLUS -> 1 / (1 + Math.exp(-x));
        };
    }

    public Formula of(Formula argument) {
        return argument instanceof Formula.Literal(double x) ? Formula.of(at(x)) : new Formula.Call(this, argument);
    }
}
