package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.qrc4j.Meter;

/// Follows one batch of jobs, into those that are under way.
final class StageProgress {
    private static final long NANOS_PER_REPORT = 100_000_000;

    private final Progress progress;
    private final String stage;
    private final long total;
    private final Map<String, Double> shares = new HashMap<>();
    private long done;

    StageProgress(Progress progress, String stage, long done, long total) {
        this.progress = progress;
        this.stage = stage;
        this.done = done;
        this.total = total;
        progress.update(stage, done, total);
    }

    /// The same job, which reports its steps here.
    <R extends Serializable> Job<R> watched(Job<R> job) {
        return new Job<>(
                job.key(),
                job.type(),
                job.seconds(),
                job.bytes(),
                job.steps(),
                job.parts(),
                new Watched<>(job.work(), steps -> reached(job, steps)));
    }

    synchronized void finished(Job<?> job) {
        shares.remove(job.key());
        progress.update(stage, ++done, total);
    }

    /// A job may take more steps than expected, so the last tenth is approached and never reached.
    private synchronized void reached(Job<?> job, long steps) {
        double share = (double) steps / job.steps();
        shares.put(job.key(), share <= 0.9 ? share : 1 - 0.09 / share);
        progress.within(
                stage,
                (double) done
                        + shares.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum(),
                total);
    }

    private static final class Watched<R> implements Job.Work<R> {
        private final Job.Work<R> work;

        /// Null once the job has travelled to another process.
        private final transient @Nullable LongConsumer listener;

        private transient long steps;
        private transient long reported;

        Watched(Job.Work<R> work, LongConsumer listener) {
            this.work = work;
            this.listener = listener;
        }

        @Override
        public R run(int threads) {
            return Meter.during(this::tick, () -> work.run(threads));
        }

        private void tick() {
            long now = System.nanoTime();
            if ((++steps == 1 || now - reported > NANOS_PER_REPORT) && listener != null) {
                reported = now;
                listener.accept(steps);
            }
        }
    }
}
