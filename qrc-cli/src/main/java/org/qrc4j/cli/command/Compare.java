package org.qrc4j.cli.command;

import java.util.Map;
import org.qrc4j.cli.files.Csv;
import org.qrc4j.cli.files.ExperimentFile;
import org.qrc4j.cli.files.Purpose;
import org.qrc4j.cli.report.ComparisonReport;
import org.qrc4j.experiment.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// `qrc compare`.
@Command(
        name = "compare",
        description =
                "Score designs on tasks over paired reservoirs. The first design is the reference; by default, the paper's seven.")
final class Compare implements Runnable {
    private static final String STUDY = "compare";

    @Mixin
    private final ExperimentOptions options = new ExperimentOptions();

    @Mixin
    private final ProtocolOptions protocol = new ProtocolOptions();

    @Mixin
    private final JobRun run = new JobRun();

    @Override
    public void run() {
        ExperimentFile file = options.read(Purpose.COMPARE, protocol.overrides());
        run.run(file.settings(), file.files(), file.bytes(), (runner, folder) -> {
            Results results = file.experiment().run(runner);
            Csv.writeScores(folder, Map.of(STUDY, results.scores()));
            Csv.writeSummary(folder, "summary.csv", STUDY, results.summaries());
            return ComparisonReport.of(results);
        });
    }
}
