package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;
import org.qrc4j.Internal;

/// Whatever executes jobs.
@FunctionalInterface
public interface Workers extends AutoCloseable {
    /// Starts the jobs in their order, and passes each result to `done`, on the calling thread, as it arrives.
    void run(List<Job<?>> jobs, BiConsumer<Job<?>, Serializable> done);

    /// Refuses jobs of this size if it is known that they would not fit.
    @Internal
    default void require(double bytes) {}

    @Override
    default void close() {}

    /// This many threads of this process.
    static Workers threads(int threads) {
        return new LocalWorkers(threads);
    }
}
