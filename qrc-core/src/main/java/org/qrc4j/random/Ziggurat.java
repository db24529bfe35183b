package org.qrc4j.random;

import java.util.List;
import org.qrc4j.Resources;

/// Normal values by Marsaglia and Tsang's ziggurat. The tables are NumPy's own: recomputed ones differ
/// in the last bits, which a chaotic series started from these values would amplify.
final class Ziggurat {
    static final int LAYERS = 256;
    static final double TAIL = 3.654152885361009;
    static final long[] K = new long[LAYERS];
    static final double[] W = new double[LAYERS];
    static final double[] F = new double[LAYERS];

    static {
        List<String> lines =
                Resources.text(Ziggurat.class, "ziggurat.txt").lines().skip(1).toList();
        for (int i = 0; i < LAYERS; i++) {
            String[] fields = lines.get(i).split(" ", -1);
            K[i] = Long.parseLong(fields[0]);
            W[i] = Double.parseDouble(fields[1]);
            F[i] = Double.parseDouble(fields[2]);
        }
    }

    private Ziggurat() {}

    static double draw(Rng rng) {
        while (true) {
            long bits = rng.next64();
            int layer = (int) (bits & 0xFF);
            long position = (bits >>> 9) & ((1L << 52) - 1);
            double x = signedByBit8(position * W[layer], bits);
            if (position < K[layer]) {
                return x;
            }
            if (layer == 0) {
                return signedByBit8(tail(rng), position);
            }
            if ((F[layer - 1] - F[layer]) * rng.uniform() + F[layer] < Math.exp(-0.5 * x * x)) {
                return x;
            }
        }
    }

    private static double tail(Rng rng) {
        while (true) {
            double excess = -0.2736612373297583 * Math.log1p(-rng.uniform());
            if (-2 * Math.log1p(-rng.uniform()) > excess * excess) {
                return TAIL + excess;
            }
        }
    }

    private static double signedByBit8(double value, long bits) {
        return (bits & 0x100) == 0 ? value : -value;
    }
}
