package org.qrc4j.operator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.Require;

/// A real number that may follow the inputs `s0`, `s1`, … and the previous features `f0`, `f1`, …, such as `pi*s/2 +
/// f0`. Its `toString` is text that [#parse] reads.
public sealed interface Formula extends Serializable {
    @Internal
    int MAX_CHANNELS = 32;

    /// The formula that `text` spells.
    static Formula parse(String text) {
        return Operator.parse(text).formula();
    }

    /// A finite constant.
    static Formula of(double value) {
        return new Literal(value);
    }

    /// The input on `channel`, counted from 0.
    static Formula input(int channel) {
        return new InputChannel(channel);
    }

    /// A number that a search may change, under its `name`. Until then it is `start`.
    static Formula parameter(String name, Formula start) {
        return new NamedNumber(name, start);
    }

    double at(Variables variables);

    /// Its derivative by one of its [#unknowns].
    @Internal
    default double slope(Formula by, Variables variables) {
        return equals(by) ? 1 : 0;
    }

    /// The named numbers and the previous features in it.
    @Internal
    default Stream<Formula> unknowns() {
        return this instanceof NamedNumber || this instanceof PreviousFeature
                ? Stream.of(this)
                : parts().stream().flatMap(Formula::unknowns).distinct();
    }

    /// The chain rule. What does not move adds nothing, even where the outer function is infinitely steep.
    private static double chained(double outer, double inner) {
        return inner == 0 ? 0 : outer * inner;
    }

    /// The formulas that this one is made of.
    @Internal
    default List<Formula> parts() {
        return List.of();
    }

    /// How many input channels it needs.
    @Internal
    default int channels() {
        return parts().stream().mapToInt(Formula::channels).max().orElse(0);
    }

    /// How many columns of the previous feature row it needs.
    @Internal
    default int fedBack() {
        return parts().stream().mapToInt(Formula::fedBack).max().orElse(0);
    }

    /// Its finite values at [Variables#SAMPLES], or 0 if it has none.
    @Internal
    default DoubleSummaryStatistics range() {
        var range = (this instanceof Literal ? Variables.SAMPLES.subList(0, 1) : Variables.SAMPLES)
                .stream().mapToDouble(this::at).filter(Double::isFinite).summaryStatistics();
        return range.getCount() > 0 ? range : DoubleStream.of(0).summaryStatistics();
    }

    /// The largest size within [#range].
    @Internal
    default double largest() {
        var range = range();
        return Math.max(-range.getMin(), range.getMax());
    }

    /// The sum with `other`.
    default Formula plus(Formula other) {
        return sum(List.of(this, other));
    }

    /// The product with a constant.
    default Formula times(double factor) {
        return times(of(factor));
    }

    /// The product with `other`.
    default Formula times(Formula other) {
        double constant = 1;
        List<Formula> factors = new ArrayList<>();
        for (Formula side : List.of(this, other)) {
            for (Formula factor : side instanceof Product ? side.parts() : List.of(side)) {
                if (factor instanceof Literal(double value)) {
                    constant *= value;
                } else {
                    factors.add(factor);
                }
            }
        }
        if (constant != 1 || factors.isEmpty()) {
            factors.addFirst(of(constant));
        }
        return factors.size() == 1 ? factors.getFirst() : new Product(factors);
    }

    @Internal
    default Formula pow(Formula exponent) {
        return this instanceof Literal(double x) && exponent instanceof Literal(double y)
                ? of(Math.pow(x, y))
                : new Power(this, exponent);
    }

    @Internal
    static Formula sum(List<Formula> terms) {
        return terms.stream().allMatch(Literal.class::isInstance)
                ? of(new Sum(terms).at(Variables.all(0)))
                : terms.size() == 1 ? terms.getFirst() : new Sum(terms);
    }

    /// As a factor of a product.
    @Internal
    default String bracketed() {
        return this instanceof Sum ? "(" + this + ")" : toString();
    }

    @Internal
    record Literal(double value) implements Formula {
        public static final Formula ONE = new Literal(1);

        public Literal {
            value = Require.finite("a number", value) + 0.0;
        }

        @Override
        public double at(Variables variables) {
            return value;
        }

        @Override
        public String toString() {
            return Double.toString(value);
        }
    }

    /// See [#parameter]. A [Binding] replaces it, unless it is to be differentiated by.
    @Internal
    record NamedNumber(String name, Formula start) implements Formula {
        @Override
        public double at(Variables variables) {
            return start.at(variables);
        }

        @Override
        public String toString() {
            return start.bracketed();
        }
    }

    @Internal
    record InputChannel(int channel) implements Formula {
        public InputChannel {
            Require.between("an input's channel", channel, 0, MAX_CHANNELS - 1);
        }

        @Override
        public double at(Variables variables) {
            return variables.input(channel);
        }

        @Override
        public int channels() {
            return channel + 1;
        }

        @Override
        public String toString() {
            return "s" + channel;
        }
    }

    @Internal
    record PreviousFeature(int column) implements Formula {
        @Override
        public double at(Variables variables) {
            return variables.fedBack(column);
        }

        @Override
        public int fedBack() {
            return column + 1;
        }

        @Override
        public String toString() {
            return "f" + column;
        }
    }

    /// A number from the standard normal law, or the uniform one on [0, 1). Until a [Binding] replaces it, it is that
    /// of the seed 0.
    @Internal
    record Draw(boolean normal, List<Long> key) implements Formula {
        public Draw {
            key = List.copyOf(key);
        }

        @Override
        public double at(Variables variables) {
            return new Binding(0, InputRange.UNIT).of(this).at(variables);
        }

        @Override
        public String toString() {
            return normal ? "normal(0, 1)" : "uniform(0, 1)";
        }
    }

    @Internal
    record Sum(List<Formula> parts) implements Formula {
        public Sum {
            parts = List.copyOf(parts);
        }

        @Override
        public double at(Variables variables) {
            double sum = 0;
            for (int k = 0; k < parts.size(); k++) {
                sum += parts.get(k).at(variables);
            }
            return sum;
        }

        @Override
        public double slope(Formula by, Variables variables) {
            return parts.stream().mapToDouble(part -> part.slope(by, variables)).sum();
        }

        @Override
        public String toString() {
            return parts.stream().map(Formula::toString).collect(Collectors.joining(" + "));
        }
    }

    @Internal
    record Product(List<Formula> parts) implements Formula {
        public Product {
            parts = List.copyOf(parts);
        }

        @Override
        public double at(Variables variables) {
            double product = 1;
            for (int k = 0; k < parts.size(); k++) {
                product *= parts.get(k).at(variables);
            }
            return product;
        }

        @Override
        public double slope(Formula by, Variables variables) {
            double product = 1;
            double slope = 0;
            for (Formula part : parts) {
                double value = part.at(variables);
                slope = chained(slope, value) + chained(part.slope(by, variables), product);
                product *= value;
            }
            return slope;
        }

        @Override
        public String toString() {
            return parts.stream().map(Formula::bracketed).collect(Collectors.joining("*"));
        }
    }

    @Internal
    record Power(Formula base, Formula exponent) implements Formula {
        @Override
        public double at(Variables variables) {
            return Math.pow(base.at(variables), exponent.at(variables));
        }

        @Override
        public double slope(Formula by, Variables variables) {
            double x = base.at(variables);
            double y = exponent.at(variables);
            return chained(y * Math.pow(x, y - 1), base.slope(by, variables))
                    + chained(chained(Math.log(x), Math.pow(x, y)), exponent.slope(by, variables));
        }

        @Override
        public List<Formula> parts() {
            return List.of(base, exponent);
        }

        @Override
        public String toString() {
            return "(" + base + ")^(" + exponent + ")";
        }
    }

    @Internal
    record Call(MathFunction function, Formula argument) implements Formula {
        @Override
        public double at(Variables variables) {
            return function.at(argument.at(variables));
        }

        @Override
        public double slope(Formula by, Variables variables) {
            return chained(function.slope(argument.at(variables)), argument.slope(by, variables));
        }

        @Override
        public List<Formula> parts() {
            return List.of(argument);
        }

        @Override
        public String toString() {
            return Names.of(function) + "(" + argument + ")";
        }
    }
}
