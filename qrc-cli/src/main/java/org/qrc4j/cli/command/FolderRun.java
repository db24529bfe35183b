package org.qrc4j.cli.command;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.qrc4j.cli.files.ResultFolder;
import org.qrc4j.cli.report.Page;
import org.qrc4j.experiment.Cluster;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Workers;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// Runs a command's jobs into a result folder, and ends with its report.
final class FolderRun {
    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description =
                    "Where results go (default: a folder under qrc-results). The same command into the same folder resumes.")
    private @Nullable Path out;

    @Mixin
    private final Threads threads = new Threads();

    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description = "Run the jobs on Apache Spark, as in spark://HOST:7077. It changes no result.")
    private @Nullable String master = System.getProperty("spark.master");

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    PrintWriter stdout() {
        return command.commandLine().getOut();
    }

    PrintWriter stderr() {
        return command.commandLine().getErr();
    }

    /// Claims the folder for `settings`, and lets `work` run the jobs and write the CSV files.
    void run(Map<String, Object> settings, BiFunction<Runner, Path, Page> work) {
        if (threads.count() > 1) {
            Page.prepare();
        }
        try (Workers workers = master == null
                        ? Workers.threads(threads.count())
                        : Cluster.installed().workers(master, stderr()::println);
                var folder = new ResultFolder(out, command.name(), settings)) {
            if (folder.resumed() > 0) {
                stderr().println("Resuming " + folder.path() + ", where " + folder.resumed() + " jobs are done.");
            }
            Page page;
            try (var bar = new TerminalProgress()) {
                page = work.apply(new Runner(workers, folder.journal(), bar), folder.path());
            }
            stdout().print(page.text());
            stdout().flush();
            page.write(folder.path());
            stdout().println("Report: " + folder.path().resolve("report.html"));
        }
    }
}
