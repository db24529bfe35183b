package org.qrc4j.design;

import java.util.List;
import java.util.function.Supplier;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Change;
import org.qrc4j.model.Jump;
import org.qrc4j.random.Rng;

/// Coordinates on a [CouplingSpace]: the jumps at each point, before they are scaled to a budget.
interface Coordinates {
    /// A way to change the dissipator, and how fast that changes Σ rate · Tr(L†L) / 2^N.
    record Direction(Change change, double cost) {}

    static Coordinates of(CouplingSpace space, int qubits) {
        return switch (space) {
            case CouplingSpace.LocalRates _ -> new LocalRatesCoordinates(qubits);
            case CouplingSpace.InputRates _ -> new InputRatesCoordinates(qubits);
            case CouplingSpace.Mixtures(var operators, int rank) ->
                new MixturesCoordinates(operators.on(qubits), rank, qubits);
        };
    }

    /// The number of coordinates.
    int size();

    /// A point to start from. The first ones lie near the paper's designs, and the rest anywhere.
    double[] start(int number, Rng g);

    List<Jump> jumps(double[] point);

    /// Directions that span all ways to move from `point`.
    List<Direction> directions(double[] point);

    /// A function's derivative by each coordinate, from that along each direction.
    double[] gradient(double[] point, double[] alongDirections);

    /// The same design, where a step of length 1 is a large one.
    default double[] normalised(double[] point) {
        return Vectors.times(point, 1 / Math.sqrt(Vectors.dot(point, point)));
    }

    /// A point nearby that has opened the directions which promise a gain but have no gradient at `point`.
    default double[] widened(double[] point, Supplier<double[]> alongDirections) {
        return point;
    }

    /// The jumps as a user should read them, without what has dwindled to nothing.
    default List<Jump> tidy(double[] point) {
        return jumps(point);
    }
}
