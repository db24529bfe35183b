package org.qrc4j.design;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Change;
import org.qrc4j.model.Jump;
import org.qrc4j.model.Rate;
import org.qrc4j.operator.PauliSum;
import org.qrc4j.random.Rng;

/// Per qubit, the argument of its rate's softplus at the input 0 and at the input 1.
record InputRatesCoordinates(int qubits) implements Coordinates {
    /// The arguments per unit of a coordinate.
    private static final double REACH = 10;

    @Override
    public int size() {
        return 2 * qubits;
    }

    @Override
    public double[] start(int number, Rng g) {
        return Vectors.times(g.normals(size()), number == 0 ? 0 : 2 / REACH);
    }

    private static Rate.Softplus rate(double[] point, int site) {
        return new Rate.Softplus(1, REACH * (point[2 * site + 1] - point[2 * site]), REACH * point[2 * site], 0);
    }

    @Override
    public List<Jump> jumps(double[] point) {
        return IntStream.range(0, qubits)
                .mapToObj(site -> new Jump(PauliSum.lowering(site), rate(point, site)))
                .toList();
    }

    @Override
    public List<Direction> directions(double[] point) {
        return IntStream.range(0, size())
                .mapToObj(i -> {
                    Rate.Softplus rate = rate(point, i / 2);
                    DoubleUnaryOperator derivative =
                            s -> REACH * (i % 2 == 0 ? 1 - s : s) / (1 + Math.exp(-rate.slope() * s - rate.offset()));
                    PauliSum lowering = PauliSum.lowering(i / 2);
                    return new Direction(
                            Change.ofRate(lowering, input -> derivative.applyAsDouble(input[0])),
                            Rate.meanOf(derivative) * lowering.normSquared());
                })
                .toList();
    }

    @Override
    public double[] gradient(double[] point, double[] alongDirections) {
        return alongDirections;
    }

    @Override
    public double[] normalised(double[] point) {
        return point;
    }
}
