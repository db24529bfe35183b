package org.qrc4j.cli;

import org.jspecify.annotations.Nullable;
import org.qrc4j.io.codec.ExperimentFile;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.workflow.Workflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `qrc design`.
@Command(
        name = "design",
        description =
                "Find the coupling that is best for the tasks (default: stm, on 8 reservoirs), and test it against local and collective loss.")
final class DesignCommand implements Runnable {

    @Mixin
    private final ExperimentOptions options = new ExperimentOptions();

    @Mixin
    private final ProtocolOptions protocol = new ProtocolOptions();

    @Option(
            names = "--space",
            paramLabel = "NAME",
            description = "Where to search: local-rates, input-rates, lowering or one-body (default).")
    private @Nullable String space;

    @Option(names = "--rank", paramLabel = "K", description = "The most jumps in a design (default: no limit).")
    private @Nullable String rank;

    @Option(names = "--free", paramLabel = "A,B", description = "Also choose these, from strength, h and dt.")
    private @Nullable String free;

    @Option(
            names = "--ensemble",
            arity = "0..1",
            fallbackValue = "16",
            paramLabel = "R",
            description = "Find one design for all, on this many other reservoirs (16 if no number follows).")
    private @Nullable String ensemble;

    @Option(names = "--starts", paramLabel = "S", description = "How many points to start from (default: 4).")
    private @Nullable String starts;

    @Option(names = "--steps", paramLabel = "K", description = "The gradient steps of a climb (default: 52).")
    private @Nullable String steps;

    @Mixin
    private final JobRun run = new JobRun();

    @Override
    public void run() {
        ExperimentFile file = options.read(
                Purpose.DESIGN,
                protocol.overrides()
                        .with("space", space)
                        .with("rank", rank)
                        .with("free", free)
                        .with("ensemble", ensemble)
                        .with("starts", starts)
                        .with("steps", steps));
        run.run(Workflow.design(file));
    }
}
