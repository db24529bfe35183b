package org.qrc4j.experiment;

import java.io.Serializable;
import java.util.Optional;

/// Keeps the results of finished jobs, so that an interrupted run can resume. A key covers all that decides a job's
/// result, so one journal can serve any number of experiments.
public interface Journal {
    /// Keeps nothing.
    Journal NONE = new Journal() {
        @Override
        public <R> Optional<R> find(String key, Class<R> type) {
            return Optional.empty();
        }

        @Override
        public void save(String key, Serializable result) {}
    };

    /// The result that was saved under `key`, if any.
    <R> Optional<R> find(String key, Class<R> type);

    /// Keeps one result. It is called from one thread at a time.
    void save(String key, Serializable result);
}
