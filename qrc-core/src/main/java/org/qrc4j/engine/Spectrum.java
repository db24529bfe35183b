package org.qrc4j.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.qrc4j.model.Model;
import org.qrc4j.random.Rng;

/// How far the generator's spectrum reaches, by power iteration. The estimates only plan the series:
/// its error is measured as it runs, so a poor estimate costs time and not accuracy.

final class Spectrum {

    private static final int FEWEST_ITERATIONS = 16;
    private static final int MOST_ITERATIONS = 400;

    private final Generator generator;
    private final Space space;
    private final long first;
    private final long second;
    private final double dt;
    private final int drives;
    private final double decay;
    /// By the bit set of the channels that are at 1.
    private final Map<Long, Double> corners = new HashMap<>();

    /// `first` and `second` are vectors that any call may overwrite.
    Spectrum(Model model, Generator generator, Space space, long first, long second) {
        this.generator = generator;
        this.space = space;
        this.first = first;
        this.second = second;
        dt = model.dt();
        drives = model.drives().size();
        generator.setDissipative(dt);
        decay = radius();
    }

    /// The fastest decay rate.
    double decay() {
        return decay;
    }

    /// The spread of the energies of H(s). It is convex in s, so interpolating between corners of the cube
    /// of inputs bounds it; the corners are those met by raising the channels from the largest input down.
    double spread(double[] input) {
        double spread = 0;
        double above = 1;
        long corner = 0;
        for (int raised = 0; raised < drives; raised++) {
            int next = -1;
            for (int c = 0; c < drives; c++) {
                if ((corner & (1L << c)) == 0 && (next < 0 || input[c] > input[next])) {
                    next = c;
                }
            }
            spread += (above - input[next]) * spreadAt(corner);
            above = input[next];
            corner |= 1L << next;
        }
        return spread + above * spreadAt(corner);
    }

    private double spreadAt(long corner) {
        return corners.computeIfAbsent(corner, _ -> {
            generator.setCoherent(
                    IntStream.range(0, drives)
                            .mapToDouble(c -> (corner >> c) & 1)
                            .toArray(),
                    dt);
            return radius();
        });
    }

    /// The longer the series will be, the more an estimate from below would hurt, and the longer we iterate.
    private double radius() {
        // The generator is set in units of 1/dt, so that no choice of units can overflow a norm.
        Rng g = Rng.of(0);
        space.set(first, _ -> g.uniform(-1, 1));
        double phase = 0;
        double norm = space.scale(first, 1, first);
        for (int k = 0; norm > 0 && k < Math.min(MOST_ITERATIONS, FEWEST_ITERATIONS + phase); k += 2) {
            space.scale(first, 1 / norm, first);
            generator.apply(first, second, 0);
            generator.apply(second, first, 0);
            norm = space.scale(first, 1, first);
            phase = Math.sqrt(norm);
        }
        return phase / dt;
    }
}
