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

    private @Nullable ProgressBar bar;

    @Override
    public void update(String stage, long done, long total) {
        if (!ON_TERMINAL) {
            return;
        }
        if (bar == null || !bar.getTaskName().equals(stage)) {
            close();
            bar = new ProgressBarBuilder()
                    .setTaskName(stage)
                    .setInitialMax(total)
                    .startsFrom(done, Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
                    .build();
        }
        bar.stepTo(done);
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
