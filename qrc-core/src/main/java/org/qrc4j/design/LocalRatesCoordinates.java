package org.qrc4j.design;

import java.util.List;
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
                .map(lowering -> new Direction(Change.ofRate(lowering, Change.Weight.CONSTANT), lowering.normSquared()))
                .toList();
    }

    @Override
    public double[] gradient(double[] point, double[] alongDirections) {
        return IntStream.range(0, size)
                .mapToDouble(site -> 2 * point[site] * alongDirections[site])
                .toArray();
    }
}
