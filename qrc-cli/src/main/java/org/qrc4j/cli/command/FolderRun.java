package org.qrc4j.cli.command;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.cli.files.ResultFolder;
import org.qrc4j.cli.report.Page;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Workers;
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

    /// Claims the folder for `settings`, and lets `work` run the jobs and write the CSV files.
    ///
    /// @param inputs the files that were read
    /// @param bytes the memory that the work needs
    void run(
            Map<String, Object> settings,
            List<Path> inputs,
            double bytes,
            BiFunction<Runner, ResultFolder, Page> work) {
        if (threads.count() > 1) {
            Page.prepare();
        }
        try (Workers workers = workers()) {
            workers.require(bytes);
            try (var folder = new ResultFolder(out, command.name(), settings, inputs, force)) {
                run(workers, folder, work);
            }
        }
    }

    private void run(Workers workers, ResultFolder folder, BiFunction<Runner, ResultFolder, Page> work) {
        folder.earlier()
                .ifPresent(aside -> stderr().println(
                                "Another version's results were here, so the jobs are computed again. Its files are now in "
                                        + aside + "."));
        if (folder.resumed() > 0) {
            stderr().println("Resuming " + folder.path() + ", where " + folder.resumed() + " jobs are done.");
        }
        Page page;
        try (var bar = new TerminalProgress()) {
            page = work.apply(new Runner(workers, folder.journal(), bar), folder);
        } catch (InputException e) {
            folder.release();
            throw e;
        }
        stdout().print(page.text());
        stdout().flush();
        page.write(folder);
        stdout().println("Report: " + folder.path().resolve("report.html"));
    }
}
