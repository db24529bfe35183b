package org.qrc4j.engine.unitary;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Complex;
import org.qrc4j.algebra.ComplexMatrix;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.NativeArray;
import org.qrc4j.engine.Backend;
import org.qrc4j.engine.Eigenbasis;
import org.qrc4j.model.Model;
import org.qrc4j.model.State;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Observable;
import org.qrc4j.operator.Pauli;
import org.qrc4j.operator.PauliBasis;
import org.qrc4j.operator.Variables;

/// Runs a [ClosedStep] on the state σ of the kept sites alone. After the resets ρ = σ ⊗ |ψ⟩⟨ψ|, so with W = U(1 ⊗ |ψ⟩)
/// the step is
///
/// ```text
/// σ ← Tr_reset W σ W†
/// ```
///
/// A Hermitian matrix is held as the one real matrix S = Re σ + Im σ. Then Tr(Fσ) is the dot product of two such
/// matrices, and for W = A + iB the matrix of WσW† is (AS + BSᵀ)Aᵀ + (BS − ASᵀ)Bᵀ, which takes six real products in
/// place of eight.
final class CachedPropagator implements Backend.Compiled {
    /// The steps whose states are read in one product, so that the observables are fetched once for all.
    private static final int BATCH = 32;

    private final Arena arena = Arena.ofShared();
    private final ClosedStep step;
    private final List<Formula> populations;
    private final int d;
    private final int r;
    private final int h;
    private final int features;

    /// Per basis state of the reset sites, its block [A | B] of the propagator: r × (d × 2h).
    private final NativeArray blocks;

    /// Every observable at every reading, moved back to the start of the step, and split by the 3^k forms of the reset
    /// sites.
    private final NativeArray observables;

    private final NativeArray ket;
    private final NativeArray w;
    private final NativeArray doubled;
    private final NativeArray half;
    private final NativeArray sigma;
    private final NativeArray history;
    private final NativeArray readings;
    private final double[] scratch;
    private final int columns;

    CachedPropagator(ClosedStep step) {
        this.step = step;
        populations = List.copyOf(step.populations().values());
        d = step.dimension();
        r = step.resetDimension();
        h = step.keptDimension();
        features = step.model().features();
        columns = features * step.forms();
        scratch = new double[4 * h * h];
        try {
            blocks = new NativeArray(arena, 2 * d * d);
            observables = new NativeArray(arena, columns * h * h);
            ket = new NativeArray(arena, r);
            w = new NativeArray(arena, 2 * d * h);
            doubled = new NativeArray(arena, 4 * h * h);
            half = new NativeArray(arena, 2 * d * h);
            sigma = new NativeArray(arena, h * h);
            history = new NativeArray(arena, BATCH * h * h);
            readings = new NativeArray(arena, BATCH * columns);
            compile();
        } catch (RuntimeException | Error e) {
            arena.close();
            throw e;
        }
    }

    private void compile() {
        Model model = step.model();
        List<Integer> places = step.places();
        var basis = new Eigenbasis(model.hamiltonian().constant().on(places), model.qubits());
        ComplexMatrix whole = basis.propagator(step.duration());
        for (int a = 0; a < r; a++) {
            int column = a;
            blocks.set(
                    a * 2 * d * h,
                    Matrix.of(d, 2 * h, (i, j) -> (j < h ? whole.re() : whole.im()).get(i, j % h * r + column))
                            .reshaped(1)
                            .row(0));
        }
        int start = 0;
        for (double time : step.readings()) {
            ComplexMatrix u = time == step.duration() ? whole : basis.propagator(time);
            Matrix left = u.re().minus(u.im()).above(u.re().plus(u.im())).transpose();
            for (Observable observable : model.observables()) {
                Meter.requireGoingOn();
                ComplexMatrix applied = PauliBasis.apply(observable.operator().on(places), u);
                // Re + Im of U†OU, in one real product.
                double[] forms =
                        left.times(applied.re().above(applied.im())).reshaped(1).row(0);
                observables.set(start, byResetSites(forms));
                start += step.forms() * h * h;
            }
        }
    }

    /// Of a d × d matrix, the h × h blocks that the weights of [#weights] multiply. Each reset site counts 0 for
    /// |0⟩⟨0|, 1 for
    /// |0⟩⟨1| + |1⟩⟨0| and 2 for |1⟩⟨1|.
    private double[] byResetSites(double[] matrix) {
        double[] split = new double[step.forms() * h * h];
        for (int a = 0; a < r; a++) {
            for (int b = 0; b < r; b++) {
                int form = 0;
                for (int bit = r / 2; bit > 0; bit /= 2) {
                    form = 3 * form + Integer.bitCount(a & bit) + Integer.bitCount(b & bit);
                }
                for (int i = 0; i < h; i++) {
                    for (int j = 0; j < h; j++) {
                        split[(form * h + i) * h + j] += matrix[(i * r + a) * d + j * r + b];
                    }
                }
            }
        }
        return split;
    }

    /// The Kronecker product over the reset sites of what `each` makes of a site's population.
    private static double[] weights(double[] filled, DoubleFunction<double[]> each) {
        double[] product = {1};
        for (double p : filled) {
            double[] factor = each.apply(p);
            double[] longer = new double[product.length * factor.length];
            for (int k = 0; k < longer.length; k++) {
                longer[k] = product[k / factor.length] * factor[k % factor.length];
            }
            product = longer;
        }
        return product;
    }

    /// Sets W, and the product [AS + BSᵀ | BS − ASᵀ].
    private void prepare(double[] s, double[] filled) {
        ket.set(0, weights(filled, p -> new double[] {Math.sqrt(1 - p), Math.sqrt(p)}));
        w.setProduct(1, 2 * d * h, r, ket, blocks);
        for (int i = 0; i < h; i++) {
            System.arraycopy(s, i * h, scratch, 2 * i * h, h);
            System.arraycopy(s, i * h, scratch, (2 * (h + i) + 1) * h, h);
            for (int j = 0; j < h; j++) {
                double turned = s[j * h + i];
                scratch[(2 * i + 1) * h + j] = -turned;
                scratch[2 * (h + i) * h + j] = turned;
            }
        }
        doubled.set(0, scratch);
        half.setProduct(d, 2 * h, 2 * h, w, doubled);
    }

    @Override
    public Backend.Evolving newState() {
        return new KeptState();
    }

    @Override
    public void close() {
        arena.close();
    }

    private final class KeptState implements Backend.Evolving {
        private double[] s = new double[h * h];

        /// What the last step began with, from which the whole state follows if it is asked for.
        private double[] before = new double[h * h];

        private final double[] filled = new double[populations.size()];

        /// The whole state, until a step follows.
        private @Nullable State given;

        private final List<Integer> places = step.places();

        /// The index of a Pauli string, from the model's order of sites to this package's.
        private int moved(int index) {
            int moved = 0;
            for (int site = 0; site < places.size(); site++) {
                moved |= (index >> (2 * site) & 3) << (2 * places.get(site));
            }
            return moved;
        }

        @Override
        public void set(State state) {
            given = state;
            int kept = Pauli.digits(IntStream.range(0, places.size())
                    .filter(site -> !step.populations().containsKey(site))
                    .map(site -> 1 << site)
                    .sum());
            ComplexMatrix reduced = h == 1
                    ? ComplexMatrix.of(Matrix.ofColumn(1))
                    : PauliBasis.compose(PauliBasis.qubits(h), index -> state.expectation(Integer.expand(index, kept)));
            s = reduced.re().plus(reduced.im()).reshaped(1).row(0);
        }

        @Override
        public State state() {
            if (given != null) {
                return given;
            }
            prepare(before, filled);
            double[] rho = new double[d * d];
            try (var brief = Arena.ofConfined()) {
                var whole = new NativeArray(brief, d * d);
                whole.setProductWithTranspose(d, d, 2 * h, half, w);
                whole.get(rho);
            }
            double[] traces = new double[d * d];
            PauliBasis.decompose(
                    places.size(),
                    (i, j) -> new Complex((rho[i * d + j] + rho[j * d + i]) / 2, (rho[i * d + j] - rho[j * d + i]) / 2),
                    (index, trace) -> traces[(int) index] = trace.re());
            return State.of(places.size(), index -> traces[moved(index)] / traces[0]);
        }

        @Override
        public double[] step(Variables variables) {
            List<double[]> rows = new ArrayList<>();
            steps(List.of(variables), rows::add);
            return rows.getFirst();
        }

        @Override
        public void steps(List<Variables> variables, @Nullable Consumer<double[]> rows) {
            for (int first = 0; first < variables.size(); first += BATCH) {
                int count = Math.min(BATCH, variables.size() - first);
                double[][] weights = new double[count][];
                for (int k = 0; k < count; k++) {
                    history.set(k * h * h, s);
                    advance(variables.get(first + k));
                    weights[k] = weights(filled, p -> new double[] {1 - p, Math.sqrt(p * (1 - p)), p});
                }
                if (rows != null) {
                    read(weights, rows);
                }
            }
        }

        /// @param weights those of the forms, for each state in the history
        private void read(double[][] weights, Consumer<double[]> rows) {
            readings.setProductWithTranspose(weights.length, columns, h * h, history, observables);
            double[] byForm = readings.get(new double[weights.length * columns]);
            int next = 0;
            for (double[] own : weights) {
                double[] row = new double[features];
                for (int f = 0; f < features; f++) {
                    for (double weight : own) {
                        row[f] += weight * byForm[next++];
                    }
                }
                rows.accept(row);
            }
        }

        private void advance(Variables variables) {
            Meter.requireGoingOn();
            Meter.tick();
            given = null;
            for (int k = 0; k < filled.length; k++) {
                filled[k] = Math.clamp(populations.get(k).at(variables), 0, 1);
            }
            prepare(s, filled);
            // Rows with the same kept index follow each other, so one product also sums over the reset sites.
            sigma.setProductWithTranspose(h, h, 2 * d, half, w);
            double[] next = sigma.get(before);
            before = s;
            s = next;
            double trace = 0;
            for (int i = 0; i < h; i++) {
                trace += s[i * h + i];
            }
            double scale = 1 / trace;
            for (int k = 0; k < s.length; k++) {
                s[k] *= scale;
            }
        }
    }
}
