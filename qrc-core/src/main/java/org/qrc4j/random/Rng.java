package org.qrc4j.random;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.qrc4j.Internal;
import org.qrc4j.Require;

/// NumPy's `default_rng`, a PCG64 generator. Not thread-safe.
public final class Rng implements Serializable {
    private static final long MULTIPLIER_HIGH = 0x2360ED051FC65DA4L;
    private static final long MULTIPLIER_LOW = 0x4385DF649FCCF645L;

    private final long incrementHigh;
    private final long incrementLow;
    private long high;
    private long low;
    /// The unused half of the last 64 bits that were split, or −1.
    private long savedHalf = -1;

    private Rng(Rng other) {
        incrementHigh = other.incrementHigh;
        incrementLow = other.incrementLow;
        high = other.high;
        low = other.low;
        savedHalf = other.savedHalf;
    }

    /// A generator that goes on as this one would.
    @Internal
    public Rng copy() {
        return new Rng(this);
    }

    private Rng(long[] words) {
        incrementHigh = (words[2] << 1) | (words[3] >>> 63);
        incrementLow = (words[3] << 1) | 1;
        advance();
        add(words[0], words[1]);
        advance();
    }

    /// `default_rng(SeedSequence(entropy))`.
    public static Rng of(long... entropy) {
        return new Rng(SeedSequence.words(entropy));
    }

    /// The generator of `SeedSequence(entropy).spawn(child + 1)[child]`.
    public static Rng child(int child, long... entropy) {
        return new Rng(SeedSequence.words(entropy, child));
    }

    /// The next `count` reservoir seeds; `Rng.of(2024).seeds(32)` are the paper's.
    public List<Long> seeds(int count) {
        return LongStream.range(0, count)
                .map(_ -> integer(Integer.MAX_VALUE))
                .boxed()
                .toList();
    }

    /// Uniform on [0, 1).
    public double uniform() {
        return (next64() >>> 11) * 0x1p-53;
    }

    /// One draw from [from, to).
    public double uniform(double from, double to) {
        return from + (to - from) * uniform();
    }

    /// `count` values, uniform on [0, 1).
    public double[] uniforms(int count) {
        return IntStream.range(0, count).mapToDouble(_ -> uniform()).toArray();
    }

    /// `count` values whose logarithms are uniform between those of `from` and `to`.
    public double[] logUniforms(int count, double from, double to) {
        return IntStream.range(0, count)
                .mapToDouble(_ -> Math.exp(uniform(Math.log(from), Math.log(to))))
                .toArray();
    }

    /// Uniform on 0 .. `bound` − 1, by Lemire's method, for a bound up to 2³² − 1.
    public long integer(long bound) {
        Require.between("bound", bound, 1, 0xFFFFFFFFL);
        if (bound == 1) {
            return 0;
        }
        long product = next32() * bound;
        while ((product & 0xFFFFFFFFL) < bound && (product & 0xFFFFFFFFL) < (1L << 32) % bound) {
            product = next32() * bound;
        }
        return product >>> 32;
    }

    /// A standard normal value.
    public double normal() {
        return Ziggurat.draw(this);
    }

    /// So many draws with mean 0 and variance 1.
    public double[] normals(int count) {
        return IntStream.range(0, count).mapToDouble(_ -> normal()).toArray();
    }

    /// The successes in `trials` trials of probability `p`.
    public long binomial(long trials, double p) {
        Require.between("trials", trials, 0, 1L << 53);
        return Binomial.draw(this, trials, Require.fraction("a probability", p));
    }

    /// The count of each outcome in `trials` trials, as one conditional binomial after another.
    public long[] multinomial(long trials, double[] probabilities) {
        long[] counts = new long[probabilities.length];
        long left = trials;
        double mass = 1;
        for (int i = 0; i < counts.length - 1 && left > 0; i++) {
            counts[i] = binomial(left, mass > probabilities[i] ? probabilities[i] / mass : 1);
            left -= counts[i];
            mass -= probabilities[i];
        }
        counts[counts.length - 1] = left;
        return counts;
    }

    long next64() {
        advance();
        return Long.rotateRight(high ^ low, (int) (high >>> 58));
    }

    private long next32() {
        long half = savedHalf;
        if (half >= 0) {
            savedHalf = -1;
            return half;
        }
        long both = next64();
        savedHalf = both >>> 32;
        return both & 0xFFFFFFFFL;
    }

    private void advance() {
        high = high * MULTIPLIER_LOW + low * MULTIPLIER_HIGH + Math.unsignedMultiplyHigh(low, MULTIPLIER_LOW);
        low *= MULTIPLIER_LOW;
        add(incrementHigh, incrementLow);
    }

    private void add(long addHigh, long addLow) {
        low += addLow;
        high += addHigh + (Long.compareUnsigned(low, addLow) < 0 ? 1 : 0);
    }
}
