package org.qrc4j.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.qrc4j.algebra.Vectors;
import org.qrc4j.engine.Accuracy;
import org.qrc4j.experiment.Job;
import org.qrc4j.experiment.Runner;
import org.qrc4j.operator.Formula;
import org.qrc4j.random.Rng;

/// Picks a candidate by its validation loss, with the same effort for every contender: a random sample of the grid,
/// then the nearest neighbours of the best. A grid within that budget is tried in full.
///
/// @param window the training and validation rows that are used, and no test row
/// @param steps the steps ahead that are judged
record Tuner(Series window, Parts parts, List<Integer> steps) implements Serializable {
    private static final int SAMPLED = 12;
    private static final int NEIGHBOURS = 4;
    private static final int REFINEMENTS = 5;

    /// The most candidates that are tried.
    static final int BUDGET = SAMPLED + REFINEMENTS * NEIGHBOURS;

    private record Tried(Candidate candidate, double loss) {}

    Candidate pick(String stage, List<Candidate> grid, Runner runner) {
        Rng g = Rng.of(0);
        List<Candidate> open = new ArrayList<>(grid);
        for (int k = open.size() - 1; k > 0; k--) {
            Collections.swap(open, k, (int) g.integer(k + 1));
        }

        List<Tried> tried = new ArrayList<>(attempt(stage, open, SAMPLED, runner));
        for (int round = 1; round <= REFINEMENTS; round++) {
            Map<List<Integer>, Double> expected =
                    open.stream().collect(Collectors.toMap(Candidate::place, candidate -> expected(candidate, tried)));
            open.sort(Comparator.comparingInt(best(tried)::distance)
                    .thenComparing(candidate -> expected.get(candidate.place())));
            tried.addAll(attempt(stage + ", refining " + round, open, NEIGHBOURS, runner));
        }
        return best(tried);
    }

    /// The mean of the losses so far, in which the nearest count most. It says which neighbour to try first.
    private static double expected(Candidate candidate, List<Tried> tried) {
        double[] weights = tried.stream()
                .mapToDouble(t -> Math.exp(-candidate.distance(t.candidate)))
                .toArray();
        return Vectors.dot(weights, tried.stream().mapToDouble(Tried::loss).toArray())
                / Arrays.stream(weights).sum();
    }

    /// On a tie, the one with the fewest features.
    private static Candidate best(List<Tried> tried) {
        return Collections.min(
                        tried, Comparator.comparingDouble(Tried::loss).thenComparingInt(t -> t.candidate.features()))
                .candidate;
    }

    /// Takes the first `count` out of `open`.
    private List<Tried> attempt(String stage, List<Candidate> open, int count, Runner runner) {
        List<Candidate> taken = List.copyOf(open.subList(0, Math.min(count, open.size())));
        open.subList(0, taken.size()).clear();
        List<Double> losses = runner.run(stage, taken.stream().map(this::job).toList());
        return IntStream.range(0, taken.size())
                .mapToObj(k -> new Tried(taken.get(k), losses.get(k)))
                .toList();
    }

    private Job<Double> job(Candidate candidate) {
        // Only as exact as it takes to compare settings.
        return Job.of(
                        candidate.settings().name(),
                        Double.class,
                        candidate.machine(),
                        window.rows(),
                        _ -> Validation.loss(Validation.of(candidate, window, parts, steps, Accuracy.ROUGH)))
                .slower(candidate
                        .quantum()
                        .map(quantum -> quantum.model().times().stream()
                                .mapToDouble(Formula::largest)
                                .sum())
                        .filter(time -> time > 0)
                        .orElse(1.0))
                .needing(bytes(candidate, parts, steps.size()));
    }

    /// About the memory of validating a candidate for so many steps ahead, beside its machine.
    static double bytes(Candidate candidate, Parts parts, int steps) {
        double features = candidate.features();
        return Double.BYTES
                * features
                * (4.0 * (parts.test() - parts.validation() + Regression.CHUNK) + features * (steps + 6));
    }
}
