package org.qrc4j.cli.command;

import java.util.List;
import java.util.Map;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.Purpose;
import org.qrc4j.cli.report.InspectionReport;
import org.qrc4j.experiment.Score;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// `qrc inspect`.
@Command(name = "inspect", description = "Show what each design is and how it forgets, on the first reservoir.")
final class Inspect implements Runnable {
    @Mixin
    private final ExperimentOptions options = new ExperimentOptions();

    @Mixin
    private final JobRun run = new JobRun();

    @Override
    public void run() {
        ExperimentFile file = options.read(Purpose.INSPECT);
        run.run(file.settings(), file.files(), file.bytes(), (runner, folder) -> {
            List<Score> scores = file.experiment().inspect(runner);
            Csv.writeScores(folder, Map.of("inspect", scores));
            var report = new InspectionReport(file.experiment(), scores);
            report.writeSummary(folder);
            return report.page();
        });
    }
}
