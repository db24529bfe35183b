package org.qrc4j;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/// Counts the steps that a piece of work simulates, however deep inside it they are taken.
public final class Meter {
    private static final ScopedValue<Runnable> LISTENER = ScopedValue.newInstance();

    private Meter() {}

    /// Runs `work`, and `listener` before each step that it takes on this thread.
    public static <T> T during(Runnable listener, Supplier<T> work) {
        return ScopedValue.where(LISTENER, listener).call(work::get);
    }

    /// This thread's listener, for other threads that share its work. They take turns at it.
    public static Runnable current() {
        Runnable listener = LISTENER.orElse(() -> {});
        return () -> {
            synchronized (listener) {
                listener.run();
            }
        };
    }

    /// Ends the work if its thread has been interrupted.
    public static void requireGoingOn() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    /// Reports one step.
    public static void tick() {
        if (LISTENER.isBound()) {
            LISTENER.get().run();
        }
    }
}
