package org.qrc4j.experiment;

import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.qrc4j.InputException;

/// Workers on other machines. An optional module provides this as a service.
public interface Cluster {
    /// Workers at the given master. They connect when they are first given jobs; close them afterwards.
    ///
    /// @param notices hears what a user should be told meanwhile
    Workers workers(String master, Consumer<String> notices);

    /// The one on the class path.
    static Cluster installed() {
        return ServiceLoader.load(Cluster.class)
                .findFirst()
                .orElseThrow(
                        () -> new InputException("Spark is not part of this installation; run ./qrc from a checkout,"
                                + " which fetches it, or give qrc-spark's jar to spark-submit"));
    }
}
