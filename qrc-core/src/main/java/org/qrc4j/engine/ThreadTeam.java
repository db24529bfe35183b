package org.qrc4j.engine;

import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Threads that share the loops of one large trajectory. A loop lasts only microseconds, far less than
/// waking a thread takes, so idle members spin for a while before they sleep.
///
/// Each member starts on the same share of every loop, so its part of the state stays in its own cache. Only
/// then does it help the others.
public final class ThreadTeam implements AutoCloseable {
    private static final long SPIN_NANOS = 200_000;
    /// Ints from one member's counter to the next, which keeps them on different cache lines.
    private static final int SPACING = 32;

    private final int size;
    private final List<Thread> members;
    private volatile @Nullable Loop current;
    private volatile boolean closed;

    private final class Loop {
        final int count;
        final IntConsumer body;
        /// Per member, how much of its share has been taken.
        final AtomicIntegerArray taken = new AtomicIntegerArray(SPACING * size);
        final AtomicInteger finished = new AtomicInteger();
        /// By index, so that the one reported does not depend on the threads.
        final NavigableMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();

        Loop(int count, IntConsumer body) {
            this.count = count;
            this.body = body;
        }

        void work(int member) {
            int done = 0;
            for (int turn = 0; turn < size; turn++) {
                int owner = (member + turn) % size;
                int from = (int) ((long) count * owner / size);
                int to = (int) ((long) count * (owner + 1) / size);
                for (int i; (i = from + taken.getAndIncrement(SPACING * owner)) < to; done++) {
                    try {
                        body.accept(i);
                    } catch (RuntimeException | Error e) {
                        failures.put(i, e);
                    }
                }
            }
            finished.addAndGet(done);
        }
    }

    /// A team of `size`, the caller included.
    public ThreadTeam(int size) {
        this.size = size;
        members = IntStream.range(1, size)
                .mapToObj(
                        member -> Thread.ofPlatform().daemon().name("qrc-team").unstarted(() -> serve(member)))
                .toList();
        members.forEach(Thread::start);
    }

    /// Runs `body` on 0 .. `count` − 1, in any order, and returns once all are done.
    public void forEach(int count, IntConsumer body) {
        if (size == 1 || count == 1) {
            for (int i = 0; i < count; i++) {
                body.accept(i);
            }
            return;
        }
        var loop = new Loop(count, body);
        current = loop;
        members.forEach(LockSupport::unpark);
        loop.work(0);
        long start = System.nanoTime();
        while (loop.finished.get() < count) {
            if (System.nanoTime() - start > SPIN_NANOS) {
                LockSupport.parkNanos(SPIN_NANOS / 10);
            }
        }
        if (!loop.failures.isEmpty()) {
            Throwable failure = loop.failures.firstEntry().getValue();
            if (failure instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) failure;
        }
    }

    private void serve(int member) {
        Loop last = null;
        long idleSince = System.nanoTime();
        while (!closed) {
            Loop loop = current;
            if (loop != null && !loop.equals(last)) {
                loop.work(member);
                last = loop;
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
