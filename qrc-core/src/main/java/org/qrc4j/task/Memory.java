package org.qrc4j.task;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.qrc4j.Require;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.random.Rng;
import org.qrc4j.readout.Fit;
import org.qrc4j.readout.Readout;
import org.qrc4j.readout.Targets;

/// Short-term memory: recall the input u_{k−τ}.
///
/// @param delays the last delay that the score sums over
/// @param firstDelay the first: 1, or 0 to count the current input too
/// @param binary whether the inputs are random bits, and not uniform from 0 to 1
public record Memory(int delays, int firstDelay, boolean binary) implements DelayTask {
    /// The paper's, with 20 delays.
    public static final Memory STM = new Memory(20);

    /// The metric for the capacity above chance over every delay from 1 on that has any, whatever `delays` is.
    public static final String TOTAL = "stm-total";

    /// The total looks at least this far, and takes at most so many delays at once.
    private static final int STRETCH = 80;

    public Memory {
        Require.between("delays", delays, 1, MAX_DELAYS);
        Require.between("first_delay", firstDelay, 0, 1);
    }

    /// Over the delays from 1 to `delays`, with uniform inputs.
    public Memory(int delays) {
        this(delays, 1, false);
    }

    @Override
    public double input(Rng g) {
        return binary ? (double) g.integer(2) : g.uniform();
    }

    @Override
    public String name() {
        return "stm";
    }

    @Override
    public String title() {
        return "Memory capacity";
    }

    @Override
    public double target(double[] u, int k, int delay) {
        return u[k - delay];
    }

    @Override
    public int targetCount() {
        return Math.max(delays - firstDelay + 1, STRETCH);
    }

    @Override
    public Map<String, Double> score(Matrix inputs, Matrix features, Protocol open) {
        Protocol protocol = open.forFeatures(features.columns(), false);
        Evaluation evaluation = evaluate(inputs, features, protocol);
        Map<String, Double> scores = score(evaluation, protocol);
        scores.put(TOTAL, total(evaluation, inputs, features, protocol));
        return scores;
    }

    /// Goes on to twice the longest delay that has any capacity, or while none has, as far as half the rows are left to
    /// fit.
    private double total(Evaluation own, Matrix inputs, Matrix features, Protocol protocol) {
        int skipped = usesWashout(protocol) ? protocol.washout() : 0;
        double[] u = inputs.rows(protocol.washout() - skipped, inputs.rows()).column(0);
        int rows = protocol.readout().fittedRows(protocol.split());
        int limit = Math.min(MAX_DELAYS, skipped + rows / 2);
        double[] capacities =
                Arrays.stream(own.capacitiesAboveChance()).skip(1L - firstDelay).toArray();
        while (true) {
            int done = capacities.length;
            int longest = done;
            while (longest > 0 && capacities[longest - 1] == 0) {
                longest--;
            }
            int last = Math.min(Math.min(limit, done + STRETCH), longest == 0 ? limit : Math.max(STRETCH, 2 * longest));
            if (last <= done || (longest == 0 && Readout.Selected.varying(features, features.rows()).length == 0)) {
                return Arrays.stream(capacities).sum();
            }
            Targets further = targets(u, done + 1, last).after(skipped);
            Fit fit = own.fit().again(features, further, rows);
            capacities = DoubleStream.concat(
                            Arrays.stream(capacities),
                            Arrays.stream(Evaluation.of(fit, features, further, protocol.split())
                                    .capacitiesAboveChance()))
                    .toArray();
        }
    }
}
