package org.qrc4j.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.qrc4j.report.Report;
import org.qrc4j.workflow.Workflow;

/// Prints how a run goes. A bar is drawn on stderr if that is a terminal, which Java cannot tell, so the launcher says.
final class TerminalProgress implements Workflow.Audience, AutoCloseable {
    private static final boolean ON_TERMINAL = Boolean.getBoolean("qrc.terminal");
    private static final int WIDTH = 78;

    /// The bar counts in parts of a job, and shows whole ones.
    private static final long PARTS = 1000;

    private final PrintWriter out;
    private final PrintWriter err;
    private @Nullable ProgressBar bar;
    private Path page = Path.of("");

    TerminalProgress(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    @Override
    public void notice(String text) {
        err.println(text);
    }

    /// The tables come at once, since the figures take a moment.
    @Override
    public void finished(Report report, Path file) {
        close();
        page = file;
        out.print(report.text());
        out.flush();
    }

    Path page() {
        return page;
    }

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
