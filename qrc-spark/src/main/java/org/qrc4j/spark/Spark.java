package org.qrc4j.spark;

import java.util.function.Consumer;
import org.qrc4j.experiment.Cluster;
import org.qrc4j.experiment.Workers;

/// The [Cluster] that this module provides.
public final class Spark implements Cluster {
    @Override
    public Workers workers(String master, Consumer<String> notices) {
        return new SparkWorkers(new Master(master), notices);
    }
}
