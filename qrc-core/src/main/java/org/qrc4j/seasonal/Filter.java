package org.qrc4j.seasonal;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Runs a [Sarima] along a series, on the model's own scale.
///
/// Each factor follows Brockwell and Davis's innovations algorithm, once for each phase of its period. So it needs no
/// initial values, and every forecast rests on earlier rows alone.
public final class Filter {
    private final List<Sarima.Factor> factors;

    /// Per factor and phase, from the next row on: what it predicts, and the inverse variance of its error in units of
    /// the noise, which is 0 until it has seen a value.
    private final double[][] predictions;
    private final double[][] precisions;

    /// Per factor, where the next row lies in those rings.
    private final int[] phases;

    private double precision;

    public Filter(Sarima model) {
        factors = model.factors();
        predictions = factors.stream().map(factor -> new double[factor.lag()]).toArray(double[][]::new);
        precisions = factors.stream().map(factor -> new double[factor.lag()]).toArray(double[][]::new);
        phases = new int[factors.size()];
        for (int i = 0; i < phases.length; i++) {
            Sarima.Factor f = factors.get(i);
            double stationary = 1 - f.ar() * f.ar();
            Arrays.fill(precisions[i], stationary == 0 ? 0 : stationary / (stationary + Math.pow(f.ar() - f.ma(), 2)));
        }
    }

    /// Takes the next value, or NaN for a gap, which the forecast fills.
    ///
    /// @return the error of its forecast; NaN for a gap, and where there was none yet
    public double step(double value) {
        boolean gap = Double.isNaN(value);
        double forecast = next();
        double x = gap ? forecast : value;
        precision = 1;
        for (int i = 0; i < phases.length; i++) {
            int phase = phases[i];
            phases[i] = phase + 1 == predictions[i].length ? 0 : phase + 1;
            double w = precisions[i][phase];
            if (Double.isNaN(x) || (gap && w == 0)) {
                x -= predictions[i][phase];
                continue;
            }
            Sarima.Factor f = factors.get(i);
            double error = x - predictions[i][phase];
            if (i == 0 && w == 0 && Arrays.stream(precisions[i]).allMatch(seen -> seen == 0)) {
                // A phase that never has a value should still be forecast at the level of the others.
                Arrays.fill(predictions[i], x);
            }
            // A season learns nothing from a gap, or a phase that is always missing would drift.
            predictions[i][phase] =
                    gap && f.lag() > 1 ? f.ar() * predictions[i][phase] : f.ar() * x - f.ma() * w * error;

            precisions[i][phase] = 1
                    / (1
                            + (gap
                                    ? f.ar() * f.ar() * (1 / w - 1) + Math.pow(f.ar() - f.ma(), 2)
                                    : f.ma() * f.ma() * (1 - w)));
            precision *= w;
            // At the start and after a gap, only the share w of a surprise is fresh. Passing on more can be unstable.
            double later = from(i + 1);
            x = w == 0 ? Double.NaN : later + w * (error - later);
        }
        return Double.isNaN(x) ? x : value - forecast;
    }

    /// The inverse variance of the latest error, in units of the noise.
    double precision() {
        return precision;
    }

    /// The forecast for the next row.
    public double next() {
        return from(0);
    }

    private double from(int factor) {
        double sum = 0;
        for (int i = factor; i < phases.length; i++) {
            sum += predictions[i][phases[i]];
        }
        return sum;
    }

    /// The forecasts for the next `steps` rows.
    public double[] forecast(int steps) {
        double[] errors = new double[steps];
        for (int i = phases.length - 1; i >= 0; i--) {
            Sarima.Factor f = factors.get(i);
            double[] values = new double[steps];
            for (int first = 0; first < Math.min(steps, f.lag()); first++) {
                double prediction = predictions[i][(phases[i] + first) % f.lag()];
                double w = precisions[i][(phases[i] + first) % f.lag()];
                for (int h = first; h < steps; h += f.lag()) {
                    values[h] = prediction + errors[h];
                    prediction = w == 0 ? prediction : f.ar() * values[h] - f.ma() * w * errors[h];
                }
            }
            errors = values;
        }
        return errors;
    }

    /// Per factor, its predictions and then their precisions, from the next row on.
    public double[] state() {
        return IntStream.range(0, phases.length)
                .boxed()
                .flatMapToDouble(i -> Stream.of(predictions[i], precisions[i])
                        .flatMapToDouble(ring ->
                                IntStream.range(0, ring.length).mapToDouble(k -> ring[(phases[i] + k) % ring.length])))
                .toArray();
    }

    public void restore(double[] state) {
        var values = DoubleBuffer.wrap(state);
        for (int i = 0; i < phases.length; i++) {
            values.get(predictions[i]).get(precisions[i]);
            phases[i] = 0;
        }
    }
}
