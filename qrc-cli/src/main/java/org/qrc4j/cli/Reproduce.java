package org.qrc4j.cli;

import java.util.List;
import java.util.concurrent.Callable;
import org.qrc4j.InputException;
import org.qrc4j.paper.studies.Studies;
import org.qrc4j.report.ReproductionReport;
import org.qrc4j.workflow.Workflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/// `qrc reproduce`.
@Command(
        name = "reproduce",
        description =
                "Recompute the paper's studies, and set each published figure beside ours. The exit status is 1 if a claim fails.")
final class Reproduce implements Callable<Integer> {

    @Parameters(paramLabel = "STUDY", split = ",", description = "The studies, or all. Without any, they are listed.")
    private List<String> names = List.of();

    @Mixin
    private final JobRun run = new JobRun();

    @Override
    public Integer call() {
        if (names.isEmpty()) {
            if (!run.given().isEmpty()) {
                throw new InputException(
                        run.given().getFirst() + " has no effect on the list of studies; name some studies, or all");
            }
            run.stdout().print(ReproductionReport.catalogue(Studies.ALL));
            return 0;
        }
        return run.run(Workflow.reproduce(names)).holds() ? 0 : Qrc.FAILED;
    }
}
