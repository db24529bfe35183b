package org.qrc4j.engine.pauli;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.engine.Change;
import org.qrc4j.engine.FaberSeries;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Variables;
import org.qrc4j.step.Evolve;
import org.qrc4j.step.Operation;

/// The transpose of a [CompiledStep]. It carries λ, the derivative of a function by the state, back in time.
final class BackwardSweep {
    /// In a rough run, which only has to point uphill, a derivative may be this many times less exact.
    private static final double LOOSER = 1e4;

    private final Model model;
    private final VectorMemory space;
    private final Observed observed;
    private final Tape tape;
    private final Generator transposed;
    private final ChannelSweep channels;
    /// Null if the generator is not differentiated.
    private final @Nullable Correlator correlator;
    /// The parts of the generator's derivative by the features that are fed back.
    private final Map<Sensitivity.GeneratorTerm, Program> byFeedback = new LinkedHashMap<>();
    /// A term of a series with a smaller weight is left out.
    private final double negligible;
    /// The derivative along each change so far, and then by the features that the last step was fed back.
    private final double[] outputs;
    private final int changes;
    private long lambda;
    /// The derivatives by the even and the odd terms of a series.
    private final long[] byTerm;
    private final long spare;

    /// @param named the step's model with its named numbers still in it
    BackwardSweep(CompiledStep step, Model named, Tape tape, List<Change> changes, Accuracy accuracy) {
        this.tape = tape;
        this.changes = changes.size();
        model = step.model;
        space = step.space;
        observed = step.observed;
        negligible = accuracy.equals(Accuracy.ROUGH) ? LOOSER * accuracy.perInput() : 0;
        var sensitivity = new Sensitivity(named, changes);
        outputs = new double[sensitivity.outputs()];
        transposed = new Generator(model, space, Superoperator::transposed);
        channels = new ChannelSweep(step, sensitivity);
        List<Sensitivity.GeneratorTerm> terms = sensitivity.terms(false);
        correlator = terms.isEmpty() ? null : new Correlator(terms, space);
        for (Sensitivity.GeneratorTerm term : sensitivity.terms(true)) {
            var program = new Program(List.of(Superoperator.IDENTITY, term.map()), space, Program.VectorListener.NONE);
            program.weigh(new double[] {0, 1});
            byFeedback.put(term, program);
        }
        lambda = space.newVector();
        byTerm = new long[] {space.newVector(), space.newVector()};
        spare = space.newVector();
    }

    /// At the end of a sample, on whose state nothing later depends.
    void restart() {
        space.clear(lambda);
        Arrays.fill(outputs, changes, outputs.length, 0);
    }

    /// Goes back over one input, whose records are the next of `pieces`. It takes `byFeature` over.
    void step(Iterator<Tape.Piece> pieces, Variables variables, double[] byFeature) {
        for (int column = 0; changes + column < outputs.length; column++) {
            byFeature[column] += outputs[changes + column];
            outputs[changes + column] = 0;
        }
        int filled = byFeature.length;
        for (int k = model.step().size() - 1; k >= 0; k--) {
            Operation operation = model.step().get(k);
            if (operation.readings() > 0) {
                observed.inject(lambda, 1, byFeature, filled - observed.count());
            }
            filled -= operation.readings() * observed.count();
            if (operation instanceof Evolve evolve) {
                Tape.Piece piece;
                do {
                    piece = pieces.next();
                    cross(piece, k, evolve.time().at(variables), variables, byFeature, filled);
                } while (piece.index() > 0);
            } else if (Fusion.endsRun(model.step(), k)) {
                lambda = channels.apply(k, lambda, tape.term(pieces.next(), 0), variables, outputs);
            }
        }
    }

    /// Clenshaw's recurrence, which is the transpose of the series' own.
    ///
    /// @param start the first feature of the interval
    private void cross(
            Tape.Piece piece, int operation, double time, Variables variables, double[] byFeature, int start) {
        Plan plan = Objects.requireNonNull(piece.plan());
        FaberSeries series = plan.series;
        transposed.set(transposed.weights(variables), time, series);
        int firstNode = plan.nodesBefore(piece.index());
        double[][] nodeWeights = IntStream.range(firstNode, plan.innerNodesBefore(piece.index() + 1))
                .mapToObj(node -> plan.weights(node, piece.index()))
                .toArray(double[][]::new);
        int order = piece.order();
        while (order > 2 && series.tail(order - 1, 1, 1) < negligible / plan.pieces) {
            order--;
        }
        double scale = 1 / series.atZero(order);
        // No change moves the trace, so the derivative by it is of no use.
        Kernel.set(lambda, 0);
        for (int k = order; k >= 0; k--) {
            long current = byTerm[k % 2];
            long later = byTerm[1 - k % 2];
            double kept = k + 2 > order ? 0 : series.kept(k + 2);
            space.combine(current, kept, current, 0, current, scale * series.weight(k), lambda);
            if (k < order) {
                transposed.apply(later, current, 1);
                correlate(later, tape.term(piece, k), operation, variables, time / series.radius);
            }
            for (int n = 0; n < nodeWeights.length; n++) {
                observed.inject(current, nodeWeights[n][k], byFeature, start + (firstNode + n) * observed.count());
            }
        }
        space.copy(lambda, byTerm[0]);
        if (correlator != null) {
            correlator.flush(operation, variables, time / series.radius);
        }
    }

    private void correlate(long adjoint, long term, int operation, Variables variables, double factor) {
        if (correlator != null) {
            correlator.add(adjoint, term);
        }
        byFeedback.forEach((part, program) -> {
            program.apply(term, spare, 0);
            outputs[part.output()] += factor * part.share().at(operation, variables) * space.dot(adjoint, spare);
        });
    }

    /// Call once, after the first input.
    double[] derivatives() {
        if (correlator != null) {
            correlator.addTo(outputs);
        }
        return Arrays.copyOf(outputs, changes);
    }
}
