package org.qrc4j.experiment;

import java.util.List;
import java.util.Optional;

/// Keeps the scores of finished jobs, so that an interrupted run can resume. A key covers all that decides a job's
/// scores, so one journal can serve any number of experiments.

public interface Journal {
    /// Keeps nothing.
    Journal NONE = new Journal() {
        @Override
        public Optional<List<Score>> find(String key) {
            return Optional.empty();
        }

        @Override
        public void save(String key, List<Score> scores) {}
    };

    Optional<List<Score>> find(String key);

    /// Called from one thread at a time.
    void save(String key, List<Score> scores);
}
