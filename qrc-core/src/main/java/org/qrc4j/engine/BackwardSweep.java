package org.qrc4j.engine;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.model.Encoding;
import org.qrc4j.model.Model;

/// The transpose of [Trajectory#step]. It carries λ, the derivative of a function by the state, back in time.
final class BackwardSweep {
    private final Simulator simulator;
    private final Model model;
    private final Space space;
    private final Tape tape;
    private final Generator transposed;
    private final Correlator correlator;
    private final long lambda;
    /// The derivatives by the even and the odd terms of a series.
    private final long[] byTerm;

    BackwardSweep(Simulator simulator, Tape tape, List<Change> changes) {
        this.simulator = simulator;
        this.tape = tape;
        model = simulator.model;
        space = simulator.space;
        transposed = new Generator(model, space, Part::transposed);
        correlator = new Correlator(changes, space);
        lambda = space.newVector();
        byTerm = new long[] {space.newVector(), space.newVector()};
    }

    /// Goes back over one input, whose series are the next of `pieces`.
    void step(Iterator<Tape.Piece> pieces, double[] input, double[] byFeature) {
        int count = model.observables().size();
        int nodes = model.virtualNodes() / simulator.stretches;
        for (int stretch = simulator.stretches - 1; stretch >= 0; stretch--) {
            Kicks.disturb(space, lambda, model.backaction());
            simulator.propagator.inject(lambda, 1, byFeature, ((stretch + 1) * nodes - 1) * count);
            Tape.Piece piece;
            do {
                piece = pieces.next();
                cross(piece, input, byFeature);
            } while (piece.index() > 0);
        }
        if (model.encoding() == Encoding.RESET) {
            Kicks.resetTransposed(space, lambda, input[0]);
        }
    }

    /// Clenshaw's recurrence, which is the transpose of the series' own.
    private void cross(Tape.Piece piece, double[] input, double[] byFeature) {
        Plan plan = piece.plan();
        Series series = plan.series;
        transposed.set(input, series);
        double scale = 1 / series.atZero(piece.order());
        int firstNode = plan.nodesBefore(piece.index());
        double[][] nodeWeights = IntStream.range(firstNode, plan.innerNodesBefore(piece.index() + 1))
                .mapToObj(node -> plan.weights(node, piece.index()))
                .toArray(double[][]::new);
        // No change moves the trace, so the derivative by it is of no use.
        Kernel.set(lambda, 0);
        for (int k = piece.order(); k >= 0; k--) {
            long current = byTerm[k % 2];
            long later = byTerm[1 - k % 2];
            double kept = k + 2 > piece.order() ? 0 : series.kept(k + 2);
            space.combine(current, kept, current, 0, current, scale * series.weight(k), lambda);
            if (k < piece.order()) {
                transposed.apply(later, current, 1);
                correlator.add(later, tape.term(piece, k));
            }
            for (int n = 0; n < nodeWeights.length; n++) {
                simulator.propagator.inject(
                        current,
                        nodeWeights[n][k],
                        byFeature,
                        (firstNode + n) * model.observables().size());
            }
        }
        space.copy(lambda, byTerm[0]);
        correlator.flush(input, 1 / series.radius);
    }

    double[] derivatives() {
        return correlator.totals();
    }
}
