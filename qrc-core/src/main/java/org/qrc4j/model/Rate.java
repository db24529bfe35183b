package org.qrc4j.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.qrc4j.Require;

/// The rate of a jump, which may follow one input channel. It is monotonic in that input.
public sealed interface Rate extends Serializable {
    double at(double[] input);

    Rate times(double factor);

    /// The input channels that must exist for this rate.
    int channels();

    /// The rate with `s` on every channel.
    default double at(double s) {
        double[] input = new double[channels()];
        Arrays.fill(input, s);
        return at(input);
    }

    /// The most that any input gives.
    default double largest() {
        return Math.max(at(0), at(1));
    }

    /// The mean over s = 0, 0.1, …, 1, which is what a budget counts.
    default double mean() {
        return this instanceof Constant(double value) ? value : meanOf(this::at);
    }

    /// The same mean of any function of the input.
    static double meanOf(DoubleUnaryOperator function) {
        return IntStream.rangeClosed(0, 10)
                        .mapToDouble(k -> function.applyAsDouble(k / 10.0))
                        .sum()
                / 11;
    }

    static Rate of(double value) {
        return new Constant(value);
    }

    /// ln(1 + eˣ).
    static double softplus(double x) {
        return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
    }

    record Constant(double value) implements Rate {
        public Constant {
            Require.nonNegative("rate", value);
        }

        @Override
        public double at(double[] input) {
            return value;
        }

        @Override
        public Rate times(double factor) {
            return new Constant(value * factor);
        }

        @Override
        public int channels() {
            return 0;
        }
    }

    /// scale · softplus(slope · s + offset), with s from the given channel.
    record Softplus(double scale, double slope, double offset, int channel) implements Rate {
        public Softplus {
            Require.nonNegative("scale", scale);
            Require.finite("slope", slope);
            Require.finite("offset", offset);
            Require.between("channel", channel, 0, Model.MAX_CHANNELS - 1);
        }

        @Override
        public double at(double[] input) {
            return scale * softplus(slope * input[channel] + offset);
        }

        @Override
        public Rate times(double factor) {
            return new Softplus(scale * factor, slope, offset, channel);
        }

        @Override
        public int channels() {
            return channel + 1;
        }
    }
}
