package org.qrc4j.engine;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Complex;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// What the engine will need for a model, found without compiling it.
public final class Footprint {
    /// Beyond this, one input would take millions of products.
    public static final double MAX_PHASE = 1e7;

    /// On the heap, while a block is compiled: its coefficients, their distinct vectors and the instructions.
    private static final double BYTES_PER_COEFFICIENT = 48;

    /// Up to here, even fully dense operators take only megabytes.
    private static final int SMALL = 4;

    private Footprint() {}

    /// dt times the sum of the sizes of all terms, which no energy or rate of the model exceeds.
    public static double phase(Model model) {
        double energy = Stream.concat(Stream.of(model.hamiltonian()), model.drives().stream())
                .mapToDouble(h -> size(h) - h.coefficient(Pauli.IDENTITY).abs())
                .sum();
        double loss = model.jumps().stream()
                .mapToDouble(jump -> jump.rate().largest() * Math.pow(size(jump.operator()), 2))
                .sum();
        return model.dt() * (energy + loss);
    }

    private static double size(PauliSum operator) {
        return operator.terms().values().stream().mapToDouble(Complex::abs).sum();
    }

    /// Refuses a step that would take too long.
    public static void requirePhase(Model model) {
        double phase = phase(model);
        if (!(phase <= MAX_PHASE)) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "dt times the sum of the model's energies and rates must be at most 1e7, but is %.3g; shorten dt or check the units",
                    phase));
        }
    }

    /// The memory that compiling the model takes. Refuses one that the engine cannot run.
    public static double tables(Model model) {
        requirePhase(model);
        if (model.qubits() <= SMALL) {
            return 0;
        }
        List<Part> parts = Generator.parts(model);
        List<Block> blocks = Program.cover(parts, new Layout(model.qubits()));
        double[] held = new double[blocks.size()];
        for (Part part : parts) {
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
