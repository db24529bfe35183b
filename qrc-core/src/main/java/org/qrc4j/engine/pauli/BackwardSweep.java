package org.qrc4j.engine.pauli;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.qrc4j.engine.Change;
import org.qrc4j.engine.FaberSeries;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;

/// The transpose of a [CompiledStep]. It carries λ, the derivative of a function by the state, back in time.
final class BackwardSweep {
    private final Model model;
    private final VectorMemory space;
    private final Observed observed;
    private final Tape tape;
    private final Generator transposed;
    private final Instants instants;
    private final Correlator correlator;
    private long lambda;

    /// The derivatives by the even and the odd terms of a series.
    private final long[] byTerm;

    BackwardSweep(CompiledStep step, Tape tape, List<Change> changes) {
        this.tape = tape;
        model = step.model;
        space = step.space;
        observed = step.observed;
        transposed = new Generator(model, space, Superoperator::transposed);
        instants = new Instants(model.step(), space, true);
        correlator = new Correlator(changes, space);
        lambda = space.newVector();
        byTerm = new long[] {space.newVector(), space.newVector()};
    }

    /// At the end of a sample, on whose state nothing later depends.
    void restart() {
        space.clear(lambda);
    }

    /// Goes back over one input, whose series are the next of `pieces`.
    void step(Iterator<Tape.Piece> pieces, double[] input, double[] byFeature) {
        Variables variables = Variables.of(input, new double[0]);
        int filled = byFeature.length;
        for (int k = model.step().size() - 1; k >= 0; k--) {
            Operation operation = model.step().get(k);
            if (operation.readings() > 0) {
                observed.inject(lambda, 1, byFeature, filled - observed.count());
            }
            filled -= operation.readings() * observed.count();
            if (operation instanceof Evolve evolve) {
                double time = evolve.time().at(variables);
                Tape.Piece piece;
                do {
                    piece = pieces.next();
                    transposed.set(transposed.weights(variables), time, piece.plan().series);
                    cross(piece, byFeature, filled);
                    correlator.flush(input, time / piece.plan().series.radius);
                } while (piece.index() > 0);
            } else {
                lambda = instants.apply(k, lambda, variables);
            }
        }
    }

    /// Clenshaw's recurrence, which is the transpose of the series' own.
    ///
    /// @param start the first feature of the interval
    private void cross(Tape.Piece piece, double[] byFeature, int start) {
        Plan plan = piece.plan();
        FaberSeries series = plan.series;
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
                observed.inject(current, nodeWeights[n][k], byFeature, start + (firstNode + n) * observed.count());
            }
        }
        space.copy(lambda, byTerm[0]);
    }

    double[] derivatives() {
        return correlator.totals();
    }
}
