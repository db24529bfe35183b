package org.qrc4j.cli.command;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.ResultFolder;
import org.qrc4j.cli.report.Page;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Workers;
import org.qrc4j.model.Design;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// A command that runs jobs into a result folder, and ends with a report.
abstract class FolderCommand implements Runnable {
    @Mixin
    final ExperimentOptions options = new ExperimentOptions();

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description =
                    "Where results go (default: a folder under qrc-results). The same command into the same folder resumes.")
    private @Nullable Path out;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    /// Refuses an experiment that this command cannot run, before a folder is made for it.
    void check(Experiment experiment) {}

    /// Runs the jobs and writes the CSV files.
    abstract Page run(Experiment experiment, Runner runner, Path folder);

    @Override
    public final void run() {
        if (options.threads() > 1) {
            Page.prepare();
        }
        ExperimentFile file = options.read(Design.seven());
        check(file.experiment());
        PrintWriter err = spec.commandLine().getErr();
        try (var folder = new ResultFolder(out, spec.name(), file.settings())) {
            if (folder.resumed() > 0) {
                err.println("Resuming " + folder.path() + ", where " + folder.resumed() + " jobs are done.");
            }
            Page page;
            try (var bar = new TerminalProgress()) {
                page = run(
                        file.experiment(),
                        new Runner(Workers.threads(options.threads()), folder.journal(), bar),
                        folder.path());
            }
            spec.commandLine().getOut().print(page.text());
            spec.commandLine().getOut().flush();
            page.write(folder.path());
            spec.commandLine().getOut().println("Report: " + folder.path().resolve("report.html"));
        }
    }
}
