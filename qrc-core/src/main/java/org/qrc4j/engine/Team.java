package org.qrc4j.engine;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Threads that share the loops of one large trajectory. A loop lasts only microseconds, far less than
/// waking a thread takes, so idle members spin for a while before they sleep.

final class Team implements AutoCloseable {
    private static final long SPIN_NANOS = 200_000;

    private final List<Thread> members;
    private volatile Loop current = new Loop(0, _ -> {});
    private volatile boolean closed;

    private static final class Loop {
        final int count;
        final IntConsumer body;
        final AtomicInteger claimed = new AtomicInteger();
        final AtomicInteger finished = new AtomicInteger();
        volatile @Nullable Throwable failure;

        Loop(int count, IntConsumer body) {
            this.count = count;
            this.body = body;
        }

        /// Claims runs of indices that shrink towards the end, so that members finish together.
        void help(int members) {
            while (true) {
                int run = Math.max(1, (count - claimed.get()) / (2 * members));
                int from = claimed.getAndAdd(run);
                if (from >= count) {
                    return;
                }
                int to = Math.min(count, from + run);
                try {
                    for (int i = from; i < to; i++) {
                        body.accept(i);
                    }
                } catch (RuntimeException | Error e) {
                    failure = e;
                }
                finished.addAndGet(to - from);
            }
        }
    }

    /// @param threads the size of the team, the caller included
    Team(int threads) {
        members = IntStream.range(1, threads)
                .mapToObj(_ -> Thread.ofPlatform().daemon().name("qrc-team").unstarted(() -> serve(threads)))
                .toList();
        members.forEach(Thread::start);
    }

    /// Runs `body` on 0 .. `count` − 1, in any order, and returns once all are done.
    void forEach(int count, IntConsumer body) {
        if (members.isEmpty() || count == 1) {
            for (int i = 0; i < count; i++) {
                body.accept(i);
            }
            return;
        }
        var loop = new Loop(count, body);
        current = loop;
        members.forEach(LockSupport::unpark);
        loop.help(members.size() + 1);
        long start = System.nanoTime();
        while (loop.finished.get() < count) {
            if (System.nanoTime() - start > SPIN_NANOS) {
                LockSupport.parkNanos(SPIN_NANOS / 10);
            }
        }
        Throwable failure = loop.failure;
        if (failure != null) {
            throw new IllegalStateException(failure);
        }
    }

    private void serve(int threads) {
        long idleSince = System.nanoTime();
        while (!closed) {
            Loop loop = current;
            if (loop.claimed.get() < loop.count) {
                loop.help(threads);
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince > SPIN_NANOS) {
                LockSupport.park();
                idleSince = System.nanoTime();
            } else {
                Thread.onSpinWait();
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        members.forEach(LockSupport::unpark);
    }
}
