package org.qrc4j.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Job;

/// Jobs that travel to an executor as one task.
record Batch(List<Job<?>> jobs) implements Serializable {
    /// Of one core, against the 10 ms that a task costs.
    private static final double LONGEST_SECONDS = 1;
    /// What a job costs beside its steps.
    private static final double SHORTEST_SECONDS = 3e-3;
    /// Each core gets at least this many more batches of the current size, so that all finish together.
    private static final int ROUNDS = 4;

    /// A batch's results, job by job, or the user's mistake that stopped it.
    record Outcome(List<Serializable> results, @Nullable String mistake) implements Serializable {}

    /// Consecutive jobs in batches that shrink towards the end, for this many cores.
    static List<Batch> of(List<Job<?>> jobs, int cores) {
        ToDoubleFunction<Job<?>> cost = job -> job.seconds() + SHORTEST_SECONDS;
        double left = jobs.stream().mapToDouble(cost).sum();
        List<Batch> batches = new ArrayList<>();
        for (int first = 0, end = 0; first < jobs.size(); first = end) {
            double room = Math.min(LONGEST_SECONDS, left / ROUNDS / cores);
            do {
                room -= cost.applyAsDouble(jobs.get(end));
                left -= cost.applyAsDouble(jobs.get(end++));
            } while (end < jobs.size() && cost.applyAsDouble(jobs.get(end)) <= room);
            batches.add(new Batch(List.copyOf(jobs.subList(first, end))));
        }
        return batches;
    }

    /// A mistake comes back as a value, since Spark would answer an exception by trying again.
    Outcome run(int threads) {
        try {
            return new Outcome(
                    jobs.stream()
                            .<Serializable>map(job -> job.work().run(threads))
                            .toList(),
                    null);
        } catch (InputException e) {
            return new Outcome(List.of(), e.getMessage());
        }
    }
}
