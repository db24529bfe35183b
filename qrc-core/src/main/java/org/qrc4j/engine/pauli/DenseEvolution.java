package org.qrc4j.engine.pauli;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Matrix;
import org.qrc4j.algebra.NativeArray;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.model.Model;
import org.qrc4j.operator.Formula;
import org.qrc4j.operator.Variables;

/// Evolves a small system by the dense matrix exp(t𝓛), whose cost grows only with the logarithm of t. The matrix is
/// kept
/// for as long as the generator stays the same.
final class DenseEvolution implements Evolution {
    /// Taylor's series of this many blocks of four terms is right to rounding up to the norm [#SHORT].
    private static final int BLOCKS = 4;
    private static final double SHORT = 0.7;

    private record Span(double time, int readings) {}

    private final CompiledStep step;
    private final int n;
    private final List<Formula> formulas;
    private final List<Matrix> parts;
    /// A row per observable.
    private final Matrix observables;
    /// The change of the state, and below it the observables at each reading but the last.
    private final Map<Span, NativeArray> maps = new HashMap<>();
    private final Deque<NativeArray> unused = new ArrayDeque<>();
    private final int mostRows;
    private final NativeArray before;
    private final NativeArray after;
    private double[] weights = new double[0];

    DenseEvolution(CompiledStep step) {
        this.step = step;
        Model model = step.model;
        n = step.space.layout.components();
        List<Generator.Part> generator = Generator.parts(model);
        formulas = generator.stream().map(Generator.Part::weight).toList();
        parts = generator.stream()
                .map(part -> part.map().dense(0, model.qubits()))
                .toList();
        observables = Matrix.ofRows(step.observed.count(), n, j -> {
            double[] row = new double[n];
            model.observables().get(j).operator().terms().forEach((string, c) -> row[string.index()] = c.re());
            return row;
        });
        mostRows = n + model.features();
        before = step.space.newArray(n);
        after = step.space.newArray(mostRows);
    }

    @Override
    public void advance(long vector, Variables variables, double time, int readings, double[] row, int start) {
        double[] now = new double[formulas.size()];
        Arrays.setAll(now, k -> formulas.get(k).at(variables));
        if (!Arrays.equals(now, weights) || maps.size() > step.model.step().size()) {
            weights = now;
            unused.addAll(maps.values());
            maps.clear();
        }
        int inner = Math.max(0, readings - 1) * step.observed.count();
        double[] state = step.space.toArray(vector);
        before.set(0, state);
        after.setProductWithTranspose(
                1, n + inner, n, before, maps.computeIfAbsent(new Span(time, readings), this::map));
        double[] result = after.get(new double[n + inner]);
        // Rounding is not to move the trace.
        result[0] = 0;
        step.space.set(vector, i -> state[i] + result[i]);
        System.arraycopy(result, n, row, start, inner);
        if (readings > 0) {
            step.observed.read(vector, row, start + inner);
        }
    }

    private NativeArray map(Span span) {
        int nodes = Math.max(1, span.readings);
        Matrix node = parts.isEmpty()
                ? Matrix.zero(n, n)
                : exponentialMinusOne(Matrix.combination(Vectors.times(weights, span.time / nodes), parts));
        NativeArray map = unused.isEmpty() ? step.space.newArray(mostRows * n) : unused.pop();
        Matrix whole = node;
        for (int bit = Integer.highestOneBit(nodes) / 2; bit > 0; bit /= 2) {
            whole = joined(whole, whole);
            whole = (nodes & bit) == 0 ? whole : joined(whole, node);
        }
        map.set(0, whole);
        Matrix moved = observables;
        for (int k = 1; k < nodes; k++) {
            moved = moved.plus(moved.times(node));
            map.set((n + (k - 1) * moved.rows()) * n, moved);
        }
        return map;
    }

    /// (1 + a)(1 + b) − 1. Leaving the 1 out keeps the digits of what barely changes.
    private static Matrix joined(Matrix a, Matrix b) {
        Meter.requireGoingOn();
        return a.timesPlus(b, a.plus(b));
    }

    /// By scaling and squaring, with Paterson and Stockmeyer's grouping of the terms.
    private static Matrix exponentialMinusOne(Matrix exponent) {
        double norm = exponent.rowSumNorm();
        Model.requirePhase(norm / 4);
        int squarings = Math.max(0, Math.getExponent(norm / SHORT) + 1);
        List<Matrix> powers = new ArrayList<>(List.of(exponent.times(Math.scalb(1.0, -squarings))));
        while (powers.size() < 4) {
            powers.add(powers.getLast().times(powers.getFirst()));
        }
        double[] inverseFactorials = Vectors.filled(4 * BLOCKS, 1);
        for (int k = 1; k < inverseFactorials.length; k++) {
            inverseFactorials[k] = inverseFactorials[k - 1] / (k + 1);
        }
        IntFunction<Matrix> block =
                b -> Matrix.combination(Arrays.copyOfRange(inverseFactorials, 4 * b, 4 * b + 4), powers);
        Matrix sum = block.apply(BLOCKS - 1);
        for (int b = BLOCKS - 2; b >= 0; b--) {
            sum = sum.timesPlus(powers.getLast(), block.apply(b));
        }
        for (int k = 0; k < squarings; k++) {
            sum = joined(sum, sum);
        }
        return sum;
    }
}
