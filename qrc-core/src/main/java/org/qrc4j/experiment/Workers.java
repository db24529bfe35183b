package org.qrc4j.experiment;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.qrc4j.Require;
import org.qrc4j.engine.Simulator;

/// Whatever executes jobs.
@FunctionalInterface
public interface Workers extends AutoCloseable {
    /// Starts the jobs in their order, and passes each result to `done`, on the calling thread, as it arrives.
    void run(List<Job> jobs, BiConsumer<Job, List<Score>> done);

    @Override
    default void close() {}

    /// This many threads of this process.
    static Workers threads(int threads) {
        Require.between("threads", threads, 1, Simulator.MAX_THREADS);
        return (jobs, done) -> {
            // Jobs that are too few or too large to take a thread each share the threads out among them.
            double largest = jobs.stream().mapToDouble(Job::bytes).max().orElse(1);
            int atOnce = (int) Math.max(
                    1,
                    Math.min(
                            Math.min(threads, jobs.size()), Runtime.getRuntime().maxMemory() / largest));
            try (ExecutorService pool = Executors.newFixedThreadPool(atOnce)) {
                try {
                    var finished = new ExecutorCompletionService<Map.Entry<Job, List<Score>>>(pool);
                    for (Job job : jobs) {
                        var _ = finished.submit(() -> Map.entry(job, job.work().run(threads / atOnce)));
                    }
                    for (int k = 0; k < jobs.size(); k++) {
                        var result = finished.take().get();
                        done.accept(result.getKey(), result.getValue());
                    }
                } finally {
                    pool.shutdownNow();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            }
        };
    }
}
