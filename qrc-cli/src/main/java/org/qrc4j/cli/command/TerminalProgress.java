package org.qrc4j.cli.command;

import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.qrc4j.experiment.Progress;

/// A progress bar on stderr, if that is a terminal. Java cannot tell, so the launcher says.
final class TerminalProgress implements Progress, AutoCloseable {
    private static final boolean ON_TERMINAL = Boolean.getBoolean("qrc.terminal");
    private static final int WIDTH = 78;

    /// The bar counts in parts of a job, and shows whole ones.
    private static final long PARTS = 1000;

    private @Nullable ProgressBar bar;

    @Override
    public void update(String stage, long done, long total) {
        within(stage, (double) done, total);
    }

    @Override
    public synchronized void within(String stage, double done, long total) {
        if (!ON_TERMINAL) {
            return;
        }
        if (bar == null || !bar.getTaskName().equals(stage)) {
            close();
            bar = new ProgressBarBuilder()
                    .setTaskName(stage)
                    .setInitialMax(PARTS * total)
                    .startsFrom((long) (PARTS * done), Duration.ZERO)
                    .setUnit("", PARTS)
                    .continuousUpdate()
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
                    .build();
        }
        bar.stepTo(Math.max(bar.getCurrent(), (long) (PARTS * done)));
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
