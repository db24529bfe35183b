package org.qrc4j.engine.pauli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.qrc4j.operator.Variables;
import org.qrc4j.random.Rng;

/// Sums ⟨adjoint, δ𝓛 source⟩ over many pairs of vectors, for any number of changes δ𝓛 at the cost of one.
///
/// It compiles a random mixture of the changes, and differentiates the kernel by that mixture's coefficients. Two
/// of those are equal only if they are in every change, so the table stays small and loses nothing.
final class Correlator {
    /// Where a vector of coefficients was first met: the one place to which its sum is credited.
    private record Origin(int pass, int mask, int start, int offset) {}

    private final List<Sensitivity.GeneratorTerm> changes;
    private final List<Origin> origins = new ArrayList<>();
    private final Program program;
    /// The sum so far for each way of following the input, laid out like the table.
    private final Map<Sensitivity.Share, Long> totals = new LinkedHashMap<>();

    private final double[] scratch = new double[Kernel.LANES];

    Correlator(List<Sensitivity.GeneratorTerm> changes, VectorMemory space) {
        this.changes = changes;
        Rng g = Rng.of(0);
        List<Superoperator> scaled = changes.stream()
                .map(Sensitivity.GeneratorTerm::map)
                .map(map -> map.times(g.uniform(1, 2) / size(map)))
                .toList();
        program = new Program(
                List.of(Superoperator.sum(scaled)),
                space,
                (pass, mask, start, offset) -> origins.add(new Origin(pass, mask, start, offset)));
        changes.forEach(change -> totals.computeIfAbsent(change.share(), _ -> space.allocate(program.table.bytes())));
    }

    private static double size(Superoperator part) {
        double[] largest = {1e-100};
        part.forEach((_, _, _, re, im) -> largest[0] = Math.max(largest[0], Math.abs(re) + Math.abs(im)));
        return largest[0];
    }

    /// Adds one pair to the current input's sum.
    void add(long adjoint, long source) {
        for (Pass pass : program.passes) {
            pass.correlate(program.table.address(), source, adjoint);
        }
    }

    /// Moves the current sum, times `factor`, into the totals.
    void flush(int operation, Variables variables, double factor) {
        long current = program.table.values();
        long bytes = program.table.bytes();
        totals.forEach((weight, total) -> Kernel.combine(
                total, 1, total, 0, total, factor * weight.at(operation, variables), current, bytes, scratch));
        Kernel.MEMORY.asSlice(current, bytes).fill((byte) 0);
    }

    /// Adds the total of each change to its output.
    void addTo(double[] outputs) {
        totals.forEach((share, total) -> {
            List<BlockMatrix> byWeight = byWeight(total);
            changes.stream()
                    .filter(change -> change.share().equals(share))
                    .forEach(change -> change.map()
                            .forEach((support, a, b, re, im) -> outputs[change.output()] +=
                                    byWeight.get(program.passOf(support)).along(a, b, re, im)));
        });
    }

    /// Undoes the compilation step by step, from the table to the weights of the terms.
    private List<BlockMatrix> byWeight(long total) {
        List<BlockMatrix> matrices =
                program.blocks.stream().map(block -> new BlockMatrix(block, 1)).toList();
        for (Origin origin : origins) {
            double share = program.blocks.get(origin.pass).share();
            for (int lane = 0; lane < Kernel.LANES; lane++) {
                double sum = Kernel.get(total + origin.offset - Coefficients.zero() + (long) lane * Double.BYTES);
                matrices.get(origin.pass)
                        .addDerivative(origin.mask, origin.start + (lane ^ (origin.mask % Kernel.LANES)), share * sum);
            }
        }
        matrices.forEach(BlockMatrix::finishDerivatives);
        return matrices;
    }
}
