package org.qrc4j.cli;

import org.qrc4j.Require;
import org.qrc4j.engine.Simulator;
import picocli.CommandLine.Option;

/// The option that every command that computes has.
final class Threads {
    @Option(
            names = "--threads",
            paramLabel = "T",
            description = "How many cores to use (default: all). It changes no result.")
    private int count = Runtime.getRuntime().availableProcessors();

    int count() {
        Require.between("--threads", count, 1, Simulator.MAX_THREADS);
        return count;
    }
}
