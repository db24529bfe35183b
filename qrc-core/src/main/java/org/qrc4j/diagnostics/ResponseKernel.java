package org.qrc4j.diagnostics;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.Svd;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.machine.Machine;
import org.qrc4j.machine.Run;

/// How a small change of one input shows in the features that follow, averaged over several such inputs.
///
/// @param energies per lag from 1 on, the squared norm of the features' derivative
/// @param effectiveRank 1/Σq², where q are the shares of the kernel's squared singular values
/// @param leadingFraction the largest of those shares
public record ResponseKernel(List<Double> energies, double effectiveRank, double leadingFraction)
        implements Serializable {
    public static final int LAGS = 20;

    private static final double NUDGE = 0.001;
    private static final int FIRST_ANCHOR = 300;
    private static final int ANCHOR_SPACING = 40;
    private static final int ANCHORS = 12;
    /// A derivative below this is the rounding of the features, divided by the nudge.
    private static final double ROUNDING = 1e-10;

    public static final int INPUTS = FIRST_ANCHOR + ANCHORS * ANCHOR_SPACING;

    /// Nudges inputs 300, 340, …, 740 of the given [#INPUTS] or more.
    public static ResponseKernel of(Machine machine, Matrix inputs, int threads) {
        Matrix fed = machine.onChannels(inputs);
        double[] energies = new double[LAGS];
        double rank = 0;
        double leading = 0;
        try (var run = new Run(machine, Accuracy.ROUNDING, threads)) {
            run.skip(fed.rows(0, FIRST_ANCHOR));
            for (int anchor = FIRST_ANCHOR; anchor < INPUTS; anchor += ANCHOR_SPACING) {
                Matrix kernel = kernel(run, fed.rows(anchor, anchor + LAGS));
                Arrays.setAll(energies, lag -> energies[lag] + Vectors.dot(kernel.row(lag), kernel.row(lag)) / ANCHORS);
                double[] squares = Svd.of(kernel).sigma().stream()
                        .mapToDouble(sigma -> sigma * sigma)
                        .toArray();
                double total = Arrays.stream(squares).sum();
                if (total > 0) {
                    rank += total * total / Vectors.dot(squares, squares) / ANCHORS;
                    leading += squares[0] / total / ANCHORS;
                }
                run.skip(fed.rows(anchor, anchor + ANCHOR_SPACING));
            }
        }
        return new ResponseKernel(Arrays.stream(energies).boxed().toList(), rank, leading);
    }

    /// It leaves the run where it was.
    private static Matrix kernel(Run run, Matrix inputs) {
        double[] before = run.save();
        Matrix up = nudged(inputs, NUDGE);
        Matrix down = nudged(inputs, -NUDGE);
        Matrix above = run.run(up);
        Matrix below = run.restore(before).run(down);
        run.restore(before);
        return Matrix.of(LAGS, above.columns(), (lag, j) -> {
            double derivative = (above.get(lag, j) - below.get(lag, j)) / (up.get(0, 0) - down.get(0, 0));
            return Math.abs(derivative) < ROUNDING ? 0 : derivative;
        });
    }

    private static Matrix nudged(Matrix inputs, double by) {
        return Matrix.of(
                inputs.rows(),
                inputs.columns(),
                (k, c) -> k == 0 ? Math.clamp(inputs.get(k, c) + by, 0, 1) : inputs.get(k, c));
    }

    /// The sum over the lags.
    public double energy() {
        return energies.stream().mapToDouble(Double::doubleValue).sum();
    }

    /// The mean lag, weighted by energy.
    public double meanLag() {
        return IntStream.range(0, LAGS)
                        .mapToDouble(lag -> (lag + 1) * energies.get(lag))
                        .sum()
                / energy();
    }

    /// The energies and, if there is any response, its shape, by metric.
    public Map<String, Double> scores() {
        Map<String, Double> scores = new LinkedHashMap<>();
        scores.put("energy", energy());
        if (energy() > 0) {
            scores.put("effective-rank", effectiveRank);
            scores.put("leading-fraction", leadingFraction);
            scores.put("mean-lag", meanLag());
        }
        IntStream.range(0, LAGS).forEach(lag -> scores.put("energy-lag" + (lag + 1), energies.get(lag)));
        return scores;
    }
}
