package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.FaberSeries;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Variables;

/// Applies exp(t 𝓛_s) to vectors by a series that measures its own error.
final class Propagator implements Evolution {
    /// Spreads within about 4% of each other share a plan.
    private static final double PLANS_PER_E = 24;

    /// The same for decay rates within 1%.
    private static final double DECAYS_PER_E = 96;

    private static final double LEAST_DECAY = 1e-40;

    private static final int MOST_PLANS = 10_000;
    /// Keeps the ellipse from vanishing when the generator is zero.
    private static final double LEAST_PHASE = 1e-6;

    /// Far below the rounding of the trace, and so below anything that a feature can mean.
    private static final double FADED = 1e-18;

    private static final int MOST_HALVINGS = 12;

    /// Hears of each piece of an interval, once its series has been summed up to `order`.
    interface PieceListener {
        void crossed(Plan plan, int piece, int order);
    }

    private final VectorMemory space;
    private final Generator generator;
    private final Spectrum spectrum;
    private final Accuracy accuracy;

    private final double tolerance;
    private final Map<Long, Plan> plans = new HashMap<>();
    private final Observed observed;
    /// The observables in each term of the current series. Features are linear, so a virtual node is
    /// only another weighting of these.
    private final List<double[]> samples = new ArrayList<>();

    private final long even;
    private final long odd;
    private final long sum;
    private long products;

    /// The last decay rate and its level, since as a rule every step has the same.
    private double lastDecay = Double.NaN;

    private long decayLevel;
    private @Nullable Tape tape;

    Propagator(Model model, Accuracy accuracy, Observed observed, VectorMemory space) {
        this.space = space;
        this.accuracy = accuracy;
        this.observed = observed;
        generator = new Generator(model, space, part -> part);
        even = space.newVector();
        odd = space.newVector();
        sum = space.newVector();
        double longest =
                model.times().stream().mapToDouble(Formula::largest).max().orElseThrow();
        spectrum = new Spectrum(generator, longest > 0 ? longest : 1, space, even, odd);
        tolerance = accuracy.perInput() / model.times().size();
    }

    /// Records every series from now on.
    void recordOn(Tape value) {
        tape = value;
    }

    /// Whether `vector` has faded into the mixed state, which then no input can change; if so, it is made exact.
    private boolean hasFaded(long vector) {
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

    @Override
    public void advance(long vector, Variables variables, double time, int readings, double[] row, int start) {
        int count = observed.count();
        boolean faded = hasFaded(vector);
        if (!faded) {
            advance(
                    vector,
                    variables,
                    time,
                    Math.max(1, readings),
                    (plan, piece, order) -> {
                        for (int node = plan.nodesBefore(piece); node < plan.innerNodesBefore(piece + 1); node++) {
                            System.arraycopy(
                                    weigh(plan.weights(node, piece), order), 0, row, start + node * count, count);
                        }
                    },
                    readings > 1);
        }
        for (int node = faded ? 0 : Math.max(0, readings - 1); node < readings; node++) {
            observed.read(vector, row, start + node * count);
        }
    }

    /// Advances `vector` by `time`, which has so many even `nodes`. If `sampled`, `listener` may [#weigh] the
    /// observables after each piece.
    void advance(long vector, Variables variables, double time, int nodes, PieceListener listener, boolean sampled) {
        double[] weights = generator.weights(variables);
        double spread = Math.max(time * spectrum.spread(weights), LEAST_PHASE);
        double decay = time * spectrum.decay(weights);
        // Variables can take a model past the limit that its usual values keep.
        Model.requirePhase(Math.max(spread, decay) / 4);
        if (decay != lastDecay) {
            lastDecay = decay;
            decayLevel = (long) Math.ceil(DECAYS_PER_E * Math.log(Math.max(decay, LEAST_DECAY)));
        }
        long spreadLevel = (long) Math.ceil(PLANS_PER_E * Math.log(spread));
        // Both levels lie within ±2^15.
        long key = ((((long) nodes << 16) + decayLevel) << 16) + spreadLevel;
        Plan plan = plans.get(key);
        if (plan == null) {
            if (plans.size() == MOST_PLANS) {
                plans.clear();
            }
            plan = Plan.of(Math.exp(decayLevel / DECAYS_PER_E), Math.exp(spreadLevel / PLANS_PER_E), nodes, accuracy);
            plans.put(key, plan);
        }
        cross(vector, weights, time, plan, listener, sampled);
    }

    /// The same by a given plan, however poor.
    void cross(long vector, double[] weights, double time, Plan first, PieceListener listener, boolean sampled) {
        Plan plan = first;
        generator.set(weights, time, plan.series);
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
                generator.set(weights, time, plan.series);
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
        FaberSeries series = plan.series;
        double norm = space.scale(even, 1, vector);
        double allowed = Math.max(tolerance / plan.pieces, 1e-16);
        double limit = plan.cancellationLimit() * norm;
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
    private void next(long previous, long term, int k, FaberSeries series, boolean sampled) {
        Meter.requireGoingOn();
        generator.apply(previous, term, series.kept(k));
        products++;
        sample(k, term, sampled);
    }

    /// Dividing by the truncated series at 0 keeps steady states, and the trace, exactly steady.
    private int finish(long vector, FaberSeries series, int order, double oddWeight) {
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
                samples.add(new double[observed.count()]);
            }
            observed.read(term, samples.get(k), 0);
        }
    }

    /// The observables of the last series, with other weights on its terms up to `order`.
    double[] weigh(double[] weights, int order) {
        double[] features = new double[observed.count()];
        for (int k = 0; k <= order; k++) {
            Vectors.addTo(features, weights[k], samples.get(k));
        }
        return features;
    }

    /// The products of the generator with a vector, so far.
    long products() {
        return products;
    }

    Generator generator() {
        return generator;
    }
}
