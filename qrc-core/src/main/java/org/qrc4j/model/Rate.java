package org.qrc4j.model;

import java.io.Serializable;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.qrc4j.Internal;
import org.qrc4j.Require;
import org.qrc4j.operator.Binding;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.MathFunction;
import org.qrc4j.operator.Variables;

/// The rate of a jump, in units of 1/time. It may follow the inputs, and must never be negative.
public sealed interface Rate extends Serializable {
    /// A constant rate.
    static Rate of(double value) {
        return new Constant(value);
    }

    /// Any rate.
    static Rate of(Formula formula) {
        return formula instanceof Formula.Literal(double value) ? of(value) : new Varying(formula);
    }

    /// Its value.
    Formula formula();

    /// This rate multiplied by `factor`.
    default Rate times(double factor) {
        return of(formula().times(factor));
    }

    /// With the draws and the inputs of one reservoir.
    default Rate bound(Binding binding) {
        Formula bound = binding.of(formula());
        return bound.equals(formula()) ? this : of(bound);
    }

    /// The mean of any function over s = 0, 0.1, …, 1.
    @Internal
    static double meanOf(DoubleUnaryOperator function) {
        return IntStream.rangeClosed(0, 10)
                        .mapToDouble(k -> function.applyAsDouble(k / 10.0))
                        .sum()
                / 11;
    }

    /// Of s = 0, 0.1, …, 1, those at which it is a rate.
    default List<Variables> validInputs() {
        Formula formula = formula();
        return Variables.SAMPLES.stream()
                .limit(11)
                .filter(v -> Double.isFinite(formula.at(v)) && formula.at(v) >= 0)
                .toList();
    }

    /// The mean over those, which is what a budget counts.
    @Internal
    default double mean() {
        return this instanceof Constant(double value)
                ? value
                : validInputs().stream().mapToDouble(formula()::at).average().orElse(0);
    }

    @Internal
    record Constant(double value) implements Rate {
        public Constant {
            Require.nonNegative("rate", value);
        }

        @Override
        public Formula formula() {
            return Formula.of(value);
        }

        @Override
        public Rate times(double factor) {
            return new Constant(value * factor);
        }
    }

    /// scale · softplus(slope · s + offset), with s from the given channel.
    @Internal
    record Softplus(double scale, double slope, double offset, int channel) implements Rate {
        public Softplus {
            Require.nonNegative("scale", scale);
            Require.finite("slope", slope);
            Require.finite("offset", offset);
            Require.between("channel", channel, 0, Formula.MAX_CHANNELS - 1);
        }

        @Override
        public Formula formula() {
            return MathFunction.SOFTPLUS
                    .of(Formula.input(channel).times(slope).plus(Formula.of(offset)))
                    .times(scale);
        }

        @Override
        public Rate times(double factor) {
            return new Softplus(scale * factor, slope, offset, channel);
        }
    }

    @Internal
    record Varying(Formula formula) implements Rate {}
}
