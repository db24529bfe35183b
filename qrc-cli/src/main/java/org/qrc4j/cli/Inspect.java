package org.qrc4j.cli;

import org.qrc4j.io.codec.Purpose;
import org.qrc4j.workflow.Workflow;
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
        run.run(Workflow.inspect(options.read(Purpose.INSPECT)));
    }
}
