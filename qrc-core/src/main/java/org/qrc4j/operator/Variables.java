package org.qrc4j.operator;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/// The numbers that a formula may use during one step.
public interface Variables {
    /// Eleven even inputs, and points scattered over all inputs and features. What holds at these is taken to hold
    /// anywhere.
    List<Variables> SAMPLES = IntStream.range(0, 32)
            .mapToObj(k -> k <= 10 ? all(k / 10.0) : scattered(k))
            .toList();

    double input(int channel);

    /// That column of the previous feature row.
    double fedBack(int column);

    /// It keeps the arrays, so they must not change during the step.
    static Variables of(double[] input, double[] previous) {
        return of(channel -> input[channel], column -> previous[column]);
    }

    /// The input `s` on every channel, before any feature has been read.
    static Variables all(double s) {
        return of(_ -> s, _ -> 0);
    }

    private static Variables scattered(int point) {
        // Multiples of square roots, modulo 1, are spread evenly and unrelated.
        return of(
                channel -> (point * Math.sqrt(2.1 + channel)) % 1,
                column -> 2 * ((point * Math.sqrt(50.3 + column)) % 1) - 1);
    }

    private static Variables of(IntToDoubleFunction inputs, IntToDoubleFunction previous) {
        return new Variables() {
            @Override
            public double input(int channel) {
                return inputs.applyAsDouble(channel);
            }

            @Override
            public double fedBack(int column) {
                return previous.applyAsDouble(column);
            }
        };
    }
}
