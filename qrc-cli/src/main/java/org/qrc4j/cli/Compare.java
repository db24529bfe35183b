package org.qrc4j.cli;

import org.qrc4j.io.codec.Purpose;
import org.qrc4j.workflow.Workflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// `qrc compare`.
@Command(
        name = "compare",
        description =
                "Score designs on tasks over paired reservoirs. The first design is the reference; by default, the paper's seven.")
final class Compare implements Runnable {

    @Mixin
    private final ExperimentOptions options = new ExperimentOptions();

    @Mixin
    private final ProtocolOptions protocol = new ProtocolOptions();

    @Mixin
    private final JobRun run = new JobRun();

    @Override
    public void run() {
        run.run(Workflow.compare(options.read(Purpose.COMPARE, protocol.overrides())));
    }
}
