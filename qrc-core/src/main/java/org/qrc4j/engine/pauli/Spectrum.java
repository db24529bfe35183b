package org.qrc4j.engine.pauli;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.Meter;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.random.Rng;

/// How far the generator's spectrum reaches, by power iteration. The estimates only plan the series: its error is
/// measured as it runs, so a poor estimate costs time and not accuracy.
///
/// Each weight has a box of usual values, within which the estimate is close. What lies outside adds its own size.
final class Spectrum {
    private static final int FEWEST_ITERATIONS = 16;
    private static final int MOST_ITERATIONS = 400;

    /// The box has 2 to this power corners at most, since each costs as much as a step.
    private static final int MOST_SIDES = 10;

    private final Generator generator;
    private final VectorMemory space;
    private final long first;
    private final long second;
    private final double unit;
    private final double[] low;
    private final double[] high;

    /// The coherent parts whose weights vary within the box.
    private final int[] sides;

    private final double decay;

    /// The spread, by the bit set of the sides that are at their high end; NaN until it is needed.
    private final double[] corners;

    private final Map<Integer, Double> partSizes = new HashMap<>();

    /// `first` and `second` are vectors that any call may overwrite.
    ///
    /// @param unit the time of a usual interval
    Spectrum(Generator generator, double unit, VectorMemory space, long first, long second) {
        this.generator = generator;
        this.unit = unit;
        this.space = space;
        this.first = first;
        this.second = second;
        low = new double[generator.parts.size()];
        high = new double[low.length];
        double[] rates = new double[low.length];
        int count = 0;
        for (int k = 0; k < low.length; k++) {
            Generator.Part part = generator.parts.get(k);
            var range = part.weight().range();
            if (part.role() == Generator.Role.DISSIPATIVE) {
                high[k] = rates[k] = Math.max(0, range.getMax());
            } else if (part.role() == Generator.Role.COHERENT
                    && range.getMin() < range.getMax()
                    && count++ < MOST_SIDES) {
                low[k] = range.getMin();
                high[k] = range.getMax();
            } else if (part.role() == Generator.Role.COHERENT) {
                low[k] = high[k] = (range.getMin() + range.getMax()) / 2;
            }
        }
        sides = IntStream.range(0, low.length)
                .filter(k -> isCoherent(k) && low[k] < high[k])
                .toArray();
        corners = Vectors.filled(1 << sides.length, Double.NaN);
        decay = radius(rates);
    }

    /// The fastest decay rate.
    double decay(double[] weights) {
        return decay + outside(weights, false);
    }

    /// The spread of the energies of H. It is convex in the weights, so interpolating between corners of the box bounds
    /// it; the corners are those met by raising the sides from the highest weight down.
    double spread(double[] weights) {
        double spread = 0;
        double above = 1;
        int corner = 0;
        for (int raised = 0; raised < sides.length; raised++) {
            int next = -1;
            double height = -1;
            for (int side = 0; side < sides.length; side++) {
                int k = sides[side];
                double share = Math.clamp((weights[k] - low[k]) / (high[k] - low[k]), 0, 1);
                if ((corner >> side & 1) == 0 && share > height) {
                    next = side;
                    height = share;
                }
            }
            spread += (above - height) * spreadAt(corner);
            above = height;
            corner |= 1 << next;
        }
        return spread + above * spreadAt(corner) + outside(weights, true);
    }

    private double spreadAt(int corner) {
        if (Double.isNaN(corners[corner])) {
            double[] weights = IntStream.range(0, low.length)
                    .mapToDouble(k -> isCoherent(k) ? low[k] : 0)
                    .toArray();
            IntStream.range(0, sides.length)
                    .filter(side -> (corner >> side & 1) == 1)
                    .forEach(side -> weights[sides[side]] = high[sides[side]]);
            corners[corner] = radius(weights);
        }
        return corners[corner];
    }

    private boolean isCoherent(int part) {
        return generator.parts.get(part).role() == Generator.Role.COHERENT;
    }

    private double outside(double[] weights, boolean coherent) {
        double sum = 0;
        for (int k = 0; k < weights.length; k++) {
            if ((weights[k] < low[k] || weights[k] > high[k]) && isCoherent(k) == coherent) {
                sum += Math.max(low[k] - weights[k], weights[k] - high[k])
                        * partSizes.computeIfAbsent(
                                k,
                                part -> radius(IntStream.range(0, low.length)
                                        .mapToDouble(j -> j == part ? 1 : 0)
                                        .toArray()));
            }
        }
        return sum;
    }

    /// The longer the series will be, the more an estimate from below would hurt, and the longer we iterate.
    private double radius(double[] weights) {
        // In units of a usual interval, so that no choice of units can overflow a norm.
        generator.set(weights, unit, 0);
        Rng g = Rng.of(0);
        space.set(first, _ -> g.uniform(-1, 1));
        double phase = 0;
        double norm = space.scale(first, 1, first);
        for (int k = 0; norm > 0 && k < Math.min(MOST_ITERATIONS, FEWEST_ITERATIONS + phase); k += 2) {
            Meter.requireGoingOn();
            space.scale(first, 1 / norm, first);
            generator.apply(first, second, 0);
            generator.apply(second, first, 0);
            norm = space.scale(first, 1, first);
            phase = Math.sqrt(norm);
        }
        return phase / unit;
    }
}
