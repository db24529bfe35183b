package org.qrc4j.engine;

import java.util.List;
import org.qrc4j.algebra.Complex;
import org.qrc4j.model.Jump;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// One piece of the generator that is weighted as a whole: −i[hamiltonian, ·], the jumps at their mean
/// rates, and `shift` times the identity map.

record Part(PauliSum hamiltonian, List<Jump> jumps, double shift) {
    private static final double MAX_PRODUCTS = 2e8;

    /// Receives the map ρ → (re + i·im) · AρB, with A and B as Pauli indices.
    interface Terms {
        /// Takes one product.
        ///
        /// @param support the sites of the Lindblad term that this comes from
        void accept(int support, int a, int b, double re, double im);
    }

    static final Part IDENTITY = new Part(PauliSum.ZERO, List.of(), 1);

    Part {
        double products = jumps.stream()
                .mapToDouble(jump -> Math.pow(jump.operator().terms().size(), 2))
                .sum();
        if (products > MAX_PRODUCTS) {
            throw Pass.tooDense();
        }
    }

    static Part coherent(PauliSum hamiltonian) {
        return new Part(hamiltonian, List.of(), 0);
    }

    static Part dissipative(List<Jump> jumps) {
        return new Part(PauliSum.ZERO, jumps, 0);
    }

    /// The three products of AρB − ½{BA, ρ} are given one support, so that they meet in one table and
    /// cancel there exactly.
    void forEach(Terms terms) {
        if (shift != 0) {
            terms.accept(0, 0, 0, shift, 0);
        }
        hamiltonian.terms().forEach((string, c) -> {
            if (!string.equals(Pauli.IDENTITY)) {
                terms.accept(string.support(), string.index(), 0, 0, -c.re());
                terms.accept(string.support(), 0, string.index(), 0, c.re());
            }
        });
        for (Jump jump : jumps) {
            double rate = jump.rate().mean();
            if (rate > 0) {
                var strings = jump.operator().terms();
                strings.forEach((a, left) -> strings.forEach((b, right) ->
                        lindblad(a, b, left.times(right.conjugate()).times(rate), terms)));
            }
        }
    }

    private static void lindblad(Pauli a, Pauli b, Complex weight, Terms terms) {
        int support = a.support() | b.support();
        if (support != 0) {
            Complex half = weight.timesI(Pauli.phase(b.index(), a.index())).times(-0.5);
            terms.accept(support, a.index(), b.index(), weight.re(), weight.im());
            terms.accept(support, a.index() ^ b.index(), 0, half.re(), half.im());
            terms.accept(support, 0, a.index() ^ b.index(), half.re(), half.im());
        }
    }
}
