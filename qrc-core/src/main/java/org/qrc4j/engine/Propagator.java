package org.qrc4j.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Model;

/// Applies exp(t 𝓛_s) to vectors by a series that measures its own error.

final class Propagator {
    /// Spreads within about 4% of each other share a plan.
    private static final double PLANS_PER_E = 24;
    /// Keeps the ellipse from vanishing when the generator is zero.
    private static final double LEAST_PHASE = 1e-6;

    /// Far below the rounding of the trace, and so below anything that a feature can mean.
    private static final double FADED = 1e-18;

    private static final int MOST_HALVINGS = 12;

    /// Hears of each piece of an interval, once its series has been summed up to `order`.
    interface Listener {
        void crossed(Plan plan, int piece, int order);
    }

    private final Space space;
    private final Generator generator;
    private final Spectrum spectrum;
    private final Accuracy accuracy;
    private final double interval;
    private final int nodes;
    private final double tolerance;
    private final Map<Long, Plan> plans = new HashMap<>();
    /// The offsets of the observables.
    private final int[] observed;
    /// The observables in each term of the current series. Features are linear, so a virtual node is
    /// only another weighting of these.
    private final List<double[]> samples = new ArrayList<>();

    private final long even;
    private final long odd;
    private final long sum;
    private long products;
    private @Nullable Tape tape;

    /// Propagates over `interval`, and reads the model's observables at `nodes` even times within it.
    Propagator(Model model, double interval, int nodes, Accuracy accuracy, Space space) {
        this.space = space;
        this.accuracy = accuracy;
        this.interval = interval;
        this.nodes = nodes;
        Footprint.requirePhase(model);
        generator = new Generator(model, space, part -> part);
        even = space.newVector();
        odd = space.newVector();
        sum = space.newVector();
        spectrum = new Spectrum(model, generator, space, even, odd);
        observed = model.observables().stream()
                .mapToInt(string -> space.layout.offset(string.index()))
                .toArray();
        tolerance = accuracy.perInput() * interval / model.dt();
    }

    /// Records every series from now on.
    void recordOn(Tape value) {
        tape = value;
    }

    /// Whether `vector` has faded into the mixed state, which then no input can change; if so, it is made exact.
    boolean hasFaded(long vector) {
        // A change of the generator can revive a faded state, so a recorded run takes every step.
        if (!generator.isUnital() || tape != null) {
            return false;
        }
        double trace = Kernel.get(vector);
        Kernel.set(vector, 0);
        double rest = space.scale(vector, 1, vector);
        if (rest > 0 && rest < FADED) {
            space.clear(vector);
        }
        Kernel.set(vector, trace);
        return rest < FADED;
    }

    /// Advances `vector` by one interval. If `sampled`, `listener` may [#weigh] the observables after each piece.
    void advance(long vector, double[] input, Listener listener, boolean sampled) {
        Meter.tick();
        double spread = Math.max(spectrum.spread(input), LEAST_PHASE / interval);
        Plan plan = plans.computeIfAbsent(
                (long) Math.ceil(PLANS_PER_E * Math.log(spread)),
                level -> Plan.of(spectrum.decay(), Math.exp(level / PLANS_PER_E), interval, nodes, accuracy));
        cross(vector, input, plan, listener, sampled);
    }

    /// The same by a given plan, however poor.
    void cross(long vector, double[] input, Plan first, Listener listener, boolean sampled) {
        Plan plan = first;
        generator.set(input, plan.series);
        int halvings = 0;
        for (int piece = 0; piece < plan.pieces; piece++) {
            int order;
            while ((order = expand(vector, plan, sampled)) < 0) {
                if (++halvings > MOST_HALVINGS) {
                    throw new ArithmeticException("the series for exp(dt L) does not converge");
                }
                // The spectrum reaches further than planned. Shorter pieces converge whatever it is.
                plan = plan.halved();
                piece *= 2;
                generator.set(input, plan.series);
                LongStream.of(even, odd, sum).forEach(space::clear);
            }
            if (tape != null) {
                tape.close(plan, piece, order);
            }
            listener.crossed(plan, piece, order);
        }
    }

    /// Replaces `vector` by the sum of the series and returns its order, or leaves it and returns −1.
    ///
    /// Terms join the sum two at a time, which is also when their size is measured.
    private int expand(long vector, Plan plan, boolean sampled) {
        Series series = plan.series;
        double norm = space.scale(even, 1, vector);
        double allowed = Math.max(tolerance / plan.pieces, 1e-16);
        double limit = accuracy.cancellationLimit(plan.pieces) * norm;
        double growth = 1;
        sample(0, even, sampled);
        for (int k = 1; k < series.order(); k += 2) {
            double kept = k == 1 ? series.weight(0) : 1;
            long earlier = k == 1 ? vector : sum;
            next(even, odd, k, series, sampled);
            if (k > 1 && series.tail(k, norm * growth, growth) <= allowed) {
                return finish(vector, series, k, series.weight(k));
            }
            next(odd, even, k + 1, series, sampled);
            double before = norm;
            norm = space.combine(sum, kept, earlier, series.weight(k), odd, series.weight(k + 1), even);
            if (!(Math.abs(series.weight(k + 1)) * norm <= limit)) {
                return -1;
            }
            growth = norm > before ? Math.sqrt(norm / before) : 1;
            norm = Math.max(norm, before);
            if (series.tail(k + 1, norm, growth) <= allowed) {
                return finish(vector, series, k + 1, 0);
            }
        }
        return -1;
    }

    /// Overwrites term k − 2 with term k.
    private void next(long previous, long term, int k, Series series, boolean sampled) {
        generator.apply(previous, term, series.kept(k));
        products++;
        sample(k, term, sampled);
    }

    /// Dividing by the truncated series at 0 keeps steady states, and the trace, exactly steady.
    private int finish(long vector, Series series, int order, double oddWeight) {
        double trace = Kernel.get(vector);
        double scale = 1 / series.atZero(order);
        space.combine(vector, scale, sum, 0, sum, scale * oddWeight, odd);
        Kernel.set(vector, trace);
        return order;
    }

    private void sample(int k, long term, boolean wanted) {
        if (tape != null) {
            tape.record(k, term);
        }
        if (wanted) {
            if (k == samples.size()) {
                samples.add(new double[observed.length]);
            }
            double[] values = samples.get(k);
            for (int j = 0; j < observed.length; j++) {
                values[j] = Kernel.get(term + observed[j]);
            }
        }
    }

    /// The observables of the last series, with other weights on its terms up to `order`.
    double[] weigh(double[] weights, int order) {
        double[] features = new double[observed.length];
        for (int k = 0; k <= order; k++) {
            Vectors.addTo(features, weights[k], samples.get(k));
        }
        return features;
    }

    /// Writes the observables of `vector` into `row` from `start` on.
    void observe(long vector, double[] row, int start) {
        for (int j = 0; j < observed.length; j++) {
            row[start + j] = Kernel.get(vector + observed[j]);
        }
    }

    /// The transpose of [#observe]: adds `factor` times `row` from `start` on to the observables of `vector`.
    void inject(long vector, double factor, double[] row, int start) {
        for (int j = 0; j < observed.length; j++) {
            Kernel.set(vector + observed[j], Kernel.get(vector + observed[j]) + factor * row[start + j]);
        }
    }

    /// The products of the generator with a vector, so far.
    long products() {
        return products;
    }

    Generator generator() {
        return generator;
    }
}
