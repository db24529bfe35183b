package org.qrc4j.engine.pauli;

import java.util.List;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.engine.Change;
import org.qrc4j.model.Jump;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliSum;

/// A linear map that keeps ρ Hermitian, as a sum of products ρ → c · AρB of Pauli strings.
@FunctionalInterface
interface Superoperator {
    double MAX_PRODUCTS = 2e8;

    Superoperator IDENTITY = terms -> terms.accept(0, 0, 0, 1, 0);

    /// Receives the map ρ → (re + i·im) · AρB, with A and B as Pauli indices.
    interface Terms {
        /// Takes one product.
        ///
        /// @param support the sites of the Lindblad term that this comes from
        void accept(int support, int a, int b, double re, double im);
    }

    void forEach(Terms terms);

    /// −i[hamiltonian, ·].
    static Superoperator coherent(PauliSum hamiltonian) {
        return terms -> hamiltonian.terms().forEach((string, c) -> {
            if (!string.equals(Pauli.IDENTITY)) {
                terms.accept(string.support(), string.index(), 0, 0, -c.re());
                terms.accept(string.support(), 0, string.index(), 0, c.re());
            }
        });
    }

    /// Of jumps that are constant.
    static Superoperator dissipative(List<Jump> jumps) {
        double products = jumps.stream()
                .mapToDouble(jump -> Math.pow(jump.operator().constant().terms().size(), 2))
                .sum();
        if (products > MAX_PRODUCTS) {
            throw Pass.tooDense();
        }
        return terms -> jumps.stream()
                .filter(jump -> jump.rate().mean() > 0)
                .forEach(jump -> lindblad(
                        jump.operator().constant(),
                        jump.operator().constant(),
                        jump.rate().mean(),
                        terms));
    }

    /// How the dissipator of `jump` changes as `added` is added to it, to first order.
    static Superoperator crossed(PauliSum jump, PauliSum added) {
        return terms -> {
            lindblad(jump, added, 1, terms);
            lindblad(added, jump, 1, terms);
        };
    }

    /// rate · (LρR† − ½{R†L, ρ}). The three products of each pair of strings are given one support, so that they
    /// meet in one table and cancel there exactly.
    private static void lindblad(PauliSum left, PauliSum right, double rate, Terms terms) {
        left.terms()
                .forEach((a, l) -> right.terms().forEach((b, r) -> {
                    int support = a.support() | b.support();
                    if (support != 0) {
                        Complex weight = l.times(r.conjugate()).times(rate);
                        Complex half =
                                weight.timesI(Pauli.phase(b.index(), a.index())).times(-0.5);
                        terms.accept(support, a.index(), b.index(), weight.re(), weight.im());
                        terms.accept(support, a.index() ^ b.index(), 0, half.re(), half.im());
                        terms.accept(support, 0, a.index() ^ b.index(), half.re(), half.im());
                    }
                }));
    }

    /// ρ → LρR†, with all its products on `support`.
    static Superoperator sandwich(PauliSum left, PauliSum right, int support) {
        return terms -> left.terms()
                .forEach((a, l) -> right.terms().forEach((b, r) -> {
                    Complex weight = l.times(r.conjugate());
                    terms.accept(support, a.index(), b.index(), weight.re(), weight.im());
                }));
    }

    static Superoperator of(Change change) {
        return switch (change) {
            case Change.OfHamiltonian c -> coherent(c.added());
            case Change.OfRate c -> dissipative(List.of(new Jump(c.jump(), 1)));
            case Change.OfJump c -> crossed(c.jump(), c.added());
            case Change.OfParameter _ -> throw new IllegalArgumentException("a parameter has no map of its own");
        };
    }

    static Superoperator sum(List<Superoperator> parts) {
        return terms -> parts.forEach(part -> part.forEach(terms));
    }

    /// Its matrix on the Pauli strings of so many sites from `first` on, outside which it must not act.
    default Matrix dense(int first, int sites) {
        int n = 1 << (2 * sites);
        double[] entries = new double[n * n];
        forEach((_, a, b, re, im) -> {
            int left = a >> (2 * first);
            int right = b >> (2 * first);
            for (int j = 0; j < n; j++) {
                int power = Pauli.phase(left, j) + Pauli.phase(left ^ j, right);
                entries[(left ^ j ^ right) * n + j] += ((power & 1) == 0 ? re : -im) * (1 - (power & 2));
            }
        });
        return Matrix.of(n, n, (i, j) -> entries[i * n + j]);
    }

    default Superoperator times(double factor) {
        return terms -> forEach((support, a, b, re, im) -> terms.accept(support, a, b, factor * re, factor * im));
    }

    /// The map on observables, since Tr(P · AρB) = Tr(BPA · ρ).
    default Superoperator transposed() {
        return terms -> forEach((support, a, b, re, im) -> terms.accept(support, b, a, re, im));
    }
}
