package org.qrc4j.bridge;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.qrc4j.Futures;
import org.qrc4j.workflow.Workflow;

/// Work on a thread of its own. Its caller waits in short turns, and so stays free to show progress or to stop it.
public final class BackgroundCall {
    private final FutureTask<Object> task;
    private final Thread thread;
    private volatile String stage = "";
    private volatile double share;

    BackgroundCall(Function<Workflow.Audience, Object> work) {
        var audience = new Workflow.Audience() {
            @Override
            public void update(String name, long done, long total) {
                within(name, (double) done, total);
            }

            @Override
            public void within(String name, double done, long total) {
                stage = name;
                share = done / (double) Math.max(1, total);
            }
        };
        task = new FutureTask<>(() -> work.apply(audience));
        thread = Thread.ofPlatform().daemon().name("qrc-call").start(task);
    }

    /// Waits for at most so long, and says whether the work has ended.
    public boolean await(long milliseconds) throws InterruptedException {
        return thread.join(Duration.ofMillis(milliseconds));
    }

    public Object result() {
        return Futures.result(task);
    }

    public String stage() {
        return stage;
    }

    /// Of the stage, from 0 to 1.
    public double share() {
        return share;
    }

    public void cancel() {
        thread.interrupt();
    }
}
