package org.qrc4j.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.qrc4j.experiment.Workers;
import org.qrc4j.report.Report;
import org.qrc4j.workflow.Workflow;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// Runs a command's jobs into a result folder, and ends with its report.
sealed class FolderRun permits JobRun {
    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description =
                    "Where results go (default: a folder under qrc-results). The same command into the same folder resumes.")
    private @Nullable Path out;

    @Option(
            names = "--force",
            description = "Replace files in that folder that qrc did not write, or that were edited since.")
    private boolean force;

    @Mixin
    private final Threads threads = new Threads();

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    PrintWriter stdout() {
        return command.commandLine().getOut();
    }

    PrintWriter stderr() {
        return command.commandLine().getErr();
    }

    /// The options that the user gave.
    List<String> given() {
        return command.commandLine().getParseResult().matchedOptions().stream()
                .map(option -> option.longestName())
                .toList();
    }

    Workers workers() {
        return Workers.threads(threads.count());
    }

    Report run(Workflow workflow) {
        if (threads.count() > 1) {
            Report.prepare();
        }
        try (Workers workers = workers();
                var terminal = new TerminalProgress(stdout(), stderr())) {
            Report report = workflow.run(out, force, workers, terminal);
            stdout().println("Report: " + terminal.page());
            return report;
        }
    }
}
