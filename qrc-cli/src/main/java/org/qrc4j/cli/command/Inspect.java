package org.qrc4j.cli.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.report.InspectionReport;
import org.qrc4j.cli.report.Page;
import org.qrc4j.experiment.Experiment;
import org.qrc4j.experiment.Runner;
import org.qrc4j.experiment.Score;
import picocli.CommandLine.Command;

/// `qrc inspect`.
@Command(name = "inspect", description = "Show what each design is and how it forgets, on the first reservoir.")
final class Inspect extends FolderCommand {
    @Override
    void check(Experiment experiment) {
        experiment.checkInspection();
    }

    @Override
    Page run(Experiment experiment, Runner runner, Path folder) {
        List<Score> scores = experiment.inspect(runner);
        Csv.writeScores(folder, Map.of("inspect", scores));
        var report = new InspectionReport(experiment, scores);
        report.writeSummary(folder);
        return report.page();
    }
}
