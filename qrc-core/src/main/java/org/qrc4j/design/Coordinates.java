package org.qrc4j.design;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import org.qrc4j.InputException;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Change;
import org.qrc4j.model.Jump;
import org.qrc4j.random.Rng;

/// Coordinates on a [CouplingSpace]: the jumps at each point, before they are scaled to a budget.
interface Coordinates {
    /// A way to change the dissipator, and how fast that changes Σ rate · Tr(L†L) / 2^N.
    ///
    /// @param operator the one of [#rates] that it changes, or −1
    /// @param byRate how fast
    record Direction(Change change, double cost, int operator, double byRate) {
        Direction(Change change, double cost) {
            this(change, cost, -1, 0);
        }
    }

    static Coordinates of(CouplingSpace space, DeviceLimits limits, int qubits) {
        if (!(space instanceof CouplingSpace.Mixtures) && (!limits.sites().isEmpty() || limits.terms() > 0)) {
            throw new InputException(
                    "sites and terms limit jumps that are sums; choose the space lowering, one-body or operators");
        }
        return switch (space) {
            case CouplingSpace.GivenJumps _ -> new LocalRatesCoordinates(0);
            case CouplingSpace.LocalRates _ -> new LocalRatesCoordinates(qubits);
            case CouplingSpace.InputRates _ -> new InputRatesCoordinates(qubits);
            case CouplingSpace.Mixtures(var operators, int rank) ->
                new MixturesCoordinates(operators.on(qubits), rank, limits, qubits);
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

    /// The point of the same jumps as a user should read them, without what has dwindled to nothing.
    default double[] tidy(double[] point) {
        return point;
    }

    /// The point with only its `terms` largest terms, and only those with a share of the budget worth building.
    default double[] pruned(double[] point, int terms) {
        return point;
    }

    /// For each operator of the space, its squared coefficients added up over the jumps. It is empty if they follow
    /// the input.
    default double[] rates(double[] point) {
        return new double[0];
    }

    /// The point with each coefficient times a factor, by the number of its term and that of its operator.
    default double[] scaled(double[] point, ToDoubleBiFunction<Integer, Integer> factor) {
        return point;
    }
}
