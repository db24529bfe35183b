package org.qrc4j.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/// `qrc completion`.
@Command(
        name = "completion",
        description = "Print tab completion for bash and zsh. To use it: source <(qrc completion)")
final class Completion implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Override
    public void run() {
        command.commandLine()
                .getOut()
                .print(AutoComplete.bash(command.root().name(), command.root().commandLine()));
    }
}
