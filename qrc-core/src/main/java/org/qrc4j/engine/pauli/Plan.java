package org.qrc4j.engine.pauli;

import java.util.HashMap;
import java.util.Map;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.FaberSeries;

/// How to cross one interval: in equal pieces, each by the same series. Time counts in units of that interval.
final class Plan {
    /// Longer series save little more, and a small error in the estimated spectrum would grow in them.
    private static final double LONGEST_PHASE = 60;

    private static final double LONGEST_DECAY = 2000;
    /// Power iteration estimates from below.
    private static final double MARGIN = 1.03;
    /// The least share of the spread that the ellipse spans.
    private static final double NARROWEST = 0.8;

    final int pieces;
    final FaberSeries series;

    private final double decay;
    private final double spread;

    private final int nodes;
    private final Accuracy accuracy;
    private final Map<Long, double[]> nodeWeights = new HashMap<>();

    private Plan(double decay, double spread, int nodes, Accuracy accuracy, int pieces) {
        this.accuracy = accuracy;
        this.decay = decay;
        this.spread = spread;

        this.nodes = nodes;
        this.pieces = pieces;
        series = ellipse(decay, spread, 1.0 / pieces, accuracy);
    }

    /// A state has little weight at the edges of the spectrum, and the less the more it is damped, so an ellipse
    /// that leaves them out needs fewer terms. The shares are those that were best over 3 to 8 qubits.
    private static FaberSeries ellipse(double decay, double spread, double time, Accuracy accuracy) {
        double damping = Math.min(1, decay / spread);
        // What lies outside grows by exp(time · √(spread² − height²)), which limits how narrow.
        double growth = plannedCancellation(accuracy) * Math.min(1.2, 0.4 + 3 * damping);
        double outside = Math.min(1, growth / (spread * time));
        double height = spread * Math.max(NARROWEST, MARGIN * Math.sqrt(1 - outside * outside));
        // Once decay dominates, the ellipse must hold all of it, with a margin.
        return new FaberSeries((0.33 + 0.22 * damping) * decay, height, time);
    }

    /// An undamped oscillation lies outside the ellipse, by `excess` along the real axis, and its terms
    /// outgrow their sum by exp(excess · time). The pieces are short enough to bound that.
    static Plan of(double decay, double spread, int nodes, Accuracy accuracy) {
        double real = decay / 2;
        double excess = Math.sqrt(real * (real + spread)) - real;
        double perTime = Math.max(
                excess / plannedCancellation(accuracy), Math.max(spread / LONGEST_PHASE, decay / LONGEST_DECAY));
        return new Plan(decay, spread, nodes, accuracy, Math.max(1, (int) Math.ceil(perTime)));
    }

    /// A step is split until its terms could outgrow their sum by at most e to this power.
    private static double plannedCancellation(Accuracy accuracy) {
        return accuracy.overRounding() > 1 ? 8 : 4;
    }

    /// A series whose terms did outgrow the state by this factor is redone in halves. The rounding of its weights is
    /// the same in every step, and so adds up like the terms that are cut off.
    double cancellationLimit() {
        return Math.max(4, accuracy.overRounding() / pieces);
    }

    Plan halved() {
        return new Plan(decay, spread, nodes, accuracy, Math.multiplyExact(2, pieces));
    }

    /// The number of nodes, counted from the start of the interval, that lie before or at the start of `piece`.
    int nodesBefore(int piece) {
        return (int) ((long) piece * nodes / pieces);
    }

    /// The same without the interval's last node, which is read from the state itself.
    int innerNodesBefore(int piece) {
        return Math.min(nodes - 1, nodesBefore(piece));
    }

    /// The series weights for `node`, which lies in `piece`.
    double[] weights(int node, int piece) {
        long position = (node + 1L) * pieces - (long) piece * nodes;
        return nodeWeights.computeIfAbsent(position, _ -> series.weightsAt(series.time * ((double) position / nodes)));
    }
}
