package org.qrc4j.engine.pauli;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Operator;

/// What the engine will need for a model, found without compiling it.
final class Footprint {

    /// On the heap, while a block is compiled: its coefficients, their distinct vectors and the instructions.
    private static final double BYTES_PER_COEFFICIENT = 48;

    /// Up to here, even fully dense operators take only megabytes.
    private static final int SMALL = 4;

    /// Compiling a map takes about this many times what stays.
    private static final double KEPT_SHARE = 8;

    private Footprint() {}

    /// The memory that compiling the model takes. Refuses one that the engine cannot run.
    static double tables(Model model) {
        return channels(model) + (model.qubits() <= SMALL ? 0 : generator(model));
    }

    /// The same without its generator.
    static double channels(Model model) {
        Model.requirePhase(model.phase());
        var layout = new Layout(model.qubits());
        var maps = Fusion.of(model.step(), layout).stream()
                .flatMap(List::stream)
                .distinct()
                .mapToDouble(fused -> switch (fused.form()) {
                    case SINGLE_SITES -> 0;
                    case CLIFFORD -> KEPT_SHARE * CliffordMap.bytes(layout);
                    case GENERAL -> channel(fused.maps().getFirst(), layout);
                })
                .summaryStatistics();
        // One map is compiled at a time, and little of that memory stays with it.
        return Math.max(0, maps.getMax()) + maps.getSum() / KEPT_SHARE;
    }

    /// An operator of n strings has at most n² masks, and k sites have 4^k.
    private static double channel(List<Operator> operators, Layout layout) {
        int support = KrausMap.support(operators);
        double strings = operators.stream()
                .flatMap(k -> k.terms().values().stream())
                .flatMap(a -> a.terms().keySet().stream())
                .distinct()
                .count();
        double coefficients = KrausMap.parts(operators).size()
                * Math.min(strings * strings, Math.pow(4, Integer.bitCount(support)))
                * Math.pow(4, Integer.bitCount(Block.holding(support, layout).sites()));
        if (coefficients > BlockMatrix.MAX_COEFFICIENTS) {
            throw new InputException("a dense matrix on " + Integer.bitCount(support)
                    + " sites is too large for a model of more qubits; split it into gates on fewer sites");
        }
        return BYTES_PER_COEFFICIENT * coefficients;
    }

    private static double generator(Model model) {
        List<Superoperator> parts = Generator.maps(Generator.parts(model));
        List<Block> blocks = Program.cover(parts, new Layout(model.qubits()));
        double[] held = new double[blocks.size()];
        for (Superoperator part : parts) {
            List<Set<Integer>> masks = Stream.<Set<Integer>>generate(HashSet::new)
                    .limit(blocks.size())
                    .toList();
            part.forEach((support, a, b, _, _) -> {
                int pass = Program.passOf(blocks, support);
                if (masks.get(pass).add(a ^ b)) {
                    held[pass] += Math.pow(4, Integer.bitCount(blocks.get(pass).sites()));
                    if (held[pass] > BlockMatrix.MAX_COEFFICIENTS) {
                        throw Pass.tooDense();
                    }
                }
            });
        }
        return BYTES_PER_COEFFICIENT * Arrays.stream(held).sum();
    }
}
