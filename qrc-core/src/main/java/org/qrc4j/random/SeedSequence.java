package org.qrc4j.random;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.qrc4j.Require;

/// NumPy's `SeedSequence`: hashes any list of integers into the 256 bits that start a generator.
final class SeedSequence {
    private static final int POOL = 4;

    private int constant;
    private final int multiplier;

    private SeedSequence(int constant, int multiplier) {
        this.constant = constant;
        this.multiplier = multiplier;
    }

    /// The four 64-bit words for `entropy` and the spawn path `children`.
    static long[] words(long[] entropy, int... children) {
        List<Integer> input = new ArrayList<>();
        for (long value : entropy) {
            Require.that(value >= 0, "a seed", "at least 0", value);
            input.add((int) value);
            if (value >>> 32 != 0) {
                input.add((int) (value >>> 32));
            }
        }
        while (input.size() < POOL) {
            input.add(0);
        }
        Arrays.stream(children).forEach(input::add);

        int[] pool = pool(input);
        var output = new SeedSequence(0x8b51f9dd, 0x58f38ded);
        long[] words = new long[4];
        for (int i = 0; i < 8; i++) {
            words[i / 2] |= Integer.toUnsignedLong(output.hash(pool[i % POOL])) << (32 * (i % 2));
        }
        return words;
    }

    private static int[] pool(List<Integer> input) {
        var hasher = new SeedSequence(0x43b0d7e5, 0x931e8875);
        int[] pool = new int[POOL];
        Arrays.setAll(pool, i -> hasher.hash(input.get(i)));
        for (int a = 0; a < input.size(); a++) {
            for (int b = 0; b < POOL; b++) {
                if (a != b) {
                    int mixed = 0xca01f9dd * pool[b] - 0x4973f715 * hasher.hash(a < POOL ? pool[a] : input.get(a));
                    pool[b] = mixed ^ (mixed >>> 16);
                }
            }
        }
        return pool;
    }

    private int hash(int value) {
        int v = value ^ constant;
        constant *= multiplier;
        v *= constant;
        return v ^ (v >>> 16);
    }
}
