package org.qrc4j.design;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.qrc4j.engine.Change;
import org.qrc4j.model.Jump;
import org.qrc4j.model.OperatorBasis;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// The amplitude of σ⁻ on each qubit.
record LocalRatesCoordinates(int size) implements Coordinates {
    @Override
    public double[] start(int number, Rng g) {
        return IntStream.range(0, size)
                .mapToDouble(_ -> number == 0 ? 1 : Math.exp(g.normal()))
                .toArray();
    }

    @Override
    public List<Jump> jumps(double[] point) {
        return IntStream.range(0, size)
                .mapToObj(site -> new Jump(PauliSum.lowering(site), point[site] * point[site]))
                .toList();
    }

    @Override
    public List<Direction> directions(double[] point) {
        return OperatorBasis.LOWERING.on(size).stream()
                .map(lowering -> new Direction(
                        Change.ofRate(lowering, Change.Weight.CONSTANT),
                        lowering.normSquared(),
                        lowering.qubits() - 1,
                        1))
                .toList();
    }

    @Override
    public double[] gradient(double[] point, double[] alongDirections) {
        return IntStream.range(0, size)
                .mapToDouble(site -> 2 * point[site] * alongDirections[site])
                .toArray();
    }

    @Override
    public double[] rates(double[] point) {
        return Arrays.stream(point).map(amplitude -> amplitude * amplitude).toArray();
    }

    @Override
    public double[] scaled(double[] point, ToDoubleBiFunction<Integer, Integer> factor) {
        return IntStream.range(0, size)
                .mapToDouble(site -> point[site] * factor.applyAsDouble(site, site))
                .toArray();
    }
}
