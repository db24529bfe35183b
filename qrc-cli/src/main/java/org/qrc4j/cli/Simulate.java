package org.qrc4j.cli;

import java.nio.file.Path;
import org.qrc4j.io.codec.Purpose;
import org.qrc4j.workflow.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// `qrc simulate`.
@Command(
        name = "simulate",
        description = "Write the features of the first reservoir under one design, a row for each of your inputs.")
final class Simulate implements Runnable {
    @Mixin
    private final ExperimentOptions options = new ExperimentOptions();

    @Mixin
    private final Threads threads = new Threads();

    @Option(
            names = "--input",
            required = true,
            paramLabel = "FILE",
            description =
                    "A row per step and a column per input channel, within input_range, as delimited text or .npy. A .npy of samples x steps x channels holds independent samples.")
    private Path input = Path.of("");

    @Mixin
    private final FileOutput output = new FileOutput();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Override
    public void run() {
        try (var bar = new TerminalProgress(
                command.commandLine().getOut(), command.commandLine().getErr())) {
            Simulation.run(options.read(Purpose.SIMULATE), input, output.file(), threads.count(), bar);
        }
    }
}
