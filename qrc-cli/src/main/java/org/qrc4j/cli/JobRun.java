package org.qrc4j.cli;

import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.experiment.Cluster;
import org.qrc4j.experiment.Workers;
import picocli.CommandLine.Option;

/// A run into a folder whose jobs may go to a cluster.
final class JobRun extends FolderRun {
    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description = "Run the jobs on Apache Spark, as in spark://HOST:7077. It changes no result.")
    private @Nullable String master = System.getProperty("spark.master");

    @Override
    Workers workers() {
        if (master == null) {
            return super.workers();
        }
        if (given().contains("--threads")) {
            throw new InputException(
                    "--threads has no effect on Spark, which uses the cores of its executors; leave it out");
        }
        return Cluster.installed().workers(master, stderr()::println);
    }
}
