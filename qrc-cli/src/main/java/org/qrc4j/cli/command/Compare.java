package org.qrc4j.cli.command;

import java.nio.file.Path;
import java.util.Map;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.report.ComparisonReport;
import org.qrc4j.cli.report.Page;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Results;
import org.qrc4j.experiment.Runner;
import picocli.CommandLine.Command;

/// `qrc compare`.
@Command(
        name = "compare",
        description =
                "Score designs on tasks over paired reservoirs. The first design is the reference; by default, the paper's seven.")
final class Compare extends FolderCommand {
    private static final String STUDY = "compare";

    @Override
    Page run(Experiment experiment, Runner runner, Path folder) {
        Results results = experiment.run(runner);
        Csv.writeScores(folder, Map.of(STUDY, results.scores()));
        Csv.writeSummary(folder, STUDY, results.summaries());
        return ComparisonReport.of(results);
    }
}
