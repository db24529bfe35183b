package org.qrc4j.workflow;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Internal;
import org.qrc4j.Names;
import org.qrc4j.design.Designed;
import org.qrc4j.design.Designer;
import org.qrc4j.experiment.Inspected;
import org.qrc4j.experiment.Progress;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Score;
import org.qrc4j.experiment.Workers;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.results.Csv;
import org.qrc4j.io.results.DesignFile;
import org.qrc4j.io.results.ResultFolder;
import org.qrc4j.model.Model;
import org.qrc4j.paper.Findings;
import org.qrc4j.paper.Lab;
import org.qrc4j.paper.Study;
import org.qrc4j.paper.studies.Studies;
import org.qrc4j.report.ComparisonReport;
import org.qrc4j.report.DesignReport;
import org.qrc4j.report.InspectionReport;
import org.qrc4j.report.Report;
import org.qrc4j.report.ReproductionReport;

/// One run into a result folder, checked and ready. Nothing is written until it [runs][#run].
///
/// ```java
/// var file = new ExperimentFile(Path.of("experiment.toml"), Map.of(), Purpose.COMPARE);
/// Report report = Workflow.compare(file).run(Path.of("results"));
/// ```
public final class Workflow {
    /// Hears of a run as it goes.
    @Internal
    public interface Audience extends Progress {
        /// What a user should know meanwhile.
        default void notice(String text) {}

        /// The jobs are done, and the report is about to be written.
        default void finished(Report report, Path page) {}
    }

    private final String command;
    private final Map<String, Object> settings;
    private final List<Path> inputs;
    private final double bytes;
    private final BiFunction<Runner, ResultFolder, Supplier<Report>> work;

    /// @param settings all that decides the results
    /// @param inputs the files that were read
    /// @param bytes the memory that the work needs
    /// @param work runs the jobs and writes the CSV files. Its report is drawn only when it is asked for
    Workflow(
            String command,
            Map<String, Object> settings,
            List<Path> inputs,
            double bytes,
            BiFunction<Runner, ResultFolder, Supplier<Report>> work) {
        this.command = command;
        this.settings = settings;
        this.inputs = inputs;
        this.bytes = bytes;
        this.work = work;
    }

    /// What `qrc compare` does with a file that was read for that purpose.
    public static Workflow compare(ExperimentFile file) {
        String study = "compare";
        return new Workflow(study, file.settings(), file.files(), file.bytes(), (runner, folder) -> {
            Results results = file.experiment().run(runner);
            Csv.writeScores(folder, Map.of(study, results.scores()));
            Csv.writeSummary(folder, "summary.csv", study, results.summaries());
            return () -> ComparisonReport.of(results, file.parameters());
        });
    }

    /// What `qrc inspect` does with a file that was read for that purpose.
    public static Workflow inspect(ExperimentFile file) {
        String study = "inspect";
        return new Workflow(study, file.settings(), file.files(), file.bytes(), (runner, folder) -> {
            List<Inspected> found = file.experiment().inspect(runner);
            Csv.writeScores(
                    folder,
                    Map.of(
                            study,
                            found.stream().flatMap(one -> one.scores().stream()).toList()));
            InspectionReport.writeSummary(folder, found);
            return () -> InspectionReport.of(file.experiment(), found);
        });
    }

    /// What `qrc design` does with a file that was read for that purpose.
    public static Workflow design(ExperimentFile file) {
        String study = "design";
        var designer = new Designer(
                file.single(study), file.search(), file.experiment().seeds());
        return new Workflow(study, file.settings(), file.files(), designer.bytes(), (runner, folder) -> {
            Designed designed = designer.run(runner);
            DesignFile.write(
                    folder,
                    file,
                    designed.designs(),
                    designer.setup().reservoir().qubits());
            Csv.writeScores(folder, Map.of(study, designed.results().scores()));
            Csv.writeSummary(folder, "summary.csv", study, designed.results().summaries());
            Csv.writeSummary(folder, "gains.csv", study, designed.gains());
            Csv.writeCurves(folder, designed.finds());
            DesignReport.writeTerms(folder, designed);
            Optional.ofNullable(designed.byShots())
                    .ifPresent(curves -> Csv.writeSummary(
                            folder, "shots.csv", study, curves.results().summaries()));
            Optional.ofNullable(designed.underErrors())
                    .ifPresent(results -> Csv.writeScores(folder, "errors.csv", Map.of(study, results.scores())));
            return () -> DesignReport.of(designed);
        });
    }

    /// What `qrc reproduce` does with these names of studies, or with `all`.
    public static Workflow reproduce(List<String> names) {
        List<Study> named = names.stream()
                .flatMap(
                        name -> Names.plain(name).equals("all") ? Studies.ALL.stream() : Stream.of(Studies.named(name)))
                .toList();
        List<Study> studies = Studies.ALL.stream().filter(named::contains).toList();
        return new Workflow(
                "reproduce",
                Map.of("studies", studies.stream().map(Study::name).toList()),
                List.of(),
                2 * Model.bytes(Studies.MOST_QUBITS),
                (runner, folder) -> {
                    Runner sharing = runner.remembering();
                    List<Findings> all = studies.stream()
                            .map(study -> Lab.run(study, sharing, Integer.MAX_VALUE))
                            .toList();
                    Map<String, List<Score>> scores = new LinkedHashMap<>();
                    all.forEach(findings -> scores.put(findings.study().name(), findings.scores()));
                    Csv.writeScores(folder, scores);
                    ReproductionReport.writeSummary(folder, all);
                    return () -> ReproductionReport.of(all);
                });
    }

    /// Runs on all cores into `folder`, or resumes there. It replaces no file that it did not write.
    public Report run(Path folder) {
        return run(folder, false, Runner.local().workers(), (_, _, _) -> {});
    }

    /// The same with all choices.
    ///
    /// @param out null for a folder under `qrc-results` that is named after the settings
    /// @param force whether files that qrc did not write, or that were edited since, may be replaced
    @Internal
    public Report run(@Nullable Path out, boolean force, Workers workers, Audience observer) {
        return run(out, force, workers, observer, (folder, drawn) -> {
            Report report = drawn.get();
            observer.finished(report, folder.path().resolve("report.html"));
            report.write(folder);
            return report;
        });
    }

    /// The same, but it writes only the tables, and leaves the report to be drawn when it is wanted.
    @Internal
    public Supplier<Report> runWithoutReport(Path out, Workers workers, Audience observer) {
        return run(out, false, workers, observer, (_, drawn) -> drawn);
    }

    private <T> T run(
            @Nullable Path out,
            boolean force,
            Workers workers,
            Audience observer,
            BiFunction<ResultFolder, Supplier<Report>, T> finish) {
        workers.require(bytes);
        try (var folder = new ResultFolder(out, command, settings, inputs, force)) {
            folder.earlier()
                    .ifPresent(aside -> observer.notice(
                            "Another version's results were here, so the jobs are computed again. Its files are now in "
                                    + aside + "."));
            if (folder.resumed() > 0) {
                observer.notice("Resuming " + folder.path() + ", where " + folder.resumed() + " jobs are done.");
            }
            Supplier<Report> report;
            try {
                report = work.apply(new Runner(workers, folder.journal(), observer), folder);
            } catch (InputException e) {
                folder.release();
                throw e;
            }
            return finish.apply(folder, report);
        }
    }
}
