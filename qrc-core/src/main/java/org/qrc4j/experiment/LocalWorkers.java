package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.qrc4j.Futures;
import org.qrc4j.Heap;
import org.qrc4j.Require;
import org.qrc4j.engine.Simulator;

/// Threads of this process, of which as many work at once as the memory allows.
record LocalWorkers(int threads) implements Workers {
    LocalWorkers {
        Require.between("threads", threads, 1, Simulator.MAX_THREADS);
    }

    @Override
    public void require(double bytes) {
        Heap.require(bytes);
    }

    @Override
    public void run(List<Job<?>> jobs, BiConsumer<Job<?>, Serializable> done) {
        // Jobs that are too few or too large to take a thread each share the threads out among them.
        double largest = jobs.stream().mapToDouble(Job::bytes).max().orElse(1);
        // A few jobs of unequal length would leave threads idle at the end, so those that can are split in their place.
        int parts = jobs.size() > 2 * threads
                ? 1
                : jobs.stream().mapToInt(Job::parts).min().orElse(1);
        int atOnce = (int) Math.max(1, Math.min(Math.min(threads / parts, jobs.size()), Heap.available() / largest));
        try (ExecutorService pool = Executors.newFixedThreadPool(atOnce)) {
            try {
                var finished = new ExecutorCompletionService<Map.Entry<Job<?>, Serializable>>(pool);
                for (Job<?> job : jobs) {
                    var _ = finished.submit(() ->
                            Map.<Job<?>, Serializable>entry(job, job.work().run(threads / atOnce)));
                }
                for (int k = 0; k < jobs.size(); k++) {
                    var result = Futures.result(finished.take());
                    done.accept(result.getKey(), result.getValue());
                }
            } finally {
                pool.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
