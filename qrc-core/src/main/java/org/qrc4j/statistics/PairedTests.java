package org.qrc4j.statistics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.qrc4j.Require;
import org.qrc4j.random.Rng;

/// Two-sided tests of whether per-seed differences are centred on 0.
public final class PairedTests {
    /// Up to this many pairs, every sign pattern is counted.
    public static final int EXACT_PAIRS = 32;

    private static final int SAMPLED_PATTERNS = 100_000;

    private PairedTests() {}

    public static int wins(double[] differences) {
        return (int) Arrays.stream(differences).filter(d -> d > 0).count();
    }

    /// The sign test's p. Zeros are dropped.
    public static double sign(double[] differences) {
        int n = (int) Arrays.stream(differences).filter(d -> d != 0).count();
        int wins = wins(differences);
        return n == 0
                ? 1
                : Math.min(1, 2 * new BinomialDistribution(n, 0.5).cumulativeProbability(Math.min(wins, n - wins)));
    }

    /// The sign-flip p: exact where that is affordable, else sampled from a fixed stream.
    public static double signFlip(double[] differences) {
        return differences.length <= EXACT_PAIRS ? exactSignFlip(differences) : sampledSignFlip(differences, Rng.of(0));
    }

    /// The share of all sign patterns whose sum is as far from 0 as the observed one, met in the middle.
    public static double exactSignFlip(double[] differences) {
        int n = differences.length;
        Require.between("the number of pairs in an exact test", n, 0, EXACT_PAIRS);
        double bar = bar(differences);
        if (bar <= 0) {
            return 1;
        }
        double[] left = sortedSums(Arrays.copyOfRange(differences, 0, n / 2));
        double[] right = sortedSums(Arrays.copyOfRange(differences, n / 2, n));
        long above = 0;
        int first = right.length;
        for (double sum : left) {
            while (first > 0 && sum + right[first - 1] >= bar) {
                first--;
            }
            above += right.length - first;
        }
        // Flipping every sign mirrors the upper tail into the lower.
        return Math.scalb(2.0 * above, -n);
    }

    /// The size of the observed sum, less what rounding could add to it.
    private static double bar(double[] differences) {
        return Math.abs(Arrays.stream(differences).sum())
                - 1e-12 * Arrays.stream(differences).map(Math::abs).sum();
    }

    /// Σ ±d over all sign patterns, kept in order by merging.
    private static double[] sortedSums(double[] differences) {
        double[] sums = {0};
        for (double d : differences) {
            double[] merged = new double[2 * sums.length];
            double size = Math.abs(d);
            for (int minus = 0, plus = 0; plus < sums.length; ) {
                boolean lower = minus < sums.length && sums[minus] - size <= sums[plus] + size;
                int at = minus + plus;
                merged[at] = lower ? sums[minus++] - size : sums[plus++] + size;
            }
            sums = merged;
        }
        return sums;
    }

    /// The same share over 100,000 random patterns, with the observed one counted in.
    public static double sampledSignFlip(double[] differences, Rng g) {
        double bar = bar(differences);
        int count = 1;
        for (int pattern = 0; pattern < SAMPLED_PATTERNS; pattern++) {
            double sum = 0;
            for (double d : differences) {
                sum += (2 * g.integer(2) - 1) * d;
            }
            count += Math.abs(sum) >= bar ? 1 : 0;
        }
        return count / (SAMPLED_PATTERNS + 1.0);
    }

    /// Holm's adjustment of a family of p-values, in their given order.
    public static double[] holm(double... p) {
        double[] adjusted = new double[p.length];
        int remaining = p.length;
        double largest = 0;
        for (int i : IntStream.range(0, p.length)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> p[k]))
                .toList()) {
            largest = Math.max(largest, Math.min(1, remaining-- * p[i]));
            adjusted[i] = largest;
        }
        return adjusted;
    }
}
